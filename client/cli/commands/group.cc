// pathfinder group

#include <iostream>

#include "client/cli/commands/commands.h"
#include "client/cli/commands/query.h"
#include "client/cli/commands/verdict.h"

namespace pathfinder::cli {
namespace {

// In the units that its start had. Empty in the form COST_ONLY.
std::string LastPlaceOf(const v1::Path& path) {
  if (!path.nodes().empty()) return PlaceText(AtNode(*path.nodes().rbegin()));
  if (path.x().empty()) return "";
  const int last = path.x_size() - 1;
  const picture::Cell cell = ListedCell(path, last);
  return PlaceText(OnLevel(cell.level, path.world_x().empty()
                                           ? AtCell(cell.x, cell.y)
                                           : AtPoint(path.world_x(last), path.world_y(last))));
}

std::string MembersTable(const v1::FindGroupPathsRequest& request,
                         const v1::FindGroupPathsResponse& response) {
  std::vector<std::vector<std::string>> rows = {{"start", "place", "cost"}};
  for (int i = 0; i < response.members_size(); ++i) {
    const v1::FindPathResponse& member = response.members(i);
    rows.push_back({PlaceText(request.starts(i)), LastPlaceOf(member.path()),
                    member.has_path()                               ? Number(member.path().cost())
                    : member.outcome() == v1::OUTCOME_START_BLOCKED ? "the start is blocked"
                    : member.outcome() == v1::OUTCOME_GOAL_BLOCKED  ? "the goal is blocked"
                    : member.explanation().empty()                  ? "no path to the goal"
                                                                    : "no place is left"});
  }
  return Table(rows);
}

class GroupCommand {
 public:
  explicit GroupCommand(CLI::App& command) : query_(command), picture_(command) {
    command.add_option("START", starts_, "One for each unit, as for find")
        ->required()
        ->type_name("");
    command.add_option("--to", goal_, "The goal that they gather round")
        ->required()
        ->type_name("PLACE");
    AddFormFlag(command, form_);
  }

  Result Run(const Session& session) {
    v1::FindGroupPathsRequest request;
    std::vector<std::string> texts = starts_;
    texts.push_back(goal_);
    ASSIGN_OR_RETURN(const auto places, query_.Fill(session, texts, request));
    request.mutable_starts()->Add(places.begin(), places.end() - 1);
    *request.mutable_goal() = places.back();
    request.set_form(static_cast<v1::PathForm>(form_));
    WarnOfFarPoint(session, query_.map(), {places.back()});
    ASSIGN_OR_RETURN(const auto response, session.client.FindGroupPaths(request));
    if (response.members_size() != request.starts_size())
      return absl::InternalError("the server did not give one answer for each unit");
    if (picture_.Wanted(session, query_.map())) {
      ASSIGN_OR_RETURN(const auto canvas,
                       query_.CanvasFor(session, request, response.map_version()));
      canvas->grid_scene.starts = canvas->CellsOf(request.starts());
      for (const v1::FindPathResponse& member : response.members()) {
        const v1::Path& path = member.path();
        if (!path.x().empty())
          canvas->grid_scene.goals.push_back(ListedCell(path, path.x_size() - 1));
        if (!path.nodes().empty()) canvas->graph_scene.places.push_back(*path.nodes().rbegin());
      }
      RETURN_IF_ERROR(canvas->Draw(session, picture_));
    }
    if (!session.json) std::cout << MembersTable(request, response) << '\n';
    return Report(session, response, Judge(response));
  }

 private:
  QueryFlags query_;
  PictureFlags picture_;
  std::vector<std::string> starts_;
  std::string goal_;
  int form_ = v1::PATH_FORM_UNSPECIFIED;
};

}  // namespace

Verdict Judge(const v1::FindGroupPathsResponse& response) {
  int placed = 0;
  double cost = 0;
  for (const v1::FindPathResponse& member : response.members()) {
    placed += member.has_path();
    cost += member.path().cost();
  }
  return {placed == response.members_size() ? Exit::kYes : Exit::kNo,
          absl::StrCat("placed ", placed, " of ", Count(response.members_size(), "unit"),
                       ": summed cost ", Number(cost))};
}

Action DefineGroup(CLI::App& command) { return ActionOf<GroupCommand>(command); }

}  // namespace pathfinder::cli
