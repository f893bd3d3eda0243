#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "client/picture/canvas.h"
#include "client/picture/png.h"

namespace pathfinder::picture {
namespace {

using formats::kTerrainCount;
using Palette = std::array<Colour, kTerrainCount>;

constexpr Colour kWallColour = {48, 52, 63};
constexpr Colour kAvoidedColour = {200, 60, 160};
constexpr Colour kMarkColour = {255, 140, 0};

// Open terrain is browner the dearer it is; blocked terrain is dark, in a hue of its own.
Palette PaletteFor(const formats::GridMap& map) {
  constexpr Colour kCheapest = {232, 226, 190};
  constexpr Colour kDearest = {176, 122, 62};
  constexpr std::array<Colour, 4> kBlockedHues = {
      {{58, 96, 66}, {104, 78, 98}, {112, 84, 62}, {62, 104, 152}}};
  const formats::TerrainCosts costs = formats::CostsOf(map.movement);
  std::array<bool, kTerrainCount> present = {};
  for (const char terrain : map.cells) present[static_cast<uint8_t>(terrain)] = true;
  double least = INFINITY;
  double most = 0;
  for (int terrain = 0; terrain < kTerrainCount; ++terrain) {
    if (!present[terrain] || !costs[terrain]) continue;
    least = std::min(least, *costs[terrain]);
    most = std::max(most, *costs[terrain]);
  }
  Palette palette;
  for (int terrain = 0; terrain < kTerrainCount; ++terrain) {
    const std::optional<double> cost = costs[terrain];
    if (!cost) {
      palette[terrain] = terrain == kTerrainCount - 1 ? Colour{150, 156, 164}  // A robot's unknown.
                         : terrain <= formats::kWall  ? kWallColour
                                                      : kBlockedHues[terrain % kBlockedHues.size()];
    } else if (present[terrain] && *cost > least) {
      palette[terrain] = Mix(kCheapest, kDearest, std::log(*cost / least) / std::log(most / least));
    } else {
      palette[terrain] = terrain == formats::kOpen ? kGroundColour : kCheapest;
    }
  }
  return palette;
}

// The whole map, unless the answer would be lost in it.
Rect ViewOf(const GridScene& scene) {
  constexpr int kLeastSide = 96;
  const formats::GridMap& map = *scene.map;
  const Rect answer = AnswerBounds(scene);
  const int side = std::max(kLeastSide, std::max(answer.width, answer.height) * 3 / 2);
  if (side * 3 > std::max(map.width, map.height)) return {0, 0, map.width, map.height};
  return Widened(answer, side, side, map);
}

class GridPainter {
 public:
  explicit GridPainter(const GridScene& scene)
      : scene_(scene),
        view_(ViewOf(scene)),
        scale_(std::clamp(kWantedPixels / std::max(view_.width, view_.height), 1, kMaxCellPixels)),
        canvas_(view_.width * scale_, view_.height * scale_, kGroundColour),
        stroke_(
            std::max({scale_ / 5.0, std::max(canvas_.width(), canvas_.height()) / 350.0, 2.0})) {}

  const Canvas& Paint() {
    const Palette palette = PaletteFor(*scene_.map);
    view_.ForEachCell([&](Cell cell) { Fill(cell, palette[scene_.map->At(cell.x, cell.y)], 1); });
    PaintRange();
    for (const Rect& rect : scene_.avoid) {
      Intersection(rect, view_).ForEachCell([&](Cell cell) { Fill(cell, kAvoidedColour, 0.5); });
    }
    PaintFlow();
    if (scale_ >= kRuledCellPixels) Rule();
    std::vector<Spot> route;
    route.reserve(scene_.path.size());
    for (const Cell cell : scene_.path) route.push_back(Centre(cell));
    canvas_.Route(route, stroke_);
    for (const Cell cell : scene_.goals) Mark(cell, kGoalColour);
    for (const Cell cell : scene_.starts) Mark(cell, kStartColour);
    for (const Cell cell : scene_.marks) Mark(cell, kMarkColour);
    return canvas_;
  }

