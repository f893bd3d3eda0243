#ifndef PATHFINDER_CLIENT_PICTURE_SCREEN_H_
#define PATHFINDER_CLIENT_PICTURE_SCREEN_H_

#include <string>
#include <vector>

#include "client/picture/scene.h"
#include "client/picture/terminal.h"

namespace pathfinder::picture {

struct Glyph {
  const char* text;
  const char* colour;  // The parameters of an ANSI colour sequence.
};

// A view of one level that fits a terminal, in which a character stands for a block of cells.
// Hexagons are spaced out, where there is room, so that they can be shifted by half a cell.
class Screen {
 public:
  Screen(const GridScene& scene, int level, const Terminal& terminal);

  const Rect& view() const { return view_; }
  int columns() const { return columns_; }

  template <typename Visit>
  void ForEachBlock(Visit visit) const {
    for (int top = view_.y; top < view_.y + view_.height; top += block_.y) {
      for (int left = view_.x; left < view_.x + view_.width; left += block_.x)
        visit(Intersection({left, top, block_.x, block_.y, view_.level}, view_));
    }
  }

  void Put(Cell cell, Glyph glyph);

  // Each is `columns()` characters wide.
  std::vector<std::string> Lines(bool colour) const;

  // What is shown, unless that is all of the level as it is.
  std::string Caption() const;

 private:
  // Whether `cells` fit with a character each, at the present spacing.
  bool Fits(const Rect& cells, int columns, int rows) const;

  Tiling tiling_;
  bool y_up_;
  Rect extent_;
  Rect view_;
  Cell block_ = {1, 1};
  Cell spacing_ = {1, 1};  // Characters from one cell to the next.
  int columns_ = 0;
  int rows_ = 0;
  std::vector<Glyph> glyphs_;
};

}  // namespace pathfinder::picture

#endif  // PATHFINDER_CLIENT_PICTURE_SCREEN_H_
