#include "client/picture/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace pathfinder::picture {
namespace {

struct Glyph {
  const char* text;
  const char* colour;  // The parameters of an ANSI colour sequence.
};

constexpr Glyph kOpenGlyph = {".", "2"};
constexpr Glyph kWallGlyph = {"#", "0"};
constexpr Glyph kAvoidedGlyph = {"x", "35"};
constexpr Glyph kRangeGlyph = {"o", "36"};
constexpr Glyph kPathGlyph = {"*", "1;33"};
constexpr Glyph kStartGlyph = {"S", "1;32"};
constexpr Glyph kGoalGlyph = {"G", "1;31"};
constexpr Glyph kMarkGlyph = {"X", "1;31"};

Glyph TerrainGlyph(uint8_t terrain) {
  constexpr std::array<const char*, 11> kDigits = {".", "1", "2", "3", "4", "5",
                                                   "6", "7", "8", "9", "+"};
  return terrain == formats::kOpen ? kOpenGlyph
                                   : Glyph{kDigits[std::min<int>(terrain, 10)], "2;33"};
}

// A view of the map in which a character stands for a block of cells.
class Screen {
 public:
  Screen(const GridScene& scene, const Terminal& terminal) : scene_(scene) {
    const int columns = std::max(terminal.columns, 1);
    const int rows = std::max(terminal.rows, 2);
    const formats::GridMap& map = *scene.map;
    view_ = {0, 0, map.width, map.height};
    if (map.width > columns || map.height > rows) {
      const Rect answer = AnswerBounds(scene);
      const int map_rows = rows - 1;  // One line says what is shown.
      const int across = Divide(answer.width, columns);
      const int down = Divide(answer.height, map_rows);
      // A character is about twice as tall as it is wide.
      if (across > 1 || down > 1) {
        block_.x = std::max(across, Divide(down, 2));
        block_.y = 2 * block_.x;
      }
      view_ = Widened(answer, std::min(columns * block_.x, answer.width + kMargin * 4 * block_.x),
                      std::min(map_rows * block_.y, answer.height + kMargin * 2 * block_.y), map);
    }
    columns_ = Divide(view_.width, block_.x);
    rows_ = Divide(view_.height, block_.y);
    glyphs_.resize(static_cast<size_t>(columns_) * rows_, kOpenGlyph);
  }

  void Put(Cell cell, Glyph glyph) {
    if (!view_.Contains(cell)) return;
    const int row = (cell.y - view_.y) / block_.y;
    glyphs_[(scene_.y_up ? rows_ - 1 - row : row) * columns_ + (cell.x - view_.x) / block_.x] =
        glyph;
  }

  // A block is a wall if most of it is. Otherwise its last open cell stands for it.
  void DrawGround() {
    const formats::TerrainCosts costs = formats::CostsOf(scene_.map->movement);
    for (int top = view_.y; top < view_.y + view_.height; top += block_.y) {
      for (int left = view_.x; left < view_.x + view_.width; left += block_.x) {
        const Rect block = Intersection({left, top, block_.x, block_.y}, view_);
        int open_cells = 0;
        Cell open;
        block.ForEachCell([&](Cell cell) {
          if (!costs[scene_.map->At(cell.x, cell.y)]) return;
          ++open_cells;
          open = cell;
        });
        Put({left, top},
            open_cells * 2 < block.width * block.height ? kWallGlyph : GroundGlyph(open));
      }
    }
  }

  void DrawRect(const Rect& rect, Glyph glyph) {
    Intersection(rect, view_).ForEachCell([&](Cell cell) { Put(cell, glyph); });
  }

  void DrawLine(Cell from, Cell to, Glyph glyph) {
    if (!view_.Contains(from) || !view_.Contains(to)) return;
    const int steps = std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1});
    for (int step = 0; step <= steps; ++step) {
      const double share = static_cast<double>(step) / steps;
      Put({static_cast<int>(std::lround(std::lerp(from.x, to.x, share))),
           static_cast<int>(std::lround(std::lerp(from.y, to.y, share)))},
          glyph);
    }
  }

  std::string Text(bool colour) const {
    std::string text;
    for (int row = 0; row < rows_; ++row) {
      absl::string_view current;
      for (const Glyph& glyph :
           std::span(glyphs_).subspan(static_cast<size_t>(row) * columns_, columns_)) {
        if (colour && glyph.colour != current) absl::StrAppend(&text, "\x1b[0;", glyph.colour, "m");
        current = glyph.colour;
        text += glyph.text;
      }
      text += colour ? "\x1b[0m\n" : "\n";
    }
    return text + Caption();
  }

 private:
  static constexpr int kMargin = 4;

  static int Divide(int dividend, int divisor) { return (dividend + divisor - 1) / divisor; }

  Glyph GroundGlyph(Cell cell) const {
    constexpr std::array<const char*, 8> kArrows = {"→", "↘", "↓", "↙", "←", "↖", "↑", "↗"};
    const uint8_t direction = scene_.flow.At(cell);
    if (direction == FlowField::kGoal) return kGoalGlyph;
    if (direction > FlowField::kGoal) return TerrainGlyph(scene_.map->At(cell.x, cell.y));
    return {kArrows[scene_.y_up ? (8 - direction) % 8 : direction], "36"};
  }

  std::string Caption() const {
    std::string caption;
    if (view_.width < scene_.map->width || view_.height < scene_.map->height || block_.x > 1 ||
        block_.y > 1) {
      caption = absl::StrFormat("x %d-%d, y %d-%d of %d x %d", view_.x, view_.x + view_.width - 1,
                                view_.y, view_.y + view_.height - 1, scene_.map->width,
                                scene_.map->height);
      if (block_.y > 1)
        absl::StrAppendFormat(&caption, "; a character is %d x %d cells", block_.x, block_.y);
      caption += '\n';
    }
    return caption;
  }

  const GridScene& scene_;
  Rect view_;
  Cell block_ = {1, 1};
  int columns_ = 0;
  int rows_ = 0;
  std::vector<Glyph> glyphs_;
};

}  // namespace

Terminal StandardOutput() {
  constexpr int kLinesForText = 5;  // The command, its answer and the next prompt.
  Terminal terminal;
  if (winsize size = {}; ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    terminal.columns = size.ws_col;
    terminal.rows = std::max(size.ws_row - kLinesForText, 2 * kLinesForText);
  }
  terminal.colour = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  return terminal;
}

std::string DrawText(const GridScene& scene, const Terminal& terminal) {
  Screen screen(scene, terminal);
  screen.DrawGround();
  for (const Rect& rect : scene.avoid) screen.DrawRect(rect, kAvoidedGlyph);
  for (const ReachedCell& reached : scene.range) screen.Put(reached.cell, kRangeGlyph);
  for (size_t i = 0; i < scene.path.size(); ++i) {
    screen.DrawLine(scene.path[i == 0 ? 0 : i - 1], scene.path[i], kPathGlyph);
  }
  for (const Cell cell : scene.goals) screen.Put(cell, kGoalGlyph);
  for (const Cell cell : scene.starts) screen.Put(cell, kStartGlyph);
  for (const Cell cell : scene.marks) screen.Put(cell, kMarkGlyph);
  return screen.Text(terminal.colour);
}

}  // namespace pathfinder::picture
