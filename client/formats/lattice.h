// Where the cells of a grid lie, and which are neighbours, for squares and hexagons.

#ifndef PATHFINDER_CLIENT_FORMATS_LATTICE_H_
#define PATHFINDER_CLIENT_FORMATS_LATTICE_H_

#include <array>

#include "client/formats/grid_map.h"

namespace pathfinder::formats {

struct Point {
  double x = 0;
  double y = 0;
};

struct Step {
  int dx = 0;
  int dy = 0;
};

// By direction, numbered as in the API. The odd ones are diagonal.
inline constexpr int kDirectionCount = 8;
inline constexpr std::array<Step, kDirectionCount> kSteps = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

constexpr int Opposite(int direction) { return (direction + 4) % kDirectionCount; }

// Cells without end, placed as the API's Frame describes.
struct Lattice {
  // Whether the cell shares a side with the one in that direction: four of a square's do, and six
  // of a hexagon's.
  bool HasSide(int x, int y, int direction) const;

  Point CentreOf(int x, int y) const;

  // A point absurdly far out gives a cell that is off any map.
  Place CellAt(Point point) const;

  // The same cells, renumbered so that the one at x,y is 0,0.
  Lattice From(int x, int y) const;

  double cell_size() const { return frame.cell_size == 0 ? 1 : frame.cell_size; }

  Frame frame = {};
  Layout layout = Layout::kUnspecified;
};

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_LATTICE_H_
