// What shapes do to the centres of cells, which means the same for squares and hexagons.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_CENTRES_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_CENTRES_H_

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "client/formats/lattice.h"
#include "client/formats/tiled/budget.h"
#include "client/formats/tiled/outline.h"

namespace pathfinder::formats::tiled {

// The cells of one map, in the units of the shapes that are laid on them.
class Centres {
 public:
  Centres(const Lattice& lattice, int width, int height, Budget& budget)
      : lattice_(lattice), width_(width), height_(height), budget_(budget) {}

  // Visits the cells whose centres the outline holds; failing any, the cell under its middle.
  absl::Status ForEachInside(const Outline& outline,
                             absl::FunctionRef<void(int x, int y)> visit) const;

  // Visits each side of a cell where the segment parts its centre from its neighbour's.
  absl::Status ForEachSideCut(Point a, Point b,
                              absl::FunctionRef<void(int x, int y, int direction)> visit) const;

 private:
  // The cells in and next to the box that two corners span, paid for at `work` each.
  absl::StatusOr<CellBox> Near(Point a, Point b, size_t work) const;

  Lattice lattice_;
  int width_;
  int height_;
  Budget& budget_;
};

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_CENTRES_H_
