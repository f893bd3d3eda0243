
#include "server/base/status_macros.h"
#include "server/engine/grid/grid_map.h"
#include "server/engine/grid/questions/shaping.h"
#include "server/engine/grid/search/grid_search.h"
#include "server/engine/grid/search/nearby.h"

namespace pathfinder {
namespace {

// `cell` if it is open, or else the nearest open one within the radius.
std::optional<Cell> Snap(GridQuery& query, Cell cell, int64_t squared_radius) {
  if (query.view().IsOpen(cell)) return cell;
  const Goals nearest = NearestOpenCells(query, {Goal{cell}}, squared_radius);
  return nearest.empty() ? std::nullopt : std::optional(nearest.front().cell);
}

GridRoute FindRoute(GridQuery& query, const PathRequest& request, Cell start,
                    const GoalSet& goals) {
  const bool counts_expansions = request.max_expansions > 0;
  const GridSearch search = {
      .start = start,
      .max_cost = request.max_cost ? query.rules().ToLimit(*request.max_cost) : kInfinity,
      .plain = request.algorithm == Algorithm::kAStar || counts_expansions,
      .max_expansions = request.max_expansions,
      .end_at_nearest = request.allow_partial && counts_expansions};
  const bool blocked = std::ranges::none_of(goals.centres(), [&](const Goal& goal) {
    return Snap(query, goal.cell, goals.squared_radius()).has_value();
  });

  GridRoute route;
  if (!blocked || search.end_at_nearest) route = SearchGrid(query, search, goals);
  const Outcome outcome = blocked ? Outcome::kGoalBlocked : route.outcome;
  if (!route.end && request.allow_partial && !query.work().interrupted()) {
    route = SearchGridForNearest(query, search, goals);
  }
  route.outcome = outcome;
  return route;
}

}  // namespace

absl::StatusOr<PathAnswer> GridMap::Answer(const QueryContext& context,
                                           const PathRequest& request) const {
  RETURN_IF_ERROR(GridQuery::Validate(*this, request.traveller));
  GridQuery query(*this, context, request.traveller);
  ASSIGN_OR_RETURN(const Cell stated_start, query.Locate({"start"}, request.start));
  Goals goals(request.goals.size());
  for (uint32_t i = 0; i < goals.size(); ++i) {
    goals[i].index = i;
    ASSIGN_OR_RETURN(goals[i].cell, query.Locate(GoalField(i, goals.size()), request.goals[i]));
  }
  ASSIGN_OR_RETURN(const int64_t goal_radius,
                   query.SquaredRadius("goal_radius", request.goal_radius));
  ASSIGN_OR_RETURN(const int64_t snap_radius,
                   query.SquaredRadius("snap_radius", request.snap_radius.value_or(0)));

  query.StartAt(stated_start);
  PathAnswer answer;
  answer.outcome = Outcome::kStartBlocked;
  const std::optional<Cell> start = Snap(query, stated_start, snap_radius);
  if (!start) return query.work().Finish(std::move(answer));
  if (snap_radius > 0) {
    for (Goal& goal : goals) goal.cell = Snap(query, goal.cell, snap_radius).value_or(goal.cell);
  }

  GridRoute route = FindRoute(query, request, *start, GoalSet(std::move(goals), goal_radius));
  answer.outcome = route.outcome;
  answer.method = route.method;
  answer.expanded = query.work().expanded();
  if (route.end && !query.work().interrupted()) {
    answer.goal_index = route.end->index;
    ASSIGN_OR_RETURN(answer.path, ShapePath(query.view(), std::move(route), request.form,
                                            std::holds_alternative<Point>(request.start),
                                            context.reserve_reply));
  }
  return query.work().Finish(std::move(answer));
}

}  // namespace pathfinder
