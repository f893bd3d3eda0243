// What a request's penalties add to entering each cell.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SPACES_PENALTY_FIELD_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SPACES_PENALTY_FIELD_H_

#include <array>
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
    const Cell at = cell - Cell{hull_.left, hull_.top};
    Block& block = blocks_[at.y / kSide * across_ + at.x / kSide];
    if (block.everywhere < 0) Compute(block, at);
    return block.everywhere +
           (block.cells ? (*block.cells)[at.y % kSide * kSide + at.x % kSide] : 0);
  }

  // Whether `cell` or one beside it has a penalty.
  bool AnyAround(Cell cell);

 private:
  static constexpr int32_t kSide = 16;
  using Cells = std::array<double, size_t{kSide} * kSide>;

  struct Block {
    double everywhere = -1;  // Negative until it is computed.
    Cells* cells = nullptr;  // What some have besides.
  };

  void Compute(Block& block, Cell at);

  InterruptibleWork& work_;
  std::vector<Patch> patches_;
  Box hull_;
  int32_t across_ = 0;
  std::vector<Block> blocks_;
  std::deque<Cells> cells_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SPACES_PENALTY_FIELD_H_
