// Numbers the open cells at the corners of walls, which are the only jump points.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_JUMPS_CORNER_NUMBERS_H_
#define PATHFINDER_SERVER_ENGINE_GRID_JUMPS_CORNER_NUMBERS_H_

#include <bit>
#include <cstdint>
#include <vector>

#include "server/engine/cells/spaces/grid_view.h"
#include "server/engine/cells/values/cell_nodes.h"

namespace pathfinder {

// Block by block, so that corners which are near each other have near numbers. Immutable.
class CornerNumbers {
 public:
  explicit CornerNumbers(GridView& view);

  const std::vector<Node>& cells() const { return cells_; }

  // `cell` is a corner.
  uint32_t NumberOf(Cell cell) const {
    const Block& block = blocks_[static_cast<uint32_t>(cell.y) / kSide * across_ +
                                 static_cast<uint32_t>(cell.x) / kSide];
    return block.first + std::popcount(block.corners & (BitOf(cell) - 1));
  }

  size_t bytes() const { return BytesOf(blocks_, cells_); }

 private:
  static constexpr int32_t kSide = 8;

  struct Block {
    uint64_t corners;
    uint32_t first;
  };

  static uint64_t BitOf(Cell cell) {
    return uint64_t{1} << ((cell.y & (kSide - 1)) * kSide + (cell.x & (kSide - 1)));
  }

  uint32_t across_;
  std::vector<Block> blocks_;
  std::vector<Node> cells_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_JUMPS_CORNER_NUMBERS_H_
