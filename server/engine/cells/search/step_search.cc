#include "server/engine/cells/search/step_search.h"

#include "server/engine/cells/search/goal_watch.h"
#include "server/engine/cells/search/grid_estimate.h"
#include "server/engine/cells/search/route.h"
#include "server/engine/cells/search/route_tracer.h"
#include "server/engine/cells/spaces/neighbours.h"

namespace pathfinder {

GridRoute SearchBySteps(GridQuery& query, const GridSearch& search, const GoalSet& goals,
                        const Goals& rim) {
  const GridEstimate estimate =
      rim.empty()
          ? GridEstimate(query.view(), goals)
          : GridEstimate(query.view(), rim, search.plain ? UsableIndexes() : query.usable());
  SearchPlan plan = {.bucket_width = query.view().cheapest().straight / 16,
                     .min_estimate = estimate(search.start)};
  // A partial path may end at any cell within the cost, even one that leads to no goal within it.
  if (!search.end_at_nearest) plan.max_estimate = search.max_cost;

  Neighbours space(query.view(), search.start, Way::kForward,
                   search.plain ? Neighbours::Moves::kAll : Neighbours::Moves::kCanonical);
  space.StrideExceptIn(estimate.hull());
  GoalWatch watch(query, search, goals, rim);
  const Step seed = {NodeAt(search.start), 0};
  GridRoute route = watch.Result(AStar(
      space, [&](Node node) { return estimate.WithPrefetch(CellOf(node)); }, {&seed, 1}, plan,
      query.work(), [&](const Visit& visit) { return watch.Judge(visit); }));
  route.method = estimate.has_landmarks() ? "astar+landmarks" : "astar";
  if (route.end) TraceRoute(space, query.work().scratch(), route);
  return route;
}

GridRoute SearchForShortestLine(GridQuery& query, Cell start, const GoalSet& goal) {
  const GridEstimate estimate(query.view(), goal.centres(), query.usable());
  Neighbours space(query.view(), start, Way::kForward, Neighbours::Moves::kAll);
  const Metric lengths = space.PreferShorterLines().Times(query.grid().links().empty() ? 1 : 0);
  const Goal end = goal.centres().front();
  const auto heuristic = [&](Node node) {
    return estimate(CellOf(node)) + lengths.Between(CellOf(node), end.cell);
  };
  const Step seed = {NodeAt(start), 0};
  const SearchPlan plan = {.bucket_width = query.view().cheapest().straight / 16,
                           .min_estimate = heuristic(seed.node)};
  GridRoute route;
  AStar(space, heuristic, {&seed, 1}, plan, query.work(), [&](const Visit& visit) {
    if (visit.node != NodeAt(end.cell)) return Verdict::kExpand;
    route.end = end;
    return Verdict::kStop;
  });
  if (route.end) TraceRoute(space, query.work().scratch(), route);
  return route;
}

}  // namespace pathfinder
