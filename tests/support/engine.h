// Calls the engine as the server does, less the ceremony.

#ifndef PATHFINDER_TESTS_SUPPORT_ENGINE_H_
#define PATHFINDER_TESTS_SUPPORT_ENGINE_H_

#include "server/engine/graph/graph_map.h"
#include "server/engine/grid/square_tiling.h"
#include "tests/support/plain_grid.h"

namespace pathfinder::test {

inline absl::StatusOr<MapHandle> CreateMap(const PlainGrid& grid,
                                           std::shared_ptr<MemoryMeter> meter = nullptr) {
  return GridMap::Create(grid.hexagons ? HexTiling(*grid.hexagons) : SquareTiling(),
                         {grid.header, grid.cells, grid.barred, grid.links}, std::move(meter));
}

// As just uploaded.
inline MapHandle MapOf(const PlainGrid& grid) { return CreateMap(grid).value()->WithQuickTables(); }
inline MapHandle MapOf(const GraphData& graph) { return GraphMap::Create(graph).value(); }

inline const Grid& GridOf(const MapHandle& map) {
  return dynamic_cast<const GridMap&>(*map).grid();
}
inline const Graph& GraphOf(const MapHandle& map) {
  return dynamic_cast<const GraphMap&>(*map).graph();
}

inline MapHandle Indexed(const MapHandle& map, const Movement& movement = {}) {
  return map->WithIndex(map->BuildIndex(movement, NeverInterrupt).value());
}

// With this thread's scratch, which every map shares as it does in a worker.
inline QueryContext On(const MapHandle& map, Interrupt interrupt = NeverInterrupt) {
  thread_local Scratch scratch;
  return {*map, scratch, interrupt};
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
