#include "server/engine/cells/index/grid_tables.h"

#include <algorithm>

#include "server/engine/cells/values/cell_nodes.h"

namespace pathfinder {
namespace {

constexpr size_t kMaxBytesPerCell = 160;
constexpr size_t kBytesForAnyMap = 64 << 10;

// Cluttered ground needs more, and there tiles are as fast. A build needs this much twice.
constexpr size_t kMaxShortcutBytesPerCell = 24;

// Whether the cost of crossing some tile may not fit a narrow matrix.
bool MayNeedWideTiles(const Grid& grid, const Rules& rules) {
  return kTileCells * rules.steps().diagonal * WeightRange(rules, grid.terrains()).most >=
         TileKernels::kNarrowLimit * rules.CommonWeight(grid.terrains());
}

}  // namespace

int64_t GridTables::OccupiedCells(const Grid& grid, const OpenCells& open) {
  int64_t tiles = 0;
  for (int32_t top = 0; top < grid.height(); top += kTileStride) {
    for (int32_t left = 0; left < grid.width(); left += kTileStride) {
      uint64_t bits = 0;
      for (int32_t y = top; y < std::min(top + kTileSpan, grid.height()) && bits == 0; ++y)
        bits = open.rows().From(left, y) % (1 << kTileSpan);
      tiles += bits != 0;
    }
  }
  return tiles * kTileStride * kTileStride;
}

size_t GridTables::MaxBytes(const Grid& grid, const Rules& rules, int64_t occupied_cells) {
  const size_t widening =
      MayNeedWideTiles(grid, rules)
          ? kBorderCells * kBorderCells * sizeof(int32_t) / (kTileStride * kTileStride)
          : 0;
  const size_t for_walls = grid.bounds().area() / 4;
  return (kMaxBytesPerCell + widening) * occupied_cells + for_walls + kBytesForAnyMap;
}

// The landmarks' floods are over before the tiles take their room.
size_t GridTables::MaxWorkingBytes(const Grid& grid, int64_t occupied_cells) {
  return std::max<size_t>(CellSlots(grid.bounds(), {}).size() * sizeof(NodeState),
                          kMaxShortcutBytesPerCell * occupied_cells);
}

GridTables GridTables::Build(GridView& view, const RegionRuns& regions) {
  const Grid& grid = view.grid();
  CellLandmarks landmarks(view, regions);
  view.work().scratch().states = {};
  GridTables tables = {std::move(landmarks), TileTable(view)};
  if (view.work().interrupted()) return tables;

  const OpenCells& open = view.OpenIn(grid.bounds());
  const size_t cells = std::min(OccupiedCells(grid, open), grid.cell_count());
  const size_t allowed = kMaxBytesPerCell * cells + kBytesForAnyMap;
  const size_t used = tables.BytesSharedWith(tables) + regions.bytes() + open.bytes();
  const size_t room = std::min(allowed - std::min(used, allowed),
                               kMaxShortcutBytesPerCell * cells + kBytesForAnyMap);
  tables.shortcuts = grid.tiling().BuildShortcuts(view, tables.landmarks, room);
  if (tables.shortcuts == nullptr) tables.link_hops = LinkHops::Build(view, regions, room);
  return tables;
}

size_t GridTables::BytesSharedWith(const GridTables& other) const {
  return landmarks.BytesSharedWith(other.landmarks) + tiles.BytesSharedWith(other.tiles) +
         (shortcuts != nullptr && shortcuts == other.shortcuts ? shortcuts->bytes() : 0) +
         (link_hops != nullptr && link_hops == other.link_hops ? link_hops->bytes() : 0);
}

}  // namespace pathfinder
