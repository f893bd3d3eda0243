#include "server/engine/grid/jumps/jumps.h"

#include <bit>

#include "server/engine/cells/spaces/moves.h"

namespace pathfinder {
namespace {

constexpr int32_t kNoJump = -1;
constexpr int32_t kCellsPerScan = Bitmap::kBitsPerRead - 1;

// The first position after `x` on line `y`, up to `last`, where a wall beside the line ends.
int32_t ScanRising(const Bitmap& lines, int32_t x, int32_t y, int32_t last) {
  for (; x < last; x += kCellsPerScan) {
    const uint64_t line = lines.From(x, y) >> 1;
    const uint64_t one_side = lines.From(x, y - 1);
    const uint64_t other_side = lines.From(x, y + 1);
    const uint64_t corners = (one_side >> 1 & ~one_side) | (other_side >> 1 & ~other_side);
    const int32_t passed = std::countr_zero(corners | ~line | uint64_t{1} << kCellsPerScan);
    if (passed == kCellsPerScan) continue;
    return (line >> passed & 1) != 0 && x + passed < last ? x + passed + 1 : kNoJump;
  }
  return kNoJump;
}

int32_t ScanFalling(const Bitmap& lines, int32_t x, int32_t y, int32_t last) {
  for (; x > last; x -= kCellsPerScan) {
    const uint64_t line = lines.Until(x, y) << 1;
    const uint64_t one_side = lines.Until(x, y - 1);
    const uint64_t other_side = lines.Until(x, y + 1);
    const uint64_t corners = (one_side << 1 & ~one_side) | (other_side << 1 & ~other_side);
    const int32_t passed = std::countl_zero(corners | ~line | uint64_t{1} << (63 - kCellsPerScan));
    if (passed == kCellsPerScan) continue;
    return (line << passed >> 63) != 0 && x - passed > last ? x - passed - 1 : kNoJump;
  }
  return kNoJump;
}

}  // namespace

template <int kDx, int kDy>
[[gnu::always_inline]] inline void JumpScanner::ScanStraight(Cell from,
                                                             std::vector<Node>& jumps) const {
  if constexpr (kDx > 0) from.x = ScanRising(open_.rows(), from.x, from.y, window_.right - 1);
  if constexpr (kDx < 0) from.x = ScanFalling(open_.rows(), from.x, from.y, window_.left);
  if constexpr (kDy > 0) from.y = ScanRising(open_.columns(), from.y, from.x, window_.bottom - 1);
  if constexpr (kDy < 0) from.y = ScanFalling(open_.columns(), from.y, from.x, window_.top);
  if ((kDx != 0 ? from.x : from.y) == kNoJump) return;
  jumps.push_back(JumpNode(NodeAt(from), DirectionOf({kDx, kDy})));
}

template <int kDx, int kDy>
void JumpScanner::SweepDiagonally(Cell from, int32_t max_steps, std::vector<Node>& jumps) const {
  const int32_t room = std::min(kDx > 0 ? window_.right - 1 - from.x : from.x - window_.left,
                                kDy > 0 ? window_.bottom - 1 - from.y : from.y - window_.top);
  for (int32_t steps = 0; steps < std::min(room, max_steps); ++steps) {
    const int32_t left = std::min(from.x, from.x + kDx);
    if ((open_.rows().From(left, from.y) & open_.rows().From(left, from.y + kDy) & 3) != 3) return;
    from = from + Cell{kDx, kDy};
    ScanStraight<kDx, 0>(from, jumps);
    ScanStraight<0, kDy>(from, jumps);
  }
}

template <int kDy>
void JumpScanner::SweepVertically(Cell from, int32_t max_steps, std::vector<Node>& jumps) const {
  for (int32_t steps = 0; steps < max_steps; ++steps) {
    from.y += kDy;
    if (!window_.Contains(from) || !open_.IsOpen(from)) return;
    ScanStraight<1, 0>(from, jumps);
    ScanStraight<-1, 0>(from, jumps);
  }
}

[[gnu::flatten]] void JumpScanner::Scan(Cell from, uint32_t moves, std::vector<Node>& jumps,
                                        int32_t max_sweep) const {
  const auto has = [&](int32_t dx, int32_t dy) {
    return (moves >> DirectionOf({dx, dy}) & 1) != 0;
  };
  jumps.clear();
  if (has(1, 0)) ScanStraight<1, 0>(from, jumps);
  if (has(-1, 0)) ScanStraight<-1, 0>(from, jumps);
  if (diagonals_ == Diagonals::kNever) {
    if (has(0, 1)) SweepVertically<1>(from, max_sweep, jumps);
    if (has(0, -1)) SweepVertically<-1>(from, max_sweep, jumps);
    return;
  }
  if (has(0, 1)) ScanStraight<0, 1>(from, jumps);
  if (has(0, -1)) ScanStraight<0, -1>(from, jumps);
  if (has(1, 1)) SweepDiagonally<1, 1>(from, max_sweep, jumps);
  if (has(-1, 1)) SweepDiagonally<-1, 1>(from, max_sweep, jumps);
  if (has(-1, -1)) SweepDiagonally<-1, -1>(from, max_sweep, jumps);
  if (has(1, -1)) SweepDiagonally<1, -1>(from, max_sweep, jumps);
}

bool JumpScanner::IsJumpPoint(Cell cell, uint32_t arrival) const {
  return !IsSweep(arrival) && open_.IsOpen(cell - kDirections[arrival]) &&
         (MovesFrom(cell, arrival) & ~(1 << arrival)) != 0;
}

}  // namespace pathfinder
