// A route is a path's ends and turns. Each leg between them repeats one step, as a change of x and
// y.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_ROUTE_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_ROUTE_H_

#include "absl/container/inlined_vector.h"
#include "server/engine/cells/values/directions.h"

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

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_ROUTE_H_
