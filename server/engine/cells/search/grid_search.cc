#include "server/engine/cells/search/grid_search.h"

#include "server/engine/cells/search/hop_search.h"
#include "server/engine/cells/search/nearby.h"
#include "server/engine/cells/search/step_search.h"
#include "server/engine/cells/search/tile_search.h"
#include "server/engine/cells/spaces/neighbours.h"

namespace pathfinder {
namespace {

constexpr size_t kMaxRimToFillFrom = 16;

Goals MaybeReachable(GridQuery& query, Cell start, Goals rim) {
  const bool fill = !query.knows_connections() && rim.size() <= kMaxRimToFillFrom;
  const auto unreachable = [&](const Goal& goal) {
    return !query.MayConnect(start, goal.cell) ||
           (fill && IsWalledOff(query.view(), goal.cell, start));
  };
  rim.erase(std::remove_if(rim.begin(), rim.end(), unreachable), rim.end());
  return rim;
}

Goal FloodForNearest(GridQuery& query, const GridSearch& search, const GoalSet& goals) {
  Neighbours space(query.view(), search.start, Way::kForward, Neighbours::Moves::kCanonical);
  SearchPlan plan = space.FloodPlan();
  plan.max_estimate = search.max_cost;
  NearestEnd nearest(goals);
  nearest.Offer(search.start, 0);
  const Step seed = {NodeAt(search.start), 0};
  AStar(space, kNoHeuristic, {&seed, 1}, plan, query.work(), [&](const Visit& visit) {
    nearest.Offer(CellOf(visit.node), visit.cost);
    return Verdict::kExpand;
  });
  return nearest.end();
}

}  // namespace

GridRoute SearchGrid(GridQuery& query, const GridSearch& search, const GoalSet& goals) {
  if (const std::optional<uint32_t> index = goals.IndexAt(search.start)) {
    return {.outcome = Outcome::kFound, .end = Goal{search.start, *index}, .turns = {search.start}};
  }
  std::optional<Goals> rim = goals.Rim(query.view());
  // A count of expansions must not depend on what an index can rule out.
  if (rim && search.max_expansions == 0) {
    Goals reachable = MaybeReachable(query, search.start, *rim);
    if (reachable.empty()) return {.outcome = Outcome::kNoPath, .method = "regions"};
    if (!search.plain) rim = std::move(reachable);
  }
  const bool may_be_quick = !search.plain && rim;
  const bool has_tiles = may_be_quick && !search.shortest_line && CanSearchByTiles(query);
  // Where the tiling found its own table worth having, its search beats tiles even without that.
  if (GridRoute route; may_be_quick && (!has_tiles || query.usable().suits_shortcuts) &&
                       query.grid().tiling().SearchQuickly(query, search, *rim, route)) {
    return route;
  }
  if (search.shortest_line) return SearchForShortestLine(query, search.start, goals);
  if (has_tiles && rim->size() == 1 && CanHop(query, search.start, rim->front().cell)) {
    return SearchByHops(query, search, goals, rim->front());
  }
  if (has_tiles) return SearchByTiles(query, search, goals, *rim);
  return SearchBySteps(query, search, goals, rim ? *rim : Goals());
}

GridRoute SearchGridForNearest(GridQuery& query, const GridSearch& search, const GoalSet& goals) {
  std::optional<Goal> end;
  // A start that is shut in a small pocket is quicker to flood from.
  if (query.knows_connections() || !IsWalledOff(query.view(), search.start, std::nullopt)) {
    const int64_t whole_level = 2 * SquaredDistance({}, {query.grid().levels().size().right,
                                                         query.grid().levels().size().bottom});
    const int64_t to_start = goals.Nearest(search.start).squared_distance;
    const int64_t squared_radius = to_start == GoalSet::kFar ? whole_level : to_start;
    const Goals nearest_cells =
        NearestOpenCells(query, goals.centres(), squared_radius, search.start);
    if (query.work().interrupted()) return {};
    // Cells within the goals' radius have been tried already.
    if (!nearest_cells.empty() && !goals.IndexAt(nearest_cells.front().cell)) {
      GridRoute route = SearchGrid(query, search, GoalSet(query.grid(), nearest_cells));
      // Those cells depend on the index, so a plain search is repeated with the winner alone.
      if (route.end && (!search.plain || nearest_cells.size() == 1)) return route;
      end = route.end;
    }
  }
  return SearchGrid(query, search,
                    GoalSet(query.grid(), {end ? *end : FloodForNearest(query, search, goals)}));
}

void ShortenLine(GridQuery& query, Cell start, GridRoute& route) {
  GridRoute shortest = SearchGrid(query, {.start = start, .shortest_line = true},
                                  GoalSet(query.grid(), {*route.end}));
  route.turns = std::move(shortest.turns);
  route.before_links = std::move(shortest.before_links);
}

}  // namespace pathfinder
