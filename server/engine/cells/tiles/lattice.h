// How a grid is cut into tiles, and their borders into sides.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_TILES_LATTICE_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_TILES_LATTICE_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "server/engine/core/geometry.h"

namespace pathfinder {

inline constexpr int32_t kTileStride = 16;

// Neighbouring tiles share the line of cells between them, so every step lies within a tile.
inline constexpr int32_t kTileSpan = kTileStride + 1;
inline constexpr int32_t kTileCells = kTileSpan * kTileSpan;

// A tile's border is four sides, each with a lane for each of its cells.
inline constexpr int32_t kSideLanes = kTileStride;
inline constexpr int32_t kBorderCells = 4 * kSideLanes;

// From one corner of a tile up to the next. Sides run clockwise round one tile and so anticlockwise
// round its neighbours, which share them whole. Each corner starts two opposite sides.
struct Side {
  Cell CellAt(int32_t lane) const { return corner + step * lane; }

  Side Opposite() const { return {id ^ 1, corner, step * -1}; }

  uint32_t id;
  Cell corner;
  Cell step;
};

// A tile is named by its column and row, as a Cell.
class TileLattice {
 public:
  explicit TileLattice(const Box& map)
      : tiles_{0, 0, std::max(1, (map.right + kTileStride - 2) / kTileStride),
               std::max(1, (map.bottom + kTileStride - 2) / kTileStride)} {}

  size_t tile_count() const { return tiles_.area(); }
  size_t side_count() const { return size_t{2} * (tiles_.right + 1) * (tiles_.bottom + 1); }

  uint32_t IndexOf(Cell tile) const { return tile.y * tiles_.right + tile.x; }

  // May reach past the map's edge.
  static Box BoxOf(Cell tile) { return Box{0, 0, kTileSpan, kTileSpan}.Moved(tile * kTileStride); }

  static bool IsOnBorder(Cell cell) {
    return cell.x % kTileStride == 0 || cell.y % kTileStride == 0;
  }

  // `number` counts the corners that sides start at, row by row.
  Side SideOf(Cell tile, int number) const {
    const Cell corner = tile + Cell{number & 1, number >> 1};
    return SideFrom(corner, (StartsLevelSides(corner) ? number & 1 : number >> 1) != 0);
  }

  // Calls `visit` with each tile that holds any of `cells`, which are on the map.
  template <typename Visitor>
  void ForEachTileOver(const Box& cells, Visitor visit) const {
    const Box over = tiles_.Intersect(
        {(cells.left - 1) / kTileStride, (cells.top - 1) / kTileStride,
         (cells.right - 1) / kTileStride + 1, (cells.bottom - 1) / kTileStride + 1});
    for (Cell tile{0, over.top}; tile.y < over.bottom; ++tile.y) {
      for (tile.x = over.left; tile.x < over.right; ++tile.x) visit(tile);
    }
  }

  // Calls `visit` with the one or two tiles that have `side`, and its number in each.
  template <typename Visitor>
  void ForEachTileBeside(const Side& side, Visitor visit) const {
    const Cell corner = {side.corner.x / kTileStride, side.corner.y / kTileStride};
    for (const int32_t across : {0, 1}) {
      const Cell back =
          side.step.y == 0 ? Cell{side.step.x < 0, across} : Cell{across, side.step.y < 0};
      if (tiles_.Contains(corner - back)) visit(corner - back, back.x + 2 * back.y);
    }
  }

  // Calls `visit` with each side that holds `cell`, which is on a border, and its lane there.
  template <typename Visitor>
  void ForEachSideAt(Cell cell, Visitor visit) const {
    const Cell corner = {cell.x / kTileStride, cell.y / kTileStride};
    const Cell past = cell - corner * kTileStride;
    if (past == Cell()) {
      visit(SideFrom(corner, false), 0);
      visit(SideFrom(corner, true), 0);
    } else if (StartsLevelSides(corner) == (past.y == 0)) {
      visit(SideFrom(corner, false), past.x + past.y);
    } else {
      visit(SideFrom(corner + Cell{past.x > 0, past.y > 0}, true), kSideLanes - past.x - past.y);
    }
  }

 private:
  static bool StartsLevelSides(Cell corner) { return (corner.x + corner.y) % 2 == 0; }

  Side SideFrom(Cell corner, bool falling) const {
    const int32_t sign = falling ? -1 : 1;
    return {.id = 2U * (corner.y * (tiles_.right + 1) + corner.x) + falling,
            .corner = corner * kTileStride,
            .step = StartsLevelSides(corner) ? Cell{sign, 0} : Cell{0, sign}};
  }

  Box tiles_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_TILES_LATTICE_H_
