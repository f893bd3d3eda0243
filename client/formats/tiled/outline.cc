#include "client/formats/tiled/outline.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pathfinder::formats::tiled {
namespace {

// How far into a cell a shape must reach, in cells. Shapes drawn by hand overshoot a little.
constexpr double kLeastReach = 1.0 / 32;

int ClampToInt(double value, int low, int high) {
  return value > low ? static_cast<int>(std::min<double>(value, high)) : low;  // NaN gives `low`.
}

double XAt(Point a, Point b, double y) { return a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y); }

}  // namespace

Outline RoundedBox(Point size, Point radii) {
  const int steps = radii.x > 0 && radii.y > 0 ? 12 : 0;
  Outline outline;
  for (int corner = 0; corner < 4; ++corner) {
    const Point centre = {corner == 0 || corner == 3 ? size.x - radii.x : radii.x,
                          corner < 2 ? size.y - radii.y : radii.y};
    for (int step = 0; step <= steps; ++step) {
      const Point unit = Turned({1, 0}, 90.0 * corner + 90.0 * step / std::max(steps, 1));
      outline.points.push_back({centre.x + radii.x * unit.x, centre.y + radii.y * unit.y});
    }
  }
  return outline;
}

Point Turned(Point point, double degrees) {
  const double cos = std::cos(degrees * std::numbers::pi / 180);
  const double sin = std::sin(degrees * std::numbers::pi / 180);
  return {point.x * cos - point.y * sin, point.x * sin + point.y * cos};
}

void ForEachCoveredRun(const Outline& outline, const CellBox& clip,
                       absl::FunctionRef<void(int, int, int)> cover) {
  const std::vector<Point>& points = outline.points;
  if (points.empty() || clip.top >= clip.bottom || clip.left >= clip.right) return;
  const auto [highest, lowest] = std::ranges::minmax(points, {}, &Point::y);
  const int end_row = ClampToInt(std::ceil(lowest.y), clip.top, clip.bottom);
  std::vector<double> crossings;
  for (int y = ClampToInt(std::floor(highest.y), clip.top, clip.bottom); y < end_row; ++y) {
    const auto cover_between = [&](double from, double to) {
      const int first = ClampToInt(std::floor(from + kLeastReach), clip.left, clip.right);
      const int end = ClampToInt(std::ceil(to - kLeastReach), clip.left, clip.right);
      if (first < end) cover(y, first, end - 1);
    };
    // A cell is covered if an edge enters it, or else if its middle line lies inside.
    const double top = y + kLeastReach;
    const double middle = y + 0.5;
    const double bottom = y + 1 - kLeastReach;
    crossings.clear();
    for (size_t i = outline.closed ? 0 : 1; i < points.size(); ++i) {
      Point a = points[(i + points.size() - 1) % points.size()];
      Point b = points[i];
      if (a.y > b.y) std::swap(a, b);
      if (b.y < top || a.y > bottom) continue;
      const double enters = a.y < top ? XAt(a, b, top) : a.x;
      const double leaves = b.y > bottom ? XAt(a, b, bottom) : b.x;
      cover_between(std::min(enters, leaves), std::max(enters, leaves));
      if (outline.closed && a.y <= middle && middle < b.y) crossings.push_back(XAt(a, b, middle));
    }
    std::erase_if(crossings, [](double x) { return std::isnan(x); });
    std::ranges::sort(crossings);
    for (size_t i = 1; i < crossings.size(); i += 2) cover_between(crossings[i - 1], crossings[i]);
  }
}

bool RunsAlongEdge(Point a, Point b) {
  const auto on_one_edge = [](double from, double to) {
    const double edge = std::round(from);
    return std::max(std::abs(from - edge), std::abs(to - edge)) <= kLeastReach;
  };
  return on_one_edge(a.x, b.x) || on_one_edge(a.y, b.y);
}

}  // namespace pathfinder::formats::tiled
