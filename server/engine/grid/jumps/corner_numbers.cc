#include "server/engine/grid/jumps/corner_numbers.h"

#include "server/engine/grid/jumps/jumps.h"

namespace pathfinder {

CornerNumbers::CornerNumbers(GridView& view) : across_((view.grid().width() + kSide - 1) / kSide) {
  const Box bounds = view.grid().bounds();
  const OpenCells& open = view.OpenIn(bounds);
  blocks_.reserve(across_ * ((bounds.bottom + kSide - 1) / kSide));
  for (int32_t top = 0; top < bounds.bottom; top += kSide) {
    for (int32_t left = 0; left < bounds.right && view.work().Spend(4); left += kSide) {
      const Box box = bounds.Intersect({left, top, left + kSide, top + kSide});
      Block& block = blocks_.emplace_back(Block{0, static_cast<uint32_t>(cells_.size())});
      for (Cell cell{0, top}; cell.y < box.bottom; ++cell.y) {
        for (cell.x = left; cell.x < box.right; ++cell.x) {
          if (!open.IsOpen(cell) || !IsCorner(open, cell)) continue;
          block.corners |= BitOf(cell);
          cells_.push_back(NodeAt(cell));
        }
      }
    }
  }
  cells_.shrink_to_fit();
}

}  // namespace pathfinder
