// Cells, rectangles of them, and where they lie in the plane.

#ifndef PATHFINDER_CLIENT_PICTURE_GEOMETRY_H_
#define PATHFINDER_CLIENT_PICTURE_GEOMETRY_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "client/formats/grid_map.h"
#include "client/formats/lattice.h"

namespace pathfinder::picture {

using Cell = formats::Place;
using formats::kDirectionCount;

// On a canvas, pixel (0,0) has its centre at (0.5,0.5).
using Spot = formats::Point;

// `distance` away from `from`, at `angle` from the x axis toward the y axis.
Spot Toward(Spot from, double angle, double distance);

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  int level = 0;

  bool Contains(Cell cell) const {
    return cell.level == level && cell.x >= x && cell.y >= y && int64_t{cell.x} - x < width &&
           int64_t{cell.y} - y < height;
  }

  template <typename Visit>
  void ForEachCell(Visit visit) const {
    for (int row = y; row < y + height; ++row) {
      for (int column = x; column < x + width; ++column) visit(Cell{column, row, level});
    }
  }
};

Rect Intersection(const Rect& a, const Rect& b);

// The least rectangle that holds `rect`, which may be empty, and `cell`, which is on its level.
Rect Including(const Rect& rect, Cell cell);

// `rect`, which lies in `limit`, grown about its centre towards the given size as `limit` allows.
Rect Widened(const Rect& rect, int width, int height, const Rect& limit);

// What drawing needs of a lattice whose neighbouring centres are 1 apart.
class Tiling {
 public:
  explicit Tiling(formats::Layout layout) : lattice_{.layout = layout} {}

  bool hexagonal() const { return formats::IsHexagonal(lattice_.layout); }
  bool shifts_columns() const { return lattice_.layout >= formats::Layout::kHexOddColumns; }

  // Whether the cell's row, or column, lies half a cell further along.
  bool IsShifted(Cell cell) const;

  Spot Centre(Cell cell) const { return lattice_.CentreOf(cell.x, cell.y); }
  Cell CellAt(Spot spot, int level) const;

  // The corners of a box that holds all of `cells`.
  Spot LeastCorner(const Rect& cells) const;
  Spot GreatestCorner(const Rect& cells) const;

  // The angle of the step from `cell`, unless a hexagon has no neighbour that way.
  std::optional<double> AngleOfStep(Cell cell, int direction) const;

  // A chain of neighbours along the straight line between two cells of one level, with both.
  std::vector<Cell> Line(Cell from, Cell to) const;

 private:
  // Columns are rows with x and y swapped.
  Spot AsRows(Spot spot) const { return shifts_columns() ? Spot{spot.y, spot.x} : spot; }

  formats::Lattice lattice_;
};

}  // namespace pathfinder::picture

#endif  // PATHFINDER_CLIENT_PICTURE_GEOMETRY_H_
