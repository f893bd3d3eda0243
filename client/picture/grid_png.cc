#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/picture/canvas.h"
#include "client/picture/level_painter.h"
#include "client/picture/png.h"

namespace pathfinder::picture {
namespace {

constexpr int kGutterPixels = 16;
constexpr int kHeadingPixels = 36;
constexpr int kHeadingDotPixels = 4;

// The whole level, unless the answer would be lost in it.
Rect ViewOf(const GridScene& scene, int level) {
  constexpr int kLeastSide = 96;
  const Rect extent = ExtentOf(scene, level);
  const Rect answer = AnswerBounds(scene, level);
  const int side = std::max(kLeastSide, std::max(answer.width, answer.height) * 3 / 2);
  if (answer.width == 0 || side * 3 > std::max(extent.width, extent.height)) return extent;
  return Widened(answer, side, side, extent);
}

// One scale for all the levels, which stand `columns` abreast.
std::vector<LevelPainter> PaintLevels(const GridScene& scene, const std::vector<int>& levels,
                                      int columns) {
  constexpr int kMaxCellPixels = 64;
  const int wanted_pixels = (800 + 400 * columns) / columns;
  std::vector<Rect> views(levels.size());
  std::ranges::transform(levels, views.begin(), [&](int level) { return ViewOf(scene, level); });
  int longest = 1;
  for (const Rect& view : views) longest = std::max({longest, view.width, view.height});
  const int scale = std::clamp(wanted_pixels / longest, 1, kMaxCellPixels);
  const Palette palette = PaletteFor(*scene.map);
  std::vector<LevelPainter> panels;
  panels.reserve(views.size());
  for (const Rect& view : views) panels.emplace_back(scene, palette, view, scale);
  return panels;
}

// Where each level's panel lies in the picture.
struct Sheet {
  Sheet(const std::vector<LevelPainter>& panels, int columns, bool has_headings) {
    const int gutter = has_headings ? kGutterPixels : 0;
    int left = gutter;
    int top = 0;
    for (int i = 0; i < std::ssize(panels); ++i) {
      if (i % columns == 0) {
        left = gutter;
        top = height + (has_headings ? kHeadingPixels : 0);
      }
      const Canvas& panel = panels[i].canvas();
      frames.push_back({left, top, panel.width(), panel.height()});
      left += panel.width() + gutter;
      width = std::max(width, left);
      height = std::max(height, top + panel.height() + gutter);
    }
  }

  std::vector<Rect> frames;
  int width = 0;
  int height = 0;
};

void PaintLinksTaken(const GridScene& scene, const std::vector<LevelPainter>& panels,
                     const Sheet& sheet, Canvas& canvas) {
  const auto spot_of = [&](size_t step) -> std::optional<Spot> {
    for (size_t i = 0; i < panels.size() && step < scene.path.size(); ++i) {
      if (!panels[i].view().Contains(scene.path[step])) continue;
      const Spot spot = panels[i].AgentCentre(scene.path[step]);
      return Spot{sheet.frames[i].x + spot.x, sheet.frames[i].y + spot.y};
    }
    return std::nullopt;
  };
  const double stroke = std::max(panels.front().stroke(), 4.0);
  for (const size_t step : scene.link_steps) {
    const std::optional<Spot> from = spot_of(step);
    const std::optional<Spot> to = spot_of(step + 1);
    if (!from || !to) continue;
    const double angle = std::atan2(to->y - from->y, to->x - from->x);
    const double clear_of_marker = stroke * 2.2;
    const Spot tip = Toward(*to, angle, -clear_of_marker);
    canvas.Dashes(Toward(*from, angle, clear_of_marker), tip, stroke / 2, kPathColour);
    canvas.ArrowHead(tip, angle, stroke * 2 + 3, stroke / 2, kPathColour);
  }
}

}  // namespace

absl::Status WritePng(const GridScene& scene, const std::filesystem::path& path) {
  const LevelChoice levels = ChooseLevels(scene);
  const int columns = static_cast<int>(std::ceil(std::sqrt(levels.drawn.size())));
  const std::vector<LevelPainter> panels = PaintLevels(scene, levels.drawn, columns);
  const bool has_headings = scene.map->levels > 1;
  if (!has_headings && scene.link_steps.empty()) return panels.front().canvas().WritePng(path);

  const Sheet sheet(panels, columns, has_headings);
  Canvas canvas(sheet.width, sheet.height + (levels.left_out > 0 ? kHeadingPixels : 0), kWhite);
  const auto write = [&](const std::string& text, double middle, int top) {
    canvas.Write(text, {middle, top + kHeadingPixels / 2.0}, kHeadingDotPixels, kWallColour);
  };
  for (size_t i = 0; i < panels.size(); ++i) {
    const Rect& frame = sheet.frames[i];
    canvas.Paste(panels[i].canvas(), frame.x, frame.y);
    if (!has_headings) continue;
    constexpr int kRoomForWord = 10 * 4 * kHeadingDotPixels;
    write(absl::StrCat(frame.width < kRoomForWord ? "" : "LEVEL ", levels.drawn[i]),
          frame.x + frame.width / 2.0, frame.y - kHeadingPixels);
  }
  if (levels.left_out > 0)
    write(absl::StrCat("+", levels.left_out, " MORE"), sheet.width / 2.0, sheet.height);
  PaintLinksTaken(scene, panels, sheet, canvas);
  return canvas.WritePng(path);
}

}  // namespace pathfinder::picture