 private:
  static constexpr int kWantedPixels = 1200;
  static constexpr int kMaxCellPixels = 64;
  static constexpr int kRuledCellPixels = 12;
  static constexpr int kArrowPixels = 20;

  Spot Centre(Cell cell) const {
    const double row = static_cast<double>(cell.y) - view_.y + 0.5;
    return {(static_cast<double>(cell.x) - view_.x + 0.5) * scale_,
            (scene_.y_up ? view_.height - row : row) * scale_};
  }

  void Fill(Cell cell, Colour colour, double opacity) {
    if (!view_.Contains(cell)) return;
    const int left = (cell.x - view_.x) * scale_;
    const int top = (scene_.y_up ? view_.y + view_.height - 1 - cell.y : cell.y - view_.y) * scale_;
    Rect{left, top, scale_, scale_}.ForEachCell(
        [&](Cell pixel) { canvas_.Blend(pixel.x, pixel.y, colour, opacity); });
  }

  void Mark(Cell cell, Colour colour) {
    if (!view_.Contains(cell)) return;
    canvas_.Marker(Centre(cell),
                   std::max(scale_ * 0.55, scale_ >= kRuledCellPixels ? 14 : stroke_ * 4), colour);
  }

  void Rule() {
    Rect{0, 0, canvas_.width(), canvas_.height()}.ForEachCell([&](Cell pixel) {
      if (pixel.x % scale_ == 0 || pixel.y % scale_ == 0)
        canvas_.Blend(pixel.x, pixel.y, {128, 128, 128}, 0.2);
    });
  }

  void PaintRange() {
    if (scene_.range.empty()) return;
    const double farthest = std::ranges::max(scene_.range, {}, &ReachedCell::cost).cost;
    for (const auto& [cell, cost] : scene_.range)
      Fill(cell, RangeColour(farthest > 0 ? cost / farthest : 0), 0.8);
  }

  // Every cell is tinted by its direction, and arrows stand as close as they can be told apart.
  void PaintFlow() {
    constexpr std::array<Colour, 8> kTints = {{{255, 150, 140},
                                               {255, 200, 120},
                                               {225, 225, 110},
                                               {150, 220, 140},
                                               {120, 215, 215},
                                               {135, 180, 255},
                                               {190, 160, 255},
                                               {245, 150, 220}}};
    const Rect region = Intersection(scene_.flow.region, view_);
    region.ForEachCell([&](Cell cell) {
      if (const uint8_t direction = scene_.flow.At(cell); direction < kTints.size())
        Fill(cell, kTints[direction], 0.4);
    });
    const int spacing = (std::max(kArrowPixels, canvas_.width() / 60) + scale_ - 1) / scale_;
    region.ForEachCell([&](Cell cell) {
      const uint8_t direction = scene_.flow.At(cell);
      if (direction == FlowField::kGoal) Mark(cell, kGoalColour);
      if (direction < kTints.size() && cell.x % spacing == spacing / 2 &&
          cell.y % spacing == spacing / 2) {
        Arrow(Centre(cell), (scene_.y_up ? -direction : direction) * std::numbers::pi / 4,
              spacing * scale_ * 0.6);
      }
    });
  }

  void Arrow(Spot centre, double angle, double length) {
    const auto step = [](Spot from, double towards, double distance) {
      return Spot{from.x + std::cos(towards) * distance, from.y + std::sin(towards) * distance};
    };
    const Spot tip = step(centre, angle, length / 2);
    const double thickness = std::max(length / 14, 1.2);
    canvas_.Line(step(tip, angle, -length), tip, thickness, kWallColour);
    for (const double barb : {-0.5, 0.5})
      canvas_.Line(step(tip, angle + barb, -length * 0.4), tip, thickness, kWallColour);
  }

  const GridScene& scene_;
  Rect view_;
  int scale_;  // Pixels a cell.
  Canvas canvas_;
  double stroke_;
};

}  // namespace

absl::Status WritePng(const GridScene& scene, const std::filesystem::path& path) {
  return GridPainter(scene).Paint().WritePng(path);
}

}  // namespace pathfinder::picture
