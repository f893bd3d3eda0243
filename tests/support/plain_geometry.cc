#include "tests/support/plain_geometry.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pathfinder::test {
namespace {

bool HasShiftedColumns(const PlainGrid& grid) {
  return grid.hexagons == Stagger::kOddColumns || grid.hexagons == Stagger::kEvenColumns;
}

// A cell is all that lies within 1/2 of its centre, either way along each of these.
std::vector<Point> EdgeNormals(const PlainGrid& grid) {
  constexpr double kSine = std::numbers::sqrt3 / 2;
  if (!grid.hexagons) return {{1, 0}, {0, 1}};
  if (HasShiftedColumns(grid)) return {{0, 1}, {kSine, 0.5}, {kSine, -0.5}};
  return {{1, 0}, {0.5, kSine}, {-0.5, kSine}};
}

std::vector<Crossing> CrossingsBeside(const PlainGrid& grid, Cell from, Cell to, double aside) {
  const std::vector<Point> normals = EdgeNormals(grid);
  const Point a = CentreOf(grid, from);
  const Point b = CentreOf(grid, to);
  const Point along = {b.x - a.x, b.y - a.y};
  const Point start = {a.x - aside * along.y, a.y + aside * along.x};
  std::vector<Crossing> crossings;
  for (int y = std::min(from.y, to.y) - 1; y <= std::max(from.y, to.y) + 1; ++y) {
    for (int x = std::min(from.x, to.x) - 1; x <= std::max(from.x, to.x) + 1; ++x) {
      const Point centre = CentreOf(grid, {x, y});
      Crossing crossing = {{x, y}, 0, 1};
      for (const Point normal : normals) {
        const double offset = (start.x - centre.x) * normal.x + (start.y - centre.y) * normal.y;
        const double speed = along.x * normal.x + along.y * normal.y;
        if (std::abs(speed) < 1e-9) {
          if (std::abs(offset) > 0.5) crossing.leaves = 0;
          continue;
        }
        const double one = (-0.5 - offset) / speed;
        const double other = (0.5 - offset) / speed;
        crossing.enters = std::max(crossing.enters, std::min(one, other));
        crossing.leaves = std::min(crossing.leaves, std::max(one, other));
      }
      if (crossing.leaves > crossing.enters + 1e-12) crossings.push_back(crossing);
    }
  }
  std::ranges::sort(crossings, {}, &Crossing::enters);
  return crossings;
}

}  // namespace

Point CentreOf(const PlainGrid& grid, Cell cell) {
  if (!grid.hexagons) return {cell.x + 0.5, cell.y + 0.5};
  const bool by_columns = HasShiftedColumns(grid);
  const bool odd_ones = grid.hexagons == Stagger::kOddRows || grid.hexagons == Stagger::kOddColumns;
  if (by_columns) std::swap(cell.x, cell.y);
  Point centre = {cell.x + ((cell.y % 2 != 0) == odd_ones ? 1 : 0.5),
                  cell.y * std::numbers::sqrt3 / 2 + 1 / std::numbers::sqrt3};
  if (by_columns) std::swap(centre.x, centre.y);
  return centre;
}

double DistanceBetween(const PlainGrid& grid, Site a, Site b) {
  if (a.level != b.level) return kInfinity;
  const Point one = CentreOf(grid, a.cell);
  const Point other = CentreOf(grid, b.cell);
  const Point apart = {one.x - other.x, one.y - other.y};
  // In either lattice, the square of a distance is a whole number.
  return std::sqrt(std::round(apart.x * apart.x + apart.y * apart.y));
}

bool AreNeighbours(const PlainGrid& grid, Site a, Site b) {
  if (grid.hexagons) return DistanceBetween(grid, a, b) == 1;
  return a.level == b.level &&
         std::max(std::abs(a.cell.x - b.cell.x), std::abs(a.cell.y - b.cell.y)) == 1;
}

std::optional<Site> NextInLine(const PlainGrid& grid, Site from, Site to) {
  for (const Cell step : kCompass) {
    const Site next = from + step;
    const double detour = DistanceBetween(grid, from, next) + DistanceBetween(grid, next, to) -
                          DistanceBetween(grid, from, to);
    if (AreNeighbours(grid, from, next) && detour < 1e-10) return next;
  }
  return std::nullopt;
}

std::vector<std::vector<Crossing>> CrossingsOf(const PlainGrid& grid, Cell from, Cell to) {
  if (!grid.hexagons) return {CrossingsBeside(grid, from, to, 0)};
  return {CrossingsBeside(grid, from, to, 1e-10), CrossingsBeside(grid, from, to, -1e-10)};
}

}  // namespace pathfinder::test
