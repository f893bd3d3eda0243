// Where a grid's levels lie on the one sheet of cells that searches and indexes see.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_VALUES_LEVELS_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_VALUES_LEVELS_H_

#include <cstdint>

#include "server/engine/core/geometry.h"

namespace pathfinder {

// No sheet is wider or taller.
inline constexpr int32_t kMaxSheetSide = 16'383;

// Levels lie side by side, with a gutter between them that is wall to every agent. So all that
// works on one level works on many, and only links and distances need to know. Each starts at an
// even x and y, which keeps staggered rows and columns in step.
class Levels {
 public:
  Levels() = default;

  // The sizes are within the API's limits.
  Levels(int32_t width, int32_t height, uint32_t count);

  uint32_t count() const { return count_; }
  const Box& sheet() const { return sheet_; }

  // Any level, in its own coordinates.
  const Box& size() const { return size_; }

  Cell OriginOf(uint32_t level) const {
    return {static_cast<int32_t>(level % across_) * pitch_.x,
            static_cast<int32_t>(level / across_) * pitch_.y};
  }
  Box BoxOf(uint32_t level) const { return size_.Moved(OriginOf(level)); }

  // `cell` is on a level, or just before its first row or column.
  uint32_t LevelOf(Cell cell) const {
    return count_ == 1 ? 0 : (cell.y + 1) / pitch_.y * across_ + (cell.x + 1) / pitch_.x;
  }
  Box BoxAround(Cell cell) const { return count_ == 1 ? size_ : BoxOf(LevelOf(cell)); }
  Location LocationOf(Cell cell) const { return {cell - OriginOf(LevelOf(cell)), LevelOf(cell)}; }

  // False for the gutter, and off the sheet.
  bool Contains(Cell cell) const {
    return sheet_.Contains(cell) &&
           (count_ == 1 || (LevelOf(cell) < count_ && BoxAround(cell).Contains(cell)));
  }

  // The cells of `rect`, whose level exists.
  Box Clip(const Rect& rect) const { return size_.Clip(rect).Moved(OriginOf(rect.level)); }

  // Calls `visit` with each level that has cells in `box`, and those cells.
  template <typename Visitor>
  void ForEachIn(const Box& box, Visitor visit) const {
    for (int32_t row = box.top / pitch_.y; row * pitch_.y < box.bottom; ++row) {
      for (int32_t column = box.left / pitch_.x; column * pitch_.x < box.right; ++column) {
        const uint32_t level = row * across_ + column;
        if (const Box part = BoxOf(level).Intersect(box); level < count_ && !part.empty())
          visit(level, part);
      }
    }
  }

 private:
  Box size_;
  uint32_t count_ = 1;
  uint32_t across_ = 1;
  Cell pitch_;
  Box sheet_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_VALUES_LEVELS_H_
