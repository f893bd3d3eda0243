#include "client/picture/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/formats/text.h"
#include "client/picture/footprint.h"
#include "client/picture/screen.h"

namespace pathfinder::picture {
namespace {

constexpr Glyph kOpenGlyph = {".", "2"};
constexpr Glyph kWallGlyph = {"#", "0"};
constexpr Glyph kAvoidedGlyph = {"x", "35"};
constexpr Glyph kPenaltyGlyph = {"~", "33"};
constexpr Glyph kRangeGlyph = {"o", "36"};
constexpr Glyph kPlaceGlyph = {"?", "1;36"};
constexpr Glyph kSweptGlyph = {":", "33"};
constexpr Glyph kPathGlyph = {"*", "1;33"};
constexpr Glyph kEntranceGlyph = {">", "1;35"};
constexpr Glyph kArrivalGlyph = {"<", "1;35"};
constexpr Glyph kClosedLinkGlyph = {"=", "35"};
constexpr Glyph kStartGlyph = {"S", "1;32"};
constexpr Glyph kGoalGlyph = {"G", "1;31"};
constexpr Glyph kThreatGlyph = {"!", "1;31"};
constexpr Glyph kMarkGlyph = {"X", "1;31"};

Glyph TerrainGlyph(uint8_t terrain) {
  constexpr std::array<const char*, 11> kDigits = {".", "1", "2", "3", "4", "5",
                                                   "6", "7", "8", "9", "+"};
  return terrain == formats::kOpen ? kOpenGlyph
                                   : Glyph{kDigits[std::min<int>(terrain, 10)], "2;33"};
}

// On squares, a line toward each side that the cell can still be left by.
Glyph BarredGlyph(const GridScene& scene, uint8_t barred) {
  constexpr std::array<const char*, 16> kWaysOut = {"·", "╶", "╷", "┌", "╴", "─", "┐", "┬",
                                                    "╵", "└", "│", "├", "┘", "┴", "┤", "┼"};
  if (formats::IsHexagonal(scene.map->layout)) return {"%", "31"};
  const auto open = [&](int direction) { return (~barred >> direction) & 1; };
  const int down = scene.y_up ? 6 : 2;
  return {kWaysOut[open(0) | open(down) << 1 | open(4) << 2 | open(8 - down) << 3], "31"};
}

Glyph FlowGlyph(const GridScene& scene, Cell cell, uint8_t direction) {
  constexpr std::array<const char*, kDirectionCount> kArrows = {"→", "↘", "↓", "↙",
                                                                "←", "↖", "↑", "↗"};
  if (direction == FlowField::kGoal) return kGoalGlyph;
  if (direction == FlowField::kLink) return kEntranceGlyph;
  const double angle = Tiling(scene.map->layout).AngleOfStep(cell, direction).value_or(0);
  const double eighths = (scene.y_up ? -angle : angle) * 4 / std::numbers::pi;
  return {kArrows[std::lround(eighths + kDirectionCount) % kDirectionCount], "36"};
}

Glyph GroundGlyph(const GridScene& scene, Cell cell) {
  if (const uint8_t direction = scene.flow.At(cell); direction <= FlowField::kLink)
    return FlowGlyph(scene, cell, direction);
  if (const uint8_t barred = BarredAt(*scene.map, cell)) return BarredGlyph(scene, barred);
  return TerrainGlyph(scene.map->At(cell.x, cell.y, cell.level));
}

// Draws one level of a scene, each layer over the last.
class LevelWriter {
 public:
  LevelWriter(const GridScene& scene, Screen& screen)
      : scene_(scene), screen_(screen), costs_(formats::CostsOf(scene.map->movement)) {}

  void Draw() {
    DrawGround();
    for (const Rect& rect : scene_.penalties) {
      InView(rect).ForEachCell([&](Cell cell) { PutOnBareGround(cell, kPenaltyGlyph); });
    }
    ForEachSweptCell(scene_, screen_.view(),
                     [&](Cell cell) { PutOnBareGround(cell, kSweptGlyph); });
    for (const Rect& rect : scene_.avoid) {
      InView(rect).ForEachCell([&](Cell cell) { screen_.Put(cell, kAvoidedGlyph); });
    }
    for (const ReachedCell& reached : scene_.range) screen_.Put(reached.cell, kRangeGlyph);
    DrawLinks();
    DrawPath();
    for (const Cell cell : scene_.places) screen_.Put(cell, kPlaceGlyph);
    for (const Cell cell : scene_.threats) screen_.Put(cell, kThreatGlyph);
    for (const Cell cell : scene_.goals) screen_.Put(cell, kGoalGlyph);
    for (const Cell cell : scene_.starts) screen_.Put(cell, kStartGlyph);
    for (const Cell cell : scene_.marks) screen_.Put(cell, kMarkGlyph);
  }

