// A route is a path's ends and turns. Each leg between them runs in one of the eight directions.

#ifndef PATHFINDER_SERVER_QUERY_ROUTE_H_
#define PATHFINDER_SERVER_QUERY_ROUTE_H_

#include <span>
#include <vector>

#include "server/search/grid_view.h"
#include "server/search/moves.h"

namespace pathfinder {

// Goes on to `cell`, lengthening the last leg if the direction is the same.
inline void ExtendRoute(std::vector<Cell>& route, Cell cell) {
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

// Replaces zigzags in Scratch::route, a cheapest one, with two legs wherever those cost no more.
void StraightenRoute(GridView& view);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_QUERY_ROUTE_H_
