// Calls the engine as the server does, less the ceremony.

#ifndef PATHFINDER_TESTS_SUPPORT_ENGINE_H_
#define PATHFINDER_TESTS_SUPPORT_ENGINE_H_

#include "server/index/indexed_map.h"
#include "server/query/flow_field.h"
#include "server/query/matrix.h"
#include "server/query/path.h"
#include "server/query/reachable.h"
#include "server/query/sight.h"
#include "tests/support/plain_grid.h"

namespace pathfinder::test {

// As just uploaded.
inline IndexedMap MapOf(const PlainGrid& grid) {
  return IndexedMap(Grid::Create(grid.header, grid.cells).value());
}
inline IndexedMap MapOf(const GraphData& graph) { return IndexedMap(Graph::Create(graph).value()); }

inline IndexedMap Indexed(const IndexedMap& map, const Movement& movement = {}) {
  return map.WithIndex(map.BuildIndex(movement, NeverInterrupt).value());
}

// With this thread's scratch, which every map shares as it does in a worker.
inline QueryContext On(const IndexedMap& map, Interrupt interrupt = NeverInterrupt) {
  thread_local Scratch scratch;
  return {map, scratch, interrupt};
}

inline PathRequest Between(Location start, Location goal, Movement movement = {}) {
  PathRequest request;
  request.traveller.movement = std::move(movement);
  request.start = start;
  request.goals = {goal};
  return request;
}

inline Movement Moving(Diagonals diagonals) {
  Movement movement;
  movement.diagonals = diagonals;
  return movement;
}

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_ENGINE_H_