 private:
  Rect InView(const Rect& rect) const { return Intersection(rect, screen_.view()); }

  bool IsOpen(Cell cell) const {
    return costs_[scene_.map->At(cell.x, cell.y, cell.level)].has_value();
  }

  // Leaves walls and a flow field's arrows in sight.
  void PutOnBareGround(Cell cell, Glyph glyph) {
    if (screen_.view().Contains(cell) && IsOpen(cell) &&
        scene_.flow.At(cell) == FlowField::kNoPath) {
      screen_.Put(cell, glyph);
    }
  }

  // A block is a wall if most of it is. Otherwise its last open cell stands for it.
  void DrawGround() {
    screen_.ForEachBlock([&](const Rect& block) {
      int open_cells = 0;
      Cell open;
      block.ForEachCell([&](Cell cell) {
        if (!IsOpen(cell)) return;
        ++open_cells;
        open = cell;
      });
      screen_.Put({block.x, block.y, block.level}, open_cells * 2 < block.width * block.height
                                                       ? kWallGlyph
                                                       : GroundGlyph(scene_, open));
    });
  }

  void DrawLinks() {
    for (const formats::Link& link : scene_.map->links) PutOnBareGround(link.end, kArrivalGlyph);
    for (const formats::Link& link : scene_.map->links) {
      const Glyph glyph = costs_[link.terrain] ? kEntranceGlyph : kClosedLinkGlyph;
      PutOnBareGround(link.start, glyph);
      if (link.two_way) PutOnBareGround(link.end, glyph);
    }
  }

  void DrawPath() {
    const Tiling tiling(scene_.map->layout);
    for (const std::vector<Cell>& walk : WalksOf(scene_)) {
      if (walk.front().level != screen_.view().level) continue;
      for (size_t i = 0; i < walk.size(); ++i) {
        for (const Cell cell : tiling.Line(walk[i == 0 ? 0 : i - 1], walk[i]))
          screen_.Put(cell, kPathGlyph);
      }
    }
    for (const size_t step : scene_.link_steps) {
      if (step + 1 >= scene_.path.size()) continue;
      screen_.Put(scene_.path[step], {kEntranceGlyph.text, kPathGlyph.colour});
      screen_.Put(scene_.path[step + 1], {kArrivalGlyph.text, kPathGlyph.colour});
    }
  }

  const GridScene& scene_;
  Screen& screen_;
  formats::TerrainCosts costs_;
};

// Lines that are all `width` characters wide, whatever their bytes.
struct TextPanel {
  std::vector<std::string> lines;
  int width = 0;
};

TextPanel WriteLevel(const GridScene& scene, int level, const Terminal& terminal) {
  const std::string heading = scene.map->levels > 1 ? absl::StrCat("level ", level) : "";
  Screen screen(scene, level, {terminal.columns, terminal.rows - (heading.empty() ? 0 : 1)});
  LevelWriter(scene, screen).Draw();
  const std::string caption = screen.Caption();
  TextPanel panel;
  panel.width = std::max<int>(screen.columns(), std::max(heading.size(), caption.size()));
  const auto add = [&](const std::string& line, size_t width) {
    if (width > 0) panel.lines.push_back(line + std::string(panel.width - width, ' '));
  };
  add(heading, heading.size());
  for (const std::string& line : screen.Lines(terminal.colour)) add(line, screen.columns());
  add(caption, caption.size());
  return panel;
}

// Panels side by side for as long as they fit, and then the same again below.
std::string Arrange(const std::vector<TextPanel>& panels, int columns) {
  constexpr int kGap = 3;
  std::vector<std::string> lines;
  size_t top = 0;
  int left = 0;
  for (const TextPanel& panel : panels) {
    if (left > 0 && left + panel.width > columns) {
      top = lines.size();
      left = 0;
    }
    lines.resize(std::max(lines.size(), top + panel.lines.size()), std::string(left, ' '));
    for (size_t row = 0; top + row < lines.size(); ++row) {
      lines[top + row] +=
          row < panel.lines.size() ? panel.lines[row] : std::string(panel.width, ' ');
      lines[top + row].append(kGap, ' ');
    }
    left += panel.width + kGap;
  }
  std::string text;
  for (const std::string& line : lines)
    absl::StrAppend(&text, absl::StripTrailingAsciiWhitespace(line), "\n");
  return text;
}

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
  const LevelChoice levels = ChooseLevels(scene);
  std::vector<TextPanel> panels(levels.drawn.size());
  std::ranges::transform(levels.drawn, panels.begin(),
                         [&](int level) { return WriteLevel(scene, level, terminal); });
  std::string text = Arrange(panels, terminal.columns);
  if (levels.left_out > 0)
    absl::StrAppend(&text, "and ", formats::Count(levels.left_out, "more level"), "\n");
  return text;
}

}  // namespace pathfinder::picture
