#include "client/formats/lattice.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pathfinder::formats {
namespace {

// For hexagons in shifted rows, in cells.
constexpr double kRowPitch = std::numbers::sqrt3 / 2;
constexpr double kFirstRowCentre = std::numbers::inv_sqrt3;

bool ShiftsColumns(Layout layout) {
  return layout == Layout::kHexOddColumns || layout == Layout::kHexEvenColumns;
}

// `line` is a row or a column, whichever the layout shifts.
bool IsShifted(Layout layout, int line) {
  return (line % 2 != 0) == (layout == Layout::kHexOddRows || layout == Layout::kHexOddColumns);
}

Layout WithOtherParity(Layout layout) {
  if (ShiftsColumns(layout)) {
    return layout == Layout::kHexOddColumns ? Layout::kHexEvenColumns : Layout::kHexOddColumns;
  }
  return layout == Layout::kHexOddRows ? Layout::kHexEvenRows : Layout::kHexOddRows;
}

Point Transposed(Point point) { return {point.y, point.x}; }

Point Rotated(Point point, double radians) {
  if (radians == 0) return point;
  return {point.x * std::cos(radians) - point.y * std::sin(radians),
          point.x * std::sin(radians) + point.y * std::cos(radians)};
}

int FloorToCell(double value) {
  constexpr double kFarthest = 1 << 29;  // Sums of coordinates must not overflow.
  return static_cast<int>(std::floor(std::fmin(std::fmax(value, -kFarthest), kFarthest)));
}

// These two take the shifted lines for rows.
Point HexagonCentre(Layout layout, int x, int y) {
  return {x + (IsShifted(layout, y) ? 1 : 0.5), y * kRowPitch + kFirstRowCentre};
}

Place NearestHexagon(Layout layout, Point point) {
  const auto in_row = [&](int y) {
    return Place{FloorToCell(point.x - (IsShifted(layout, y) ? 0.5 : 0)), y};
  };
  const int upper = FloorToCell((point.y - kFirstRowCentre) / kRowPitch);
  return std::ranges::min(in_row(upper), in_row(upper + 1), {}, [&](const Place& cell) {
    const Point centre = HexagonCentre(layout, cell.x, cell.y);
    return std::hypot(centre.x - point.x, centre.y - point.y);
  });
}

// The world's length of one cell along each of the grid's axes.
Point ScaleOf(const Lattice& lattice) {
  const double stretch = lattice.frame.y_scale == 0 ? 1 : lattice.frame.y_scale;
  return {lattice.cell_size(), lattice.cell_size() * stretch};
}

Point InWorld(const Lattice& lattice, Point cells) {
  const Point scale = ScaleOf(lattice);
  const Point offset = Rotated({cells.x * scale.x, cells.y * scale.y}, lattice.frame.yaw);
  return {lattice.frame.origin_x + offset.x, lattice.frame.origin_y + offset.y};
}

}  // namespace

bool Lattice::HasSide(int x, int y, int direction) const {
  if (direction % 2 == 0) return true;
  if (!IsHexagonal(layout)) return false;
  const Step step = kSteps[direction];
  return ShiftsColumns(layout) ? (step.dy > 0) == IsShifted(layout, x)
                               : (step.dx > 0) == IsShifted(layout, y);
}

Point Lattice::CentreOf(int x, int y) const {
  if (!IsHexagonal(layout)) return InWorld(*this, {x + 0.5, y + 0.5});
  return InWorld(*this, ShiftsColumns(layout) ? Transposed(HexagonCentre(layout, y, x))
                                              : HexagonCentre(layout, x, y));
}

Place Lattice::CellAt(Point point) const {
  const Point scale = ScaleOf(*this);
  const Point offset = Rotated({point.x - frame.origin_x, point.y - frame.origin_y}, -frame.yaw);
  const Point cells = {offset.x / scale.x, offset.y / scale.y};
  if (!IsHexagonal(layout)) return {FloorToCell(cells.x), FloorToCell(cells.y)};
  if (!ShiftsColumns(layout)) return NearestHexagon(layout, cells);
  const Place transposed = NearestHexagon(layout, Transposed(cells));
  return {transposed.y, transposed.x};
}

Lattice Lattice::From(int x, int y) const {
  Lattice moved = *this;
  Point corner = {static_cast<double>(x), static_cast<double>(y)};
  if (IsHexagonal(layout)) {
    (ShiftsColumns(layout) ? corner.x : corner.y) *= kRowPitch;
    if ((ShiftsColumns(layout) ? x : y) % 2 != 0) moved.layout = WithOtherParity(layout);
  }
  const Point origin = InWorld(*this, corner);
  moved.frame.origin_x = origin.x;
  moved.frame.origin_y = origin.y;
  return moved;
}

}  // namespace pathfinder::formats
