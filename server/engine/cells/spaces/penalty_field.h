// What a request's penalties add to entering each cell.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SPACES_PENALTY_FIELD_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SPACES_PENALTY_FIELD_H_

#include <array>
#include <bitset>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "server/engine/cells/values/rules.h"
#include "server/engine/core/questions/query.h"
#include "server/engine/core/search/interruptible_work.h"

namespace pathfinder {

// Works out blocks of cells as they are asked for. Borrows `work`.
class PenaltyField {
 public:
  struct Patch {
    Box box;
    double units;
  };

  // The penalties are valid on `grid`.
  PenaltyField(std::span<const Penalty> penalties, const Grid& grid, const Rules& rules,
               InterruptibleWork& work);

  bool empty() const { return patches_.empty(); }
  std::span<const Patch> patches() const { return patches_; }

  // In the rules' units. `cell` may be off the map.
  double At(Cell cell) {
    if (!hull_.Contains(cell)) return 0;
    const Block& block = BlockAt(cell);
    return block.everywhere + (block.cells ? block.cells->units[OffsetOf(cell)] : 0);
  }

  // Whether `cell` or one beside it has a penalty.
  bool AnyAround(Cell cell) {
    if (!hull_.Contains(cell)) return false;
    const Block& block = BlockAt(cell);
    return block.everywhere > 0 || (block.cells && block.cells->any_around[OffsetOf(cell)]);
  }

 private:
  static constexpr int32_t kSide = 16;

  struct Cells {
    std::array<double, size_t{kSide} * kSide> units{};
    std::bitset<size_t{kSide} * kSide> any_around;
  };

  struct Block {
    double everywhere = -1;  // Negative until it is computed.
    Cells* cells = nullptr;  // What some have besides.
  };

  const Block& BlockAt(Cell cell) {
    const Cell at = cell - Cell{hull_.left, hull_.top};
    Block& block = blocks_[at.y / kSide * across_ + at.x / kSide];
    if (block.everywhere < 0) Compute(block, at);
    return block;
  }
  size_t OffsetOf(Cell cell) const {
    return (cell.y - hull_.top) % kSide * kSide + (cell.x - hull_.left) % kSide;
  }

  void Compute(Block& block, Cell at);

  InterruptibleWork& work_;
  std::vector<Patch> patches_;
  Box hull_;  // Of the patches and the cells beside them.
  int32_t across_ = 0;
  std::vector<Block> blocks_;
  std::deque<Cells> cells_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SPACES_PENALTY_FIELD_H_
