#include "server/engine/cells/search/flight.h"

#include <algorithm>
#include <tuple>

#include "server/engine/cells/search/route_tracer.h"

namespace pathfinder {

GridRoute Flee(GridQuery& query, const GridSearch& search, const GoalSet& threats,
               int64_t squared_radius, bool allow_partial) {
  // How far short of the radius a cell falls, then its cost, whether it means moving, its level and
  // its place.
  using Rank = std::tuple<int64_t, double, bool, uint32_t, Node>;
  Rank best = {squared_radius + 1, 0, false, 0, 0};
  const auto& [shortfall, cost, moves, level, node] = best;
  uint64_t expanded = 0;

  const auto judge = [&](const Visit& visit) {
    if (std::get<int64_t>(best) == 0 && visit.cost > std::get<double>(best)) return Verdict::kStop;
    const Cell cell = CellOf(visit.node);
    const int64_t distance = std::min(threats.Nearest(cell).squared_distance, squared_radius);
    best = std::min(best, {squared_radius - distance, visit.cost, visit.parent != kNoNode,
                           query.grid().levels().LevelOf(cell), visit.node});
    if (distance == squared_radius && visit.parent == kNoNode) return Verdict::kStop;
    const bool spent = search.max_expansions > 0 && expanded++ == search.max_expansions;
    return spent ? Verdict::kStop : Verdict::kExpand;
  };
  Neighbours space(query.view(), search.start, Way::kForward,
                   search.plain ? Neighbours::Moves::kAll : Neighbours::Moves::kCanonical);
  const Step seed = {NodeAt(search.start), 0};
  const SearchPlan plan = {.bucket_width = query.view().cheapest().straight / 16,
                           .max_estimate = search.max_cost};
  const SearchEnd end = AStar(space, kNoHeuristic, {&seed, 1}, plan, query.work(), judge);

  GridRoute route = {.outcome = shortfall == 0                 ? Outcome::kFound
                                : end == SearchEnd::kExhausted ? Outcome::kNoPath
                                                               : Outcome::kLimitReached,
                     .method = "astar"};
  if (query.work().interrupted() || (shortfall > 0 && !allow_partial)) return route;
  route.end = Goal{CellOf(node)};
  route.cost = cost;
  TraceRoute(space, query.work().scratch(), route);
  return route;
}

}  // namespace pathfinder
