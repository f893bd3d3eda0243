// Numbers a grid's open cells, so that tables spend nothing on walls.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_INDEX_CELL_PLACES_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_INDEX_CELL_PLACES_H_

#include <array>
#include <cstdint>
#include <vector>

#include "server/engine/cells/spaces/grid_view.h"
#include "server/engine/core/search/page_array.h"

namespace pathfinder {

// The tiling's key cells come first, which packs together what its search reads. Immutable.
class CellPlaces {
 public:
  // Cells are numbered in square blocks of this side, column by column.
  static constexpr int32_t kSide = 16;
  static constexpr std::array<int32_t, 4> kLikelyNeighbours = {-kSide, -1, 1, kSide};

  static size_t MaxBytes(const Grid& grid);

  // Appends each place's NodeAt to `nodes`.
  CellPlaces(GridView& view, std::vector<Node>& nodes);

  // `cell` is open.
  uint32_t PlaceAt(Cell cell) const { return places_[SlotOf(cell)]; }

  uint32_t key_cells() const { return key_cells_; }
  size_t bytes() const { return places_.bytes() + BytesOf(first_slots_); }

 private:
  size_t SlotOf(Cell cell) const {
    const uint32_t x = cell.x;
    const uint32_t y = cell.y;
    return first_slots_[y / kSide * across_ + x / kSide] + y % kSide * kSide + x % kSide;
  }

  uint32_t across_;
  std::vector<uint32_t> first_slots_;  // Of each block. One with no open cell has no slots.
  PageArray<uint32_t> places_;
  uint32_t key_cells_ = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_INDEX_CELL_PLACES_H_
