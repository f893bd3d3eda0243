// The slow part of a grid's index.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_INDEX_GRID_TABLES_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_INDEX_GRID_TABLES_H_

#include <cstdint>
#include <memory>
#include <span>

#include "server/engine/cells/index/cell_landmarks.h"
#include "server/engine/cells/index/link_hops.h"
#include "server/engine/cells/index/region_runs.h"
#include "server/engine/cells/spaces/grid_view.h"
#include "server/engine/cells/tiles/tile_table.h"
#include "server/engine/cells/tiling.h"

namespace pathfinder {

// Immutable.
struct GridTables {
  // The cells of the tiles in which the agent can stand somewhere, which is what tables cost.
  static int64_t OccupiedCells(const Grid& grid, const OpenCells& open);

  // An upper bound on the tables and regions of `grid`, given one on its occupied cells.
  static size_t MaxBytes(const Grid& grid, const Rules& rules, int64_t occupied_cells);

  // And on what Build needs besides.
  static size_t MaxWorkingBytes(const Grid& grid, int64_t occupied_cells);

  // Meaningless if the view's work is interrupted.
  static GridTables Build(GridView& view, const RegionRuns& regions);

  size_t BytesSharedWith(const GridTables& other) const;

  CellLandmarks landmarks;
  TileTable tiles;
  std::shared_ptr<const ShortcutTable> shortcuts{};  // If the tiling has any that fit.
  std::shared_ptr<const LinkHops> link_hops{};       // If they suit the map.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_INDEX_GRID_TABLES_H_
