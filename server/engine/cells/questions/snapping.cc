#include "server/engine/cells/questions/snapping.h"

#include "server/engine/cells/search/grid_search.h"
#include "server/engine/cells/search/nearby.h"
#include "server/engine/cells/spaces/neighbours.h"

namespace pathfinder {
namespace {

// The first of the nearest cells within the radius that `is_wanted`.
template <typename Test>
std::optional<Cell> NearestWhere(GridQuery& query, Cell centre, int64_t squared_radius,
                                 Test is_wanted) {
  const Tiling& tiling = query.grid().tiling();
  std::optional<Cell> nearest;
  for (int64_t round = 0;; round = std::min(8 * round + 2, squared_radius)) {
    const Box box = Box::Around(centre, ReachOf(tiling, round))
                        .Intersect(query.grid().levels().BoxAround(centre));
    int64_t least = round + 1;
    for (Cell cell{0, box.top}; cell.y < box.bottom && query.work().Spend(1 + box.width() / 8);
         ++cell.y) {
      for (cell.x = box.left; cell.x < box.right; ++cell.x) {
        if (!is_wanted(cell) || tiling.SquaredDistance(centre, cell) >= least) continue;
        least = tiling.SquaredDistance(centre, cell);
        nearest = cell;
      }
    }
    if (nearest || round == squared_radius) return nearest;
  }
}

}  // namespace

std::optional<Cell> Snap(GridQuery& query, Cell cell, int64_t squared_radius) {
  if (query.view().IsOpen(cell)) return cell;
  const Goals nearest = NearestOpenCells(query, {Goal{cell}}, squared_radius);
  return nearest.empty() ? std::nullopt : std::optional(nearest.front().cell);
}

void SnapWithinReach(GridQuery& query, Cell start, int64_t squared_radius, Goals& goals) {
  if (query.knows_connections() || goals.size() == 1) {
    Goals snapped = goals;
    for (Goal& goal : snapped) {
      const Goals nearest = NearestOpenCells(query, {goal}, squared_radius, start);
      if (!nearest.empty()) goal = nearest.front();
    }
    // Where the regions prove too little, one search usually spares the flood.
    if (query.knows_connections() ||
        SearchGrid(query, {.start = start}, GoalSet(query.grid(), snapped)).end) {
      goals = std::move(snapped);
      return;
    }
  }
  Neighbours space(query.view(), start, Way::kForward, Neighbours::Moves::kCanonical);
  const Step seed = {NodeAt(start), 0};
  AStar(space, kNoHeuristic, {&seed, 1}, space.FloodPlan(), query.work(),
        [](const Visit&) { return Verdict::kExpand; });
  const NodeStates& states = query.work().scratch().states;
  const auto was_reached = [&](Cell cell) { return states.WasReached(space.SlotOf(NodeAt(cell))); };
  for (Goal& goal : goals)
    goal.cell = NearestWhere(query, goal.cell, squared_radius, was_reached).value_or(goal.cell);
}

}  // namespace pathfinder
