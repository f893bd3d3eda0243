#include "server/engine/cells/index/cell_places.h"

namespace pathfinder {

size_t CellPlaces::MaxBytes(const Grid& grid) {
  const size_t blocks = size_t{1} * (grid.width() / kSide + 1) * (grid.height() / kSide + 1);
  return blocks * (kSide * kSide + 1) * sizeof(uint32_t);
}

CellPlaces::CellPlaces(GridView& view, std::vector<Node>& nodes)
    : across_((view.grid().width() + kSide - 1) / kSide) {
  const Box bounds = view.grid().bounds();
  const OpenCells& open = view.OpenIn(bounds);
  std::vector<Box> blocks;
  first_slots_.reserve(across_ * ((bounds.bottom + kSide - 1) / kSide));
  for (int32_t top = 0; top < bounds.bottom; top += kSide) {
    for (int32_t left = 0; left < bounds.right; left += kSide) {
      const Box block = bounds.Intersect({left, top, left + kSide, top + kSide});
      first_slots_.push_back(blocks.size() * kSide * kSide);
      uint64_t bits = 0;
      for (int32_t y = top; y < block.bottom; ++y) bits |= open.rows().From(left, y);
      if (bits % (1 << kSide) != 0) blocks.push_back(block);
    }
  }
  places_ = PageArray<uint32_t>(blocks.size() * kSide * kSide);
  places_.PreferHugePages();

  const Tiling::KeyCellTest is_key = view.grid().tiling().KeyCellsOn(view);
  const auto number = [&](bool key_cells) {
    for (size_t i = 0; i < blocks.size() && view.work().Spend(kSide); ++i) {
      for (int32_t x = blocks[i].left; x < blocks[i].right; ++x) {
        for (Cell cell{x, blocks[i].top}; cell.y < blocks[i].bottom; ++cell.y) {
          if (!open.IsOpen(cell) || (is_key && is_key(open, cell)) != key_cells) continue;
          places_[SlotOf(cell)] = nodes.size();
          nodes.push_back(NodeAt(cell));
        }
      }
    }
  };
  if (is_key) number(true);
  key_cells_ = nodes.size();
  number(false);
}

}  // namespace pathfinder
