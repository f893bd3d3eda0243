#include "server/engine/grid/segment.h"

#include <cmath>

#include "server/engine/cells/spaces/moves.h"

namespace pathfinder::squares {
namespace {

// Walks the cells that a segment crosses. Time runs in whole numbers, so corners are met exactly.
class SegmentWalk {
 public:
  SegmentWalk(Cell from, Cell to)
      : cell_(from),
        step_(StepToward(from, to)),
        per_column_(2 * std::max(std::abs(to.y - from.y), 1)),
        per_row_(2 * std::max(std::abs(to.x - from.x), 1)),
        duration_(per_column_ * per_row_ / 2),
        next_column_(step_.x == 0 ? duration_ : per_column_ / 2),
        next_row_(step_.y == 0 ? duration_ : per_row_ / 2) {}

  Cell cell() const { return cell_; }
  int32_t duration() const { return duration_; }
  int32_t leaving_time() const { return std::min(next_column_, next_row_); }
  bool at_end() const { return leaving_time() >= duration_; }

  void Advance() {
    const bool across = next_column_ <= next_row_;
    const bool down = next_row_ <= next_column_;
    cell_ = cell_ + Cell{step_.x * across, step_.y * down};
    next_column_ += per_column_ * across;
    next_row_ += per_row_ * down;
  }

 private:
  Cell cell_;
  const Cell step_;
  const int32_t per_column_;
  const int32_t per_row_;
  const int32_t duration_;
  int32_t next_column_;
  int32_t next_row_;
};

// Whether every cell that the segment touches, even at a corner, is set. It is no steeper than a
// diagonal, so each row's cells are read at once.
bool TouchesOnlySetBits(const Bitmap& bits, Cell from, Cell to) {
  if (to.x < from.x) std::swap(from, to);
  const int32_t step = to.y > from.y ? 1 : -1;
  const int32_t columns = to.x - from.x;
  const int32_t rows = std::max(std::abs(to.y - from.y), 1);
  // The column where the segment leaves the row, as a quotient and a remainder over 2 * rows.
  int32_t last = from.x + (columns + rows) / (2 * rows);
  int32_t remainder = (columns + rows) % (2 * rows);
  const int32_t columns_per_row = columns / rows;
  const int32_t remainder_per_row = 2 * (columns % rows);
  for (; from.y != to.y; from.y += step) {
    if (bits.Next(false, from.x, last + 1, from.y) <= last) return false;
    from.x = last - (remainder == 0);
    remainder += remainder_per_row;
    const bool carries = remainder >= 2 * rows;
    remainder -= 2 * rows * carries;
    last += columns_per_row + carries;
  }
  return bits.Next(false, from.x, to.x + 1, to.y) > to.x;
}

}  // namespace

bool IsSegmentClear(GridView& view, Cell from, Cell to) {
  if (view.rules().diagonals() > Diagonals::kBothSidesOpen || view.grid().barred() != nullptr)
    return !FirstWallOn(view, from, to);
  const Box box = Box::Spanning(from, to);
  view.work().Spend(std::min(box.width(), box.height()) / 16 +
                    std::max(box.width(), box.height()) / Bitmap::kBitsPerRead);
  const OpenCells& open = view.OpenIn(box);
  if (box.width() >= box.height()) return TouchesOnlySetBits(open.rows(), from, to);
  return TouchesOnlySetBits(open.columns(), {from.y, from.x}, {to.y, to.x});
}

std::optional<Cell> FirstWallOn(GridView& view, Cell from, Cell to, Tiling::LastCell last) {
  if (!view.IsOpen(from)) return from;
  const Diagonals rule = std::max(view.rules().diagonals(), Diagonals::kBothSidesOpen);
  view.work().Spend((std::abs(to.x - from.x) + std::abs(to.y - from.y)) / 16);
  for (SegmentWalk walk(from, to); !walk.at_end();) {
    const Cell before = walk.cell();
    const OpenCells& open = view.OpenIn(Box::Around(before, 0));
    walk.Advance();
    const Cell cell = walk.cell();
    if (cell.x != before.x && cell.y != before.y) {
      const Cell beside = {cell.x, before.y};
      const Cell other = {before.x, cell.y};
      if (!AllowsDiagonal(rule, open.IsOpen(beside), open.IsOpen(other))) {
        return open.IsOpen(beside) ? other : beside;
      }
    }
    if ((view.BarredAt(before) >> DirectionOf(cell - before) & 1) != 0) return cell;
    if (!open.IsOpen(cell) && (cell != to || last == Tiling::LastCell::kMustBeOpen)) return cell;
  }
  return std::nullopt;
}

double PriceOf(const GridView& view, Cell from, Cell to) {
  const double length = std::sqrt(static_cast<double>(SquaredDistance(from, to)));
  SegmentWalk walk(from, to);
  double weighted_time = 0;
  int32_t entered = 0;
  double penalties = 0;
  while (!walk.at_end()) {
    weighted_time += view.WeightAt(walk.cell()) * (walk.leaving_time() - entered);
    entered = walk.leaving_time();
    walk.Advance();
    penalties += view.PenaltyAt(walk.cell());
  }
  weighted_time += view.WeightAt(to) * (walk.duration() - entered);
  return view.rules().steps().straight * length * weighted_time / walk.duration() + penalties;
}

}  // namespace pathfinder::squares
