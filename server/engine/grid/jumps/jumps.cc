#include "server/engine/grid/jumps/jumps.h"

#include <bit>
#include <utility>

#include "server/engine/cells/spaces/moves.h"

namespace pathfinder {
namespace {

constexpr int32_t kNoJump = -1;
constexpr int32_t kCellsPerScan = Bitmap::kBitsPerRead - 1;

// A row or column, with those on either side.
struct Strip {
  Strip(const Bitmap& bitmap, int32_t at)
      : lower(bitmap.LineAt(at - 1)), line(bitmap.LineAt(at)), higher(bitmap.LineAt(at + 1)) {}

  // To the line `at`, which is kStep on. Finding a line takes as long as a short scan of it.
  template <int kStep>
  void MoveTo(const Bitmap& bitmap, int32_t at) {
    (kStep > 0 ? lower : higher) = line;
    line = std::exchange(kStep > 0 ? higher : lower, bitmap.LineAt(at + kStep));
  }

  Bitmap::Line lower;
  Bitmap::Line line;
  Bitmap::Line higher;
};

// The first position after `x`, up to `last`, where a wall beside the line ends.
int32_t ScanRising(const Strip& strip, int32_t x, int32_t last) {
  for (; x < last; x += kCellsPerScan) {
    const uint64_t line = strip.line.From(x) >> 1;
    const uint64_t one_side = strip.lower.From(x);
    const uint64_t other_side = strip.higher.From(x);
    const uint64_t corners = (one_side >> 1 & ~one_side) | (other_side >> 1 & ~other_side);
    const int32_t passed = std::countr_zero(corners | ~line | uint64_t{1} << kCellsPerScan);
    if (passed == kCellsPerScan) continue;
    return (line >> passed & 1) != 0 && x + passed < last ? x + passed + 1 : kNoJump;
  }
  return kNoJump;
}

int32_t ScanFalling(const Strip& strip, int32_t x, int32_t last) {
  for (; x > last; x -= kCellsPerScan) {
    const uint64_t line = strip.line.Until(x) << 1;
    const uint64_t one_side = strip.lower.Until(x);
    const uint64_t other_side = strip.higher.Until(x);
    const uint64_t corners = (one_side << 1 & ~one_side) | (other_side << 1 & ~other_side);
    const int32_t passed = std::countl_zero(corners | ~line | uint64_t{1} << (63 - kCellsPerScan));
    if (passed == kCellsPerScan) continue;
    return (line << passed >> 63) != 0 && x - passed > last ? x - passed - 1 : kNoJump;
  }
  return kNoJump;
}

// `strip` is the row or column of `from`.
template <int kDx, int kDy>
[[gnu::always_inline]] inline void ScanStraight(const Strip& strip, Cell from, const Box& window,
                                                std::vector<Node>& jumps) {
  if constexpr (kDx > 0) from.x = ScanRising(strip, from.x, window.right - 1);
  if constexpr (kDx < 0) from.x = ScanFalling(strip, from.x, window.left);
  if constexpr (kDy > 0) from.y = ScanRising(strip, from.y, window.bottom - 1);
  if constexpr (kDy < 0) from.y = ScanFalling(strip, from.y, window.top);
  if ((kDx != 0 ? from.x : from.y) == kNoJump) return;
  jumps.push_back(JumpNode(NodeAt(from), DirectionOf({kDx, kDy})));
}

}  // namespace

template <int kDx, int kDy>
void JumpScanner::SweepDiagonally(Cell from, int32_t max_steps, std::vector<Node>& jumps) const {
  const Box window = window_;
  const int32_t room = std::min(kDx > 0 ? window.right - 1 - from.x : from.x - window.left,
                                kDy > 0 ? window.bottom - 1 - from.y : from.y - window.top);
  Strip row(open_.rows(), from.y);
  Strip column(open_.columns(), from.x);
  for (int32_t steps = std::min(room, max_steps); steps > 0; --steps) {
    const int32_t left = std::min(from.x, from.x + kDx);
    if ((row.line.From(left) & (kDy > 0 ? row.higher : row.lower).From(left) & 3) != 3) return;
    from = from + Cell{kDx, kDy};
    row.MoveTo<kDy>(open_.rows(), from.y);
    column.MoveTo<kDx>(open_.columns(), from.x);
    ScanStraight<kDx, 0>(row, from, window, jumps);
    ScanStraight<0, kDy>(column, from, window, jumps);
  }
}

template <int kDy>
void JumpScanner::SweepVertically(Cell from, int32_t max_steps, std::vector<Node>& jumps) const {
  Strip row(open_.rows(), from.y);
  for (int32_t steps = 0; steps < max_steps; ++steps) {
    from.y += kDy;
    if (!window_.Contains(from)) return;
    row.MoveTo<kDy>(open_.rows(), from.y);
    if ((row.line.From(from.x) & 1) == 0) return;
    ScanStraight<1, 0>(row, from, window_, jumps);
    ScanStraight<-1, 0>(row, from, window_, jumps);
  }
}

[[gnu::flatten]] void JumpScanner::Scan(Cell from, uint32_t moves, std::vector<Node>& jumps,
                                        int32_t max_sweep) const {
  const auto has = [&](int32_t dx, int32_t dy) {
    return (moves >> DirectionOf({dx, dy}) & 1) != 0;
  };
  jumps.clear();
  if (has(1, 0)) ScanStraight<1, 0>({open_.rows(), from.y}, from, window_, jumps);
  if (has(-1, 0)) ScanStraight<-1, 0>({open_.rows(), from.y}, from, window_, jumps);
  if (diagonals_ == Diagonals::kNever) {
    if (has(0, 1)) SweepVertically<1>(from, max_sweep, jumps);
    if (has(0, -1)) SweepVertically<-1>(from, max_sweep, jumps);
    return;
  }
  if (has(0, 1)) ScanStraight<0, 1>({open_.columns(), from.x}, from, window_, jumps);
  if (has(0, -1)) ScanStraight<0, -1>({open_.columns(), from.x}, from, window_, jumps);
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
