// The slow part of a grid's index.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_INDEX_GRID_TABLES_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_INDEX_GRID_TABLES_H_

#include <memory>

#include "server/engine/cells/index/cell_places.h"
#include "server/engine/cells/index/link_hops.h"
#include "server/engine/cells/index/regions.h"
#include "server/engine/core/search/landmarks.h"

namespace pathfinder {

// Immutable.
struct GridTables {
  // An upper bound on the tables and regions of `grid`.
  static size_t MaxBytes(const Grid& grid, const Rules& rules);

  // And on what Build needs besides.
  static size_t MaxWorkingBytes(const Grid& grid, const Rules& rules);

  // Null if the view's work is interrupted.
  static std::shared_ptr<const GridTables> Build(GridView& view, const Regions& regions);

  CellPlaces places;
  Landmarks landmarks;
  std::unique_ptr<const ShortcutTable> shortcuts;  // If the tiling has any that fit.
  std::unique_ptr<const LinkHops> link_hops;       // If they suit the map.
  MemoryCharge charge;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_INDEX_GRID_TABLES_H_
