// pathfinder check, reach, flow and matrix

#include <algorithm>
#include <cmath>
#include <iostream>

#include "client/cli/commands/commands.h"
#include "client/cli/commands/query.h"
#include "client/cli/core/output.h"

namespace pathfinder::cli {
namespace {

class CheckCommand {
 public:
  explicit CheckCommand(CLI::App& command) : query_(command), picture_(command) {
    command.add_option("WAYPOINT", waypoints_, "X,Y each; two make a line of sight")
        ->required()
        ->type_name("");
  }

  Result Run(const Session& session) {
    v1::CheckPathRequest request;
    ASSIGN_OR_RETURN(const auto places, query_.Fill(session, waypoints_, request));
    request.mutable_waypoints()->Add(places.begin(), places.end());
    ASSIGN_OR_RETURN(const auto response, session.client.CheckPath(request));
    const v1::Cell& wall = response.blocked_cell();
    if (picture_.Wanted(session, query_.map())) {
      ASSIGN_OR_RETURN(const auto canvas, CanvasFor(session, request, response.map_version()));
      picture::GridScene& scene = canvas->grid_scene;
      for (const v1::Location& place : places) scene.path.push_back(canvas->CellOf(place));
      scene.starts = {scene.path.front()};
      scene.goals = {scene.path.back()};
      if (!response.clear()) scene.marks = {{wall.x(), wall.y()}};
      RETURN_IF_ERROR(canvas->Draw(session, picture_));
    }
    Print(session, response,
          response.clear() ? "clear"
                           : absl::StrCat("blocked at cell ", wall.x(), ",", wall.y(),
                                          " in segment ", response.blocked_segment()));
    return response.clear() ? Exit::kYes : Exit::kNo;
  }

 private:
  QueryFlags query_;
  PictureFlags picture_;
  std::vector<std::string> waypoints_;
};

class ReachCommand {
 public:
  explicit ReachCommand(CLI::App& command) : query_(command), picture_(command) {
    command.add_option("START", start_, "A place, as for find")->required()->type_name("");
    command.add_option("--max-cost", max_cost_, "What the agent can spend")->required();
  }

  Result Run(const Session& session) {
    v1::GetReachableRequest request;
    ASSIGN_OR_RETURN(const auto places, query_.Fill(session, {start_}, request));
    *request.mutable_start() = places[0];
    request.set_max_cost(max_cost_);
    WarnOfFarPoint(session, query_.map(), places);
    ASSIGN_OR_RETURN(const auto response, session.client.GetReachable(request));
    if (picture_.Wanted(session, query_.map())) {
      ASSIGN_OR_RETURN(const auto canvas, CanvasFor(session, request, response.map_version()));
      canvas->grid_scene.starts = {canvas->CellOf(request.start())};
      for (int i = 0; i < response.x_size(); ++i) {
        canvas->grid_scene.range.push_back({{response.x(i), response.y(i)}, response.costs(i)});
      }
      canvas->graph_scene.range_nodes.assign(response.nodes().begin(), response.nodes().end());
      canvas->graph_scene.range_costs.assign(response.costs().begin(), response.costs().end());
      RETURN_IF_ERROR(canvas->Draw(session, picture_));
    }
    const std::string count =
        Count(response.costs_size(), response.nodes().empty() ? "cell" : "node");
    Print(session, response,
          response.costs().empty() ? "nothing is in reach: the start is blocked"
                                   : absl::StrCat(count, " within cost ", Number(max_cost_)));
    return response.costs().empty() ? Exit::kNo : Exit::kYes;
  }

 private:
  QueryFlags query_;
  PictureFlags picture_;
  std::string start_;
  double max_cost_ = 0;
};

class FlowCommand {
 public:
  explicit FlowCommand(CLI::App& command) : query_(command), picture_(command) {
    command.add_option("GOAL", goals_, "X,Y each")->required()->type_name("");
    command.add_option("--region", region_, "Return these cells alone")->type_name("X,Y,W,H");
  }

  Result Run(const Session& session) {
    v1::GetFlowFieldRequest request;
    ASSIGN_OR_RETURN(const auto places, query_.Fill(session, goals_, request));
    request.mutable_goals()->Add(places.begin(), places.end());
    if (!region_.empty()) {
      ASSIGN_OR_RETURN(*request.mutable_region(), ParseRect("--region", region_));
    }
    ASSIGN_OR_RETURN(const auto response, session.client.GetFlowField(request));
    const std::string& directions = response.directions();
    if (picture_.Wanted(session, query_.map())) {
      ASSIGN_OR_RETURN(const auto canvas, CanvasFor(session, request, response.map_version()));
      for (const v1::Location& goal : places)
        canvas->grid_scene.goals.push_back(canvas->CellOf(goal));
      canvas->grid_scene.flow = {ToPicture(response.region()), directions};
      RETURN_IF_ERROR(canvas->Draw(session, picture_));
    }
    constexpr char kNoPath = '\xff';
    const size_t leading = directions.size() - std::ranges::count(directions, kNoPath);
    Print(session, response,
          absl::StrCat(leading, " of ", Count(directions.size(), "cell"), " lead to a goal"));
    return leading > 0 ? Exit::kYes : Exit::kNo;
  }

 private:
  QueryFlags query_;
  PictureFlags picture_;
  std::vector<std::string> goals_;
  std::string region_;
};

class MatrixCommand {
 public:
  explicit MatrixCommand(CLI::App& command) : query_(command) {
    command.add_option("--from", sources_, "The sources, a row each")
        ->required()
        ->type_name("PLACE");
    command.add_option("--to", targets_, "The targets, a column each; the sources if left out")
        ->type_name("PLACE");
  }

  Result Run(const Session& session) {
    const std::vector<std::string>& targets = targets_.empty() ? sources_ : targets_;
    std::vector<std::string> texts = sources_;
    texts.insert(texts.end(), targets.begin(), targets.end());
    v1::GetCostMatrixRequest request;
    ASSIGN_OR_RETURN(const auto places, query_.Fill(session, texts, request));
    const auto first_target = places.begin() + std::ssize(sources_);
    request.mutable_sources()->Add(places.begin(), first_target);
    request.mutable_targets()->Add(first_target, places.end());
    WarnOfFarPoint(session, query_.map(), places);
    ASSIGN_OR_RETURN(const auto response, session.client.GetCostMatrix(request));

    std::vector<std::vector<std::string>> rows = {targets};
    rows[0].insert(rows[0].begin(), "from \\ to");
    for (int i = 0; i < response.costs_size(); ++i) {
      if (i % targets.size() == 0) rows.push_back({sources_[i / targets.size()]});
      rows.back().push_back(std::isinf(response.costs(i)) ? "-" : Number(response.costs(i)));
    }
    Print(session, response, Table(rows));
    const bool any_path =
        std::ranges::any_of(response.costs(), [](double cost) { return std::isfinite(cost); });
    return any_path ? Exit::kYes : Exit::kNo;
  }

 private:
  QueryFlags query_;
  std::vector<std::string> sources_;
  std::vector<std::string> targets_;
};

}  // namespace

Action DefineCheck(CLI::App& command) { return ActionOf<CheckCommand>(command); }
Action DefineReach(CLI::App& command) { return ActionOf<ReachCommand>(command); }
Action DefineFlow(CLI::App& command) { return ActionOf<FlowCommand>(command); }
Action DefineMatrix(CLI::App& command) { return ActionOf<MatrixCommand>(command); }

}  // namespace pathfinder::cli
