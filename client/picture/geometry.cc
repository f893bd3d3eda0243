#include "client/picture/geometry.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pathfinder::picture {
namespace {

constexpr double kHexRowPitch = std::numbers::sqrt3 / 2;
constexpr double kHexCornerDistance = std::numbers::inv_sqrt3;

}  // namespace

Spot Toward(Spot from, double angle, double distance) {
  return {from.x + std::cos(angle) * distance, from.y + std::sin(angle) * distance};
}

Rect Intersection(const Rect& a, const Rect& b) {
  const int left = std::max(a.x, b.x);
  const int top = std::max(a.y, b.y);
  const int64_t right = std::min(int64_t{a.x} + a.width, int64_t{b.x} + b.width);
  const int64_t bottom = std::min(int64_t{a.y} + a.height, int64_t{b.y} + b.height);
  if (a.level != b.level || right <= left || bottom <= top) return {};
  return {left, top, static_cast<int>(right - left), static_cast<int>(bottom - top), a.level};
}

Rect Including(const Rect& rect, Cell cell) {
  if (rect.width == 0) return {cell.x, cell.y, 1, 1, cell.level};
  const int left = std::min(rect.x, cell.x);
  const int top = std::min(rect.y, cell.y);
  return {left, top, std::max(rect.x + rect.width, cell.x + 1) - left,
          std::max(rect.y + rect.height, cell.y + 1) - top, rect.level};
}

Rect Widened(const Rect& rect, int width, int height, const Rect& limit) {
  width = std::clamp(width, rect.width, limit.width);
  height = std::clamp(height, rect.height, limit.height);
  return {std::clamp(rect.x - (width - rect.width) / 2, limit.x, limit.x + limit.width - width),
          std::clamp(rect.y - (height - rect.height) / 2, limit.y, limit.y + limit.height - height),
          width, height, rect.level};
}

bool Tiling::IsShifted(Cell cell) const {
  const double along = AsRows(Centre(cell)).x;
  return along == std::floor(along);
}

Cell Tiling::CellAt(Spot spot, int level) const {
  const Cell cell = lattice_.CellAt(spot);
  return {cell.x, cell.y, level};
}

Spot Tiling::LeastCorner(const Rect& cells) const {
  const Spot first = AsRows(Spot{1.0 * cells.x, 1.0 * cells.y});
  return AsRows(hexagonal() ? Spot{first.x, first.y * kHexRowPitch} : first);
}

Spot Tiling::GreatestCorner(const Rect& cells) const {
  const Spot end = AsRows(Spot{1.0 * cells.x + cells.width, 1.0 * cells.y + cells.height});
  if (!hexagonal()) return end;
  return AsRows(Spot{end.x + 0.5, (end.y - 1) * kHexRowPitch + 2 * kHexCornerDistance});
}

std::optional<double> Tiling::AngleOfStep(Cell cell, int direction) const {
  if (hexagonal() && !lattice_.HasSide(cell.x, cell.y, direction)) return std::nullopt;
  const formats::Step step = formats::kSteps[direction];
  const Spot from = Centre(cell);
  const Spot to = Centre({cell.x + step.dx, cell.y + step.dy});
  return std::atan2(to.y - from.y, to.x - from.x);
}

std::vector<Cell> Tiling::Line(Cell from, Cell to) const {
  const Spot start = Centre(from);
  const Spot end = Centre(to);
  const Spot span = AsRows(Spot{std::abs(end.x - start.x), std::abs(end.y - start.y)});
  const double rows = hexagonal() ? span.y / kHexRowPitch : span.y;
  const int steps =
      static_cast<int>(std::lround(std::max(rows, hexagonal() ? span.x + rows / 2 : span.x)));
  std::vector<Cell> cells = {from};
  for (int step = 1; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    cells.push_back(
        CellAt({std::lerp(start.x, end.x, share), std::lerp(start.y, end.y, share)}, from.level));
  }
  return cells;
}

}  // namespace pathfinder::picture
