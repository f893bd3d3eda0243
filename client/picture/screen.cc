#include "client/picture/screen.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace pathfinder::picture {
namespace {

int DivideUp(int dividend, int divisor) { return (dividend + divisor - 1) / divisor; }

}  // namespace

Screen::Screen(const GridScene& scene, int level, const Terminal& terminal)
    : tiling_(scene.map->layout),
      y_up_(scene.y_up),
      extent_(ExtentOf(scene, level)),
      view_(extent_) {
  constexpr int kMargin = 4;
  const int columns = std::max(terminal.columns, 1);
  const int rows = std::max(terminal.rows, 2);
  if (tiling_.hexagonal()) spacing_ = {2, tiling_.shifts_columns() ? 2 : 1};
  if (!Fits(extent_, columns, rows)) {
    Rect answer = AnswerBounds(scene, level);
    if (answer.width == 0) answer = extent_;
    const int map_rows = rows - 1;  // One line says what is shown.
    if (!Fits(answer, columns, map_rows)) spacing_ = {1, 1};
    // A character is about twice as tall as it is wide.
    if (!Fits(answer, columns, map_rows)) {
      block_.x = std::max(DivideUp(answer.width, columns), DivideUp(answer.height, 2 * map_rows));
      block_.y = 2 * block_.x;
    }
    view_ = Widened(
        answer, std::min(columns / spacing_.x * block_.x, answer.width + kMargin * 4 * block_.x),
        std::min(map_rows / spacing_.y * block_.y, answer.height + kMargin * 2 * block_.y),
        extent_);
  }
  columns_ = DivideUp(view_.width, block_.x) * spacing_.x;
  rows_ = DivideUp(view_.height, block_.y) * spacing_.y;
  glyphs_.resize(static_cast<size_t>(columns_) * rows_, {" ", "0"});
}

bool Screen::Fits(const Rect& cells, int columns, int rows) const {
  return cells.width * spacing_.x <= columns && cells.height * spacing_.y <= rows;
}

void Screen::Put(Cell cell, Glyph glyph) {
  if (!view_.Contains(cell)) return;
  int column = (cell.x - view_.x) / block_.x * spacing_.x;
  int row = (cell.y - view_.y) / block_.y * spacing_.y;
  if (spacing_.x > 1 && tiling_.IsShifted(cell)) ++(tiling_.shifts_columns() ? row : column);
  glyphs_[(y_up_ ? rows_ - 1 - row : row) * columns_ + column] = glyph;
}

std::vector<std::string> Screen::Lines(bool colour) const {
  std::vector<std::string> lines(rows_);
  for (int row = 0; row < rows_; ++row) {
    std::string& line = lines[row];
    absl::string_view current;
    for (const Glyph& glyph :
         std::span(glyphs_).subspan(static_cast<size_t>(row) * columns_, columns_)) {
      if (colour && glyph.colour != current) absl::StrAppend(&line, "\x1b[0;", glyph.colour, "m");
      current = glyph.colour;
      line += glyph.text;
    }
    if (colour) line += "\x1b[0m";
  }
  return lines;
}

std::string Screen::Caption() const {
  std::vector<std::string> parts;
  if (view_.width < extent_.width || view_.height < extent_.height || block_.y > 1) {
    parts.push_back(absl::StrFormat("x %d-%d, y %d-%d of %d x %d", view_.x,
                                    view_.x + view_.width - 1, view_.y, view_.y + view_.height - 1,
                                    extent_.width, extent_.height));
  }
  if (block_.y > 1) {
    parts.push_back(absl::StrFormat("a character is %d x %d cells", block_.x, block_.y));
  } else if (tiling_.hexagonal() && spacing_.x == 1) {
    parts.emplace_back("no room to shift the hexagons");
  }
  return absl::StrJoin(parts, "; ");
}

}  // namespace pathfinder::picture
