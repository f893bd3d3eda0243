// A route is a path's ends and turns. Each leg between them runs in one of the eight directions.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_SEARCH_ROUTE_H_
#define PATHFINDER_SERVER_ENGINE_GRID_SEARCH_ROUTE_H_

#include <span>

#include "absl/container/inlined_vector.h"
#include "server/engine/grid/spaces/grid_view.h"
#include "server/engine/grid/spaces/moves.h"

namespace pathfinder {

using Turns = absl::InlinedVector<Cell, 32>;

// Goes on to `cell`, lengthening the last leg if the direction is the same.
inline void ExtendRoute(Turns& route, Cell cell) {
  const size_t size = route.size();
  if (size > 0 && route.back() == cell) return;
  if (size > 1 && StepToward(route[size - 2], route.back()) == StepToward(route.back(), cell)) {
    route.back() = cell;
  } else {
    route.push_back(cell);
  }
}

// `route` would be passable if the view avoided nothing.
bool MissesAvoidedCells(GridView& view, std::span<const Cell> route);

// Replaces zigzags in `turns`, a cheapest route, with two legs wherever those cost no more.
Turns Straightened(GridView& view, Turns turns);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_SEARCH_ROUTE_H_
