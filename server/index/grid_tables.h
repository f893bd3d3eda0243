// The slow part of a grid's index.

#ifndef PATHFINDER_SERVER_INDEX_GRID_TABLES_H_
#define PATHFINDER_SERVER_INDEX_GRID_TABLES_H_

#include <memory>
#include <optional>

#include "server/index/cell_places.h"
#include "server/index/jump_graph.h"
#include "server/index/landmarks.h"
#include "server/index/regions.h"

namespace pathfinder {

// Immutable.
struct GridTables {
  // An upper bound on the tables and regions of `grid`.
  static size_t MaxBytes(const Grid& grid, const Rules& rules);

  // Null if the view's job is interrupted.
  static std::shared_ptr<const GridTables> Build(GridView& view, const Regions& regions);

  CellPlaces places;
  Landmarks landmarks;
  std::optional<JumpGraph> jumps;  // Unless the movement cannot jump, or they would not fit.
  MemoryCharge charge;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_INDEX_GRID_TABLES_H_
