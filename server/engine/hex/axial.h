// Hexagons by two axes 60 degrees apart, along which each direction is one fixed step.

#ifndef PATHFINDER_SERVER_ENGINE_HEX_AXIAL_H_
#define PATHFINDER_SERVER_ENGINE_HEX_AXIAL_H_

#include <array>
#include <cstdint>
#include <cstdlib>

#include "server/engine/core/geometry.h"
#include "server/engine/hex/hex_tiling.h"

namespace pathfinder::hexagons {

struct Axial {
  int64_t q = 0;  // Along a staggered row or column.
  int64_t r = 0;  // The number of that row or column.

  friend bool operator==(Axial, Axial) = default;
  friend Axial operator+(Axial a, Axial b) { return {a.q + b.q, a.r + b.r}; }
  friend Axial operator-(Axial a, Axial b) { return {a.q - b.q, a.r - b.r}; }
  friend Axial operator*(Axial a, int64_t times) { return {a.q * times, a.r * times}; }
};

// In order round a hexagon, the way that Cross counts as positive.
inline constexpr std::array<Axial, 6> kSteps = {
    {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

inline int64_t TwiceDot(Axial a, Axial b) {
  return 2 * (a.q * b.q + a.r * b.r) + a.q * b.r + a.r * b.q;
}
inline int64_t Cross(Axial a, Axial b) { return a.q * b.r - a.r * b.q; }
inline int64_t StepsIn(Axial a) {
  return (std::abs(a.q) + std::abs(a.r) + std::abs(a.q + a.r)) / 2;
}

// Converts between a stagger's cells and axial coordinates.
class Lattice {
 public:
  explicit Lattice(Stagger stagger)
      : by_columns_(stagger >= Stagger::kOddColumns),
        even_shifted_(stagger == Stagger::kEvenRows || stagger == Stagger::kEvenColumns) {}

  bool by_columns() const { return by_columns_; }

  // Columns are rows with x and y swapped. Each of these is its own inverse.
  Cell InRows(Cell cell) const { return by_columns_ ? Cell{cell.y, cell.x} : cell; }
  Point InRows(Point point) const { return by_columns_ ? Point{point.y, point.x} : point; }

  // 1 if the row lies half a cell further along, else 0.
  int32_t ShiftOf(int64_t row) const { return static_cast<int32_t>((row + even_shifted_) & 1); }

  Axial ToAxial(Cell cell) const {
    cell = InRows(cell);
    return {cell.x - ((cell.y + even_shifted_) >> 1), cell.y};
  }
  Cell ToCell(Axial at) const {
    return InRows(Cell{static_cast<int32_t>(at.q + ((at.r + even_shifted_) >> 1)),
                       static_cast<int32_t>(at.r)});
  }

 private:
  bool by_columns_;
  int32_t even_shifted_;
};

}  // namespace pathfinder::hexagons

#endif  // PATHFINDER_SERVER_ENGINE_HEX_AXIAL_H_
