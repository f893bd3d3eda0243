// Shapes, and the cells that they cover.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_OUTLINE_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_OUTLINE_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "client/formats/lattice.h"

namespace pathfinder::formats::tiled {

struct Outline {
  std::vector<Point> points;
  bool closed = true;  // A polygon, not a line.
};

// Cells from `left` and `top` up to, but not including, `right` and `bottom`.
struct CellBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

// A rectangle from (0,0) whose corners are quarters of an ellipse with the given radii.
Outline RoundedBox(Point size, Point radii);

// Turns `point` clockwise about (0,0), as seen with y downwards.
Point Turned(Point point, double degrees);

// Calls `cover(y, from_x, to_x)`, ends included, for the cells of `clip` that the outline, given
// in cells, reaches into. To touch a cell's edge is not enough. Runs may overlap.
void ForEachCoveredRun(const Outline& outline, const CellBox& clip,
                       absl::FunctionRef<void(int, int, int)> cover);

// Whether a segment, given in cells, runs along an edge between cells and so covers none.
bool RunsAlongEdge(Point a, Point b);

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_OUTLINE_H_
