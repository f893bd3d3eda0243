#include "client/cli/commands/verdict.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "absl/strings/str_join.h"
#include "client/cli/core/output.h"

namespace pathfinder::cli {
namespace {

Exit YesIf(bool yes) { return yes ? Exit::kYes : Exit::kNo; }

std::string WhyNoPath(const v1::FindPathRequest& request, v1::Outcome outcome) {
  switch (outcome) {
    case v1::OUTCOME_START_BLOCKED:
      return "no path: the start is blocked";
    case v1::OUTCOME_GOAL_BLOCKED:
      return "no path: the goal is blocked";
    case v1::OUTCOME_LIMIT_REACHED:
      return "no path within the limit";
    default:
      return request.flee_radius() > 0 ? "no path: nowhere in reach is that far from the threats"
                                       : "no path: the goal cannot be reached from the start";
  }
}

// ", on 3 levels", unless all are on one.
std::string OnLevels(const google::protobuf::RepeatedField<uint32_t>& levels) {
  const size_t count = std::set(levels.begin(), levels.end()).size();
  return count > 1 ? absl::StrCat(", on ", count, " levels") : "";
}

std::string Measures(const v1::Path& path, v1::PathForm form) {
  std::string text = "cost " + Number(path.cost());
  if (IsGeographic(path)) {
    absl::StrAppend(&text, ", distance ", Distance(path.length()), ", time ",
                    TravelTime(path.cost()));
  } else if (path.length() > 0) {
    absl::StrAppend(&text, ", length ", Number(path.length()));
  }
  const bool sparse = form == v1::PATH_FORM_TURNS || form == v1::PATH_FORM_SMOOTH;
  if (!path.x().empty()) text += ", " + Count(path.x_size(), sparse ? "waypoint" : "cell");
  if (!path.world_z().empty())
    text += ", " + Count(path.world_z_size(), sparse ? "waypoint" : "point");
  if (!path.nodes().empty()) text += ", " + Count(path.nodes_size(), "node");
  if (!path.link_ids().empty()) text += ", " + Count(path.link_ids_size(), "link");
  return text + OnLevels(path.levels());
}

constexpr char kNothingInReach[] = "nothing is in reach: the start is blocked";

}  // namespace

// Only there is `length` not that of the points.
bool IsGeographic(const v1::Path& path) {
  if (!path.x().empty() || !path.world_z().empty()) return false;
  double flat = 0;
  for (int i = 1; i < path.world_x_size(); ++i) {
    flat +=
        std::hypot(path.world_x(i) - path.world_x(i - 1), path.world_y(i) - path.world_y(i - 1));
  }
  return flat > 0 && std::abs(path.length() - flat) > 1e-6 * flat;
}

Verdict Judge(const v1::FindPathRequest& request, const v1::FindPathResponse& response) {
  const bool found = response.outcome() == v1::OUTCOME_FOUND;
  std::string text = found ? "found" : WhyNoPath(request, response.outcome());
  if (found && !request.goals().empty() && request.flee_radius() == 0)
    absl::StrAppend(&text, " goal ", response.goal_index());
  if (response.has_path()) {
    absl::StrAppend(&text,
                    found ? ": " : "\npartial path: ", Measures(response.path(), request.form()));
  }
  if (!response.explanation().empty())
    absl::StrAppend(&text, "\nexplanation: ", response.explanation());
  return {YesIf(found), text};
}

Verdict Judge(const v1::CheckPathRequest& request, const v1::CheckPathResponse& response) {
  const v1::Cell& wall = response.blocked_cell();
  std::string text =
      response.clear()
          ? "clear"
          : absl::StrCat("blocked at ",
                         response.has_blocked_point()
                             ? PointText(response.blocked_point())
                             : "cell " + PlaceText(OnLevel(response.blocked_level(),
                                                           AtCell(wall.x(), wall.y()))),
                         " in segment ", response.blocked_segment());
  if (request.step_by_step())
    absl::StrAppend(&text, response.clear() ? ": cost " : ", after cost ", Number(response.cost()));
  return {YesIf(response.clear()), text};
}

Verdict Judge(const v1::GetReachableRequest& request, const v1::GetReachableResponse& response) {
  if (response.costs().empty()) return {Exit::kNo, kNothingInReach};
  return {Exit::kYes,
          absl::StrCat(Count(response.costs_size(), response.nodes().empty() ? "cell" : "node"),
                       " within cost ", Number(request.max_cost()), OnLevels(response.levels()))};
}

Verdict Judge(const v1::GetCostMatrixResponse& response) {
  const auto joined =
      std::ranges::count_if(response.costs(), [](double cost) { return std::isfinite(cost); });
  return {YesIf(joined > 0),
          absl::StrCat(joined, " of ", Count(response.costs_size(), "pair"), " have a path")};
}

Verdict Judge(const v1::GetFlowFieldResponse& response) {
  constexpr char kNoPath = '\xff';
  const std::string& directions = response.directions();
  const size_t leading = directions.size() - std::ranges::count(directions, kNoPath);
  std::string text = absl::StrCat(leading, " of ", Count(directions.size(), "cell"));
  if (response.region().level() > 0)
    absl::StrAppend(&text, " on level ", response.region().level());
  text += " lead to a goal";
  if (!response.link_ids().empty()) text += ", taking " + Count(response.link_ids_size(), "link");
  return {YesIf(leading > 0), text};
}

Verdict Judge(const v1::GetRandomPlacesResponse& response) {
  if (response.places().empty()) return {Exit::kNo, kNothingInReach};
  return {Exit::kYes,
          absl::StrJoin(response.places(), " ", [](std::string* out, const v1::Location& place) {
            out->append(place.has_point() ? PointText(place.point()) : PlaceText(place));
          })};
}

}  // namespace pathfinder::cli
