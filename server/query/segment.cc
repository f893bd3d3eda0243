#include "server/query/segment.h"

#include <cmath>

#include "server/search/moves.h"

namespace pathfinder {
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

}  // namespace

std::optional<Cell> FirstWallOn(GridView& view, Cell from, Cell to) {
  if (!view.IsOpen(from)) return from;
  const Diagonals rule = std::max(view.rules().diagonals(), Diagonals::kBothSidesOpen);
  view.job().Spend((std::abs(to.x - from.x) + std::abs(to.y - from.y)) / 16);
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
    if (!open.IsOpen(cell)) return cell;
  }
  return std::nullopt;
}

double PriceOf(const GridView& view, Cell from, Cell to) {
  const double length = std::sqrt(static_cast<double>(SquaredDistance(from, to)));
  SegmentWalk walk(from, to);
  double weighted_time = 0;
  int32_t entered = 0;
  for (; !walk.at_end(); walk.Advance()) {
    weighted_time += view.WeightAt(walk.cell()) * (walk.leaving_time() - entered);
    entered = walk.leaving_time();
  }
  weighted_time += view.WeightAt(to) * (walk.duration() - entered);
  return length * weighted_time / walk.duration();
}

}  // namespace pathfinder
