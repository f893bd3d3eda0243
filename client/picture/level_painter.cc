#include "client/picture/level_painter.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "absl/strings/str_cat.h"

namespace pathfinder::picture {
namespace {

constexpr Colour kAvoidedColour = {200, 60, 160};
constexpr Colour kPenaltyColour = {255, 120, 40};
constexpr Colour kThreatColour = {20, 20, 20};
constexpr Colour kClosedLinkColour = {140, 140, 150};

// The pixels a cell from which each can be made out.
constexpr int kBarCellPixels = 6;
constexpr int kRuledCellPixels = 12;

constexpr int kArrowPixels = 20;

}  // namespace

LevelPainter::LevelPainter(const GridScene& scene, const Palette& palette, const Rect& view,
                           int scale)
    : scene_(scene),
      tiling_(scene.map->layout),
      footprint_(*scene.map),
      view_(view),
      scale_(scale),
      corner_(tiling_.LeastCorner(view)),
      canvas_(static_cast<int>(std::ceil((tiling_.GreatestCorner(view).x - corner_.x) * scale)),
              static_cast<int>(std::ceil((tiling_.GreatestCorner(view).y - corner_.y) * scale)),
              kWhite),
      stroke_(std::max({scale_ / 5.0, std::max(canvas_.width(), canvas_.height()) / 350.0, 2.0})) {
  view_.ForEachCell(
      [&](Cell cell) { Fill(cell, palette[scene_.map->At(cell.x, cell.y, cell.level)], 1); });
  PaintRange();
  for (const Rect& rect : scene_.penalties) Fill(rect, kPenaltyColour, 0.3);
  for (const Rect& rect : scene_.avoid) Fill(rect, kAvoidedColour, 0.5);
  PaintFlow();
  ForEachSweptCell(scene_, view_, [&](Cell cell) { Fill(cell, kPathColour, 0.2); });
  if (scale_ >= kRuledCellPixels) Rule();
  PaintBarred();
  PaintPath();
  PaintLinks();
  for (const Cell cell : scene_.places) MarkAgent(cell, kPlaceColour);
  for (const Cell cell : scene_.threats) MarkAgent(cell, kThreatColour);
  for (const Cell cell : scene_.goals) MarkAgent(cell, kGoalColour);
  for (const Cell cell : scene_.starts) MarkAgent(cell, kStartColour);
  for (const Cell cell : scene_.marks) Mark(cell, kMarkColour);
}

Spot LevelPainter::Centre(Cell cell) const {
  const Spot centre = tiling_.Centre(cell);
  const double y = (centre.y - corner_.y) * scale_;
  return {(centre.x - corner_.x) * scale_, scene_.y_up ? canvas_.height() - y : y};
}

Spot LevelPainter::AgentCentre(Cell cell) const {
  const Spot centre = Centre(cell);
  const double inward = (footprint_.side - 1) / 2.0 * scale_;
  return {centre.x + inward, centre.y + (scene_.y_up ? -inward : inward)};
}

Cell LevelPainter::CellOfPixel(int x, int y) const {
  const double down = scene_.y_up ? canvas_.height() - (y + 0.5) : y + 0.5;
  return tiling_.CellAt({corner_.x + (x + 0.5) / scale_, corner_.y + down / scale_}, view_.level);
}

std::optional<double> LevelPainter::AngleOfStep(Cell cell, int direction) const {
  const std::optional<double> angle = tiling_.AngleOfStep(cell, direction);
  return angle && scene_.y_up ? -*angle : angle;
}

double LevelPainter::MarkerDiameter() const {
  return std::max(scale_ * 0.55, scale_ >= kRuledCellPixels ? 14 : stroke_ * 4);
}

void LevelPainter::Fill(Cell cell, Colour colour, double opacity) {
  if (!view_.Contains(cell)) return;
  // A hexagon's corners stick out of the square about its centre.
  const int overhang = tiling_.hexagonal() ? scale_ / 12 + 1 : 0;
  const Spot centre = Centre(cell);
  const int side = scale_ + 2 * overhang;
  Rect{static_cast<int>(std::lround(centre.x - side / 2.0)),
       static_cast<int>(std::lround(centre.y - side / 2.0)), side, side}
      .ForEachCell([&](Cell pixel) {
        if (!tiling_.hexagonal() || CellOfPixel(pixel.x, pixel.y) == cell)
          canvas_.Blend(pixel.x, pixel.y, colour, opacity);
      });
}

void LevelPainter::Fill(const Rect& rect, Colour colour, double opacity) {
  Intersection(rect, view_).ForEachCell([&](Cell cell) { Fill(cell, colour, opacity); });
}

void LevelPainter::Mark(Cell cell, Colour colour) {
  if (view_.Contains(cell)) canvas_.Marker(Centre(cell), MarkerDiameter(), colour);
}

void LevelPainter::MarkAgent(Cell cell, Colour colour) {
  if (view_.Contains(cell)) canvas_.Marker(AgentCentre(cell), MarkerDiameter(), colour);
}

void LevelPainter::OutlineAgent(Cell cell, Colour colour) {
  if (!view_.Contains(cell)) return;
  const Spot centre = AgentCentre(cell);
  const double thickness = std::max(stroke_ / 2, 1.5);
  if (footprint_.radius > 0) canvas_.Ring(centre, footprint_.radius * scale_, thickness, colour);
  if (footprint_.side == 1) return;
  const auto corner = [&](int number) {
    return Toward(centre, (number + 0.5) * std::numbers::pi / 2,
                  footprint_.side * scale_ / std::numbers::sqrt2);
  };
  for (int i = 0; i < 4; ++i) canvas_.Line(corner(i), corner(i + 1), thickness, colour);
}

void LevelPainter::Rule() {
  Rect{0, 0, canvas_.width(), canvas_.height()}.ForEachCell([&](Cell pixel) {
    const Cell cell = CellOfPixel(pixel.x, pixel.y);
    const auto borders = [&](Cell other) {
      return other != cell && (view_.Contains(cell) || view_.Contains(other));
    };
    if (borders(CellOfPixel(pixel.x - 1, pixel.y)) || borders(CellOfPixel(pixel.x, pixel.y - 1)))
      canvas_.Blend(pixel.x, pixel.y, {128, 128, 128}, tiling_.hexagonal() ? 0.4 : 0.2);
  });
}

void LevelPainter::PaintRange() {
  if (scene_.range.empty()) return;
  const double farthest = std::ranges::max(scene_.range, {}, &ReachedCell::cost).cost;
  for (const auto& [cell, cost] : scene_.range)
    Fill(cell, RangeColour(farthest > 0 ? cost / farthest : 0), 0.8);
}

// Every cell is tinted by its direction, and arrows stand as close as they can be told apart.
void LevelPainter::PaintFlow() {
  constexpr std::array<Colour, kDirectionCount> kTints = {{{255, 150, 140},
                                                           {255, 200, 120},
                                                           {225, 225, 110},
                                                           {150, 220, 140},
                                                           {120, 215, 215},
                                                           {135, 180, 255},
                                                           {190, 160, 255},
                                                           {245, 150, 220}}};
  const Rect region = Intersection(scene_.flow.region, view_);
  region.ForEachCell([&](Cell cell) {
    const uint8_t direction = scene_.flow.At(cell);
    if (direction == FlowField::kLink) Fill(cell, kLinkColour, 0.6);
    if (direction >= kDirectionCount) return;
    // By angle, since one way across hexagons has two numbers.
    const double eighths = tiling_.AngleOfStep(cell, direction).value_or(0) * 4 / std::numbers::pi;
    Fill(cell, kTints[std::lround(eighths + kDirectionCount) % kDirectionCount], 0.4);
  });
  const int spacing = (std::max(kArrowPixels, canvas_.width() / 60) + scale_ - 1) / scale_;
  const double length = spacing * scale_ * 0.6;
  const double thickness = std::max(length / 14, 1.2);
  region.ForEachCell([&](Cell cell) {
    const uint8_t direction = scene_.flow.At(cell);
    if (direction == FlowField::kGoal) MarkAgent(cell, kGoalColour);
    if (direction >= kDirectionCount || cell.x % spacing != spacing / 2 ||
        cell.y % spacing != spacing / 2) {
      return;
    }
    const double angle = AngleOfStep(cell, direction).value_or(0);
    const Spot tip = Toward(Centre(cell), angle, length / 2);
    canvas_.Line(Toward(tip, angle, -length), tip, thickness, kWallColour);
    canvas_.ArrowHead(tip, angle, length * 0.4, thickness, kWallColour);
  });
}

// A bar inside the cell, along the side or across the corner that it may not be left by.
void LevelPainter::PaintBarred() {
  if (scene_.map->barred.empty()) return;
  view_.ForEachCell([&](Cell cell) {
    const uint8_t barred = BarredAt(*scene_.map, cell);
    if (barred == 0) return;
    if (scale_ < kBarCellPixels) return Fill(cell, kBarredColour, 0.5);
    for (int direction = 0; direction < kDirectionCount; ++direction) {
      const std::optional<double> angle = AngleOfStep(cell, direction);
      if (((barred >> direction) & 1) == 0 || !angle) continue;
      const bool is_corner = !tiling_.hexagonal() && direction % 2 == 1;
      const Spot middle = Toward(Centre(cell), *angle, scale_ * (is_corner ? 0.54 : 0.43));
      const double half = scale_ * (is_corner ? 0.08 : tiling_.hexagonal() ? 0.22 : 0.32);
      const double along = *angle + std::numbers::pi / 2;
      canvas_.Line(Toward(middle, along, -half), Toward(middle, along, half), scale_ / 9.0,
                   kBarredColour);
    }
  });
}

void LevelPainter::PaintPath() {
  for (const std::vector<Cell>& walk : WalksOf(scene_)) {
    if (walk.front().level != view_.level) continue;
    std::vector<Spot> route(walk.size());
    std::ranges::transform(walk, route.begin(), [&](Cell cell) { return AgentCentre(cell); });
    canvas_.Route(route, stroke_);
  }
  if (scene_.path.empty()) {
    for (const Cell cell : scene_.starts) OutlineAgent(cell, kStartColour);
  } else {
    OutlineAgent(scene_.path.back(), kPathColour);
    OutlineAgent(scene_.path.front(), kStartColour);
  }
}

// A disc where the link can be entered and a ring where it cannot, with the level it joins.
void LevelPainter::MarkLinkEnd(Cell end, Cell other_end, bool is_entrance, Colour colour) {
  if (!view_.Contains(end)) return;
  const Spot centre = Centre(end);
  const double diameter = std::max(scale_ * 0.8, 5.0);
  canvas_.Line(centre, centre, diameter, colour);
  if (!is_entrance) canvas_.Line(centre, centre, diameter * 0.75, kWhite);
  if (other_end.level == end.level) return;
  const std::string level = absl::StrCat(other_end.level);
  const int dot = static_cast<int>(diameter / (4 * level.size() + 4));
  canvas_.Write(level, centre, dot, is_entrance ? kWhite : colour);
}

void LevelPainter::PaintLinks() {
  const formats::TerrainCosts costs = formats::CostsOf(scene_.map->movement);
  const auto colour_of = [&](const formats::Link& link) {
    return costs[link.terrain] ? kLinkColour : kClosedLinkColour;
  };
  for (const formats::Link& link : scene_.map->links) {
    if (scale_ >= kBarCellPixels && view_.Contains(link.start) && view_.Contains(link.end))
      canvas_.Dashes(Centre(link.start), Centre(link.end), stroke_ / 3, colour_of(link));
    if (!link.two_way) MarkLinkEnd(link.end, link.start, false, colour_of(link));
  }
  // Last, since one link often starts where another ends.
  for (const formats::Link& link : scene_.map->links) {
    MarkLinkEnd(link.start, link.end, true, colour_of(link));
    if (link.two_way) MarkLinkEnd(link.end, link.start, true, colour_of(link));
  }
}

}  // namespace pathfinder::picture
