// Numbers a grid's open cells, so that tables spend nothing on walls.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_INDEX_CELL_PLACES_H_
#define PATHFINDER_SERVER_ENGINE_GRID_INDEX_CELL_PLACES_H_

#include <array>
#include <cstdint>
#include <vector>

#include "server/engine/core/search/page_array.h"
#include "server/engine/grid/spaces/grid_view.h"

namespace pathfinder {

// Jump points come first, which packs together what a jump search reads. Immutable.
class CellPlaces {
 public:
  // Cells are numbered in bands of this many rows, column by column.
  static constexpr int32_t kBand = 16;
  static constexpr std::array<int32_t, 4> kLikelyNeighbours = {-kBand, -1, 1, kBand};

  // Appends each place's NodeAt to `nodes`.
  CellPlaces(GridView& view, std::vector<Node>& nodes);

  // `cell` is open.
  uint32_t PlaceAt(Cell cell) const { return places_[cell.y * width_ + cell.x]; }

  uint32_t jump_points() const { return jump_points_; }
  size_t bytes() const { return places_.bytes(); }

 private:
  int32_t width_;
  PageArray<uint32_t> places_;
  uint32_t jump_points_ = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_INDEX_CELL_PLACES_H_
