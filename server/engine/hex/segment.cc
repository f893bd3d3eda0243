#include "server/engine/hex/segment.h"

#include <algorithm>
#include <cmath>

namespace pathfinder::hexagons {
namespace {

// Walks the cells that a segment crosses when it is moved a hair to one side.
class SideWalk {
 public:
  // `side` is 1 or -1.
  SideWalk(Axial from, Axial to, int side) : from_(from), along_(to - from), side_(side) {
    FindExit();
  }

  bool at_end() const { return gone_ == along_; }
  Axial cell() const { return from_ + gone_; }

  // From 0 to 1: when the segment meets the edge by which it leaves this cell.
  double leaving_time() const {
    return at_end() ? 1
                    : static_cast<double>(TwiceDot(gone_, exit_) + 1) /
                          static_cast<double>(TwiceDot(along_, exit_));
  }

  void Advance() {
    gone_ = gone_ + exit_;
    FindExit();
  }

 private:
  // The edge whose two vertices lie on either side of the line, in the order of travel.
  void FindExit() {
    const auto is_left = [&](size_t vertex) {
      return 2 * Cross(along_, gone_ * 3 + kSteps[vertex % 6] + kSteps[(vertex + 1) % 6]) + side_ >
             0;
    };
    for (size_t edge = 0; edge < 6; ++edge) {
      if (!is_left(edge + 5) && is_left(edge)) exit_ = kSteps[edge];
    }
  }

  const Axial from_;
  const Axial along_;
  const int side_;
  Axial gone_;
  Axial exit_;
};

}  // namespace

std::optional<Cell> FirstWallOn(const Lattice& lattice, GridView& view, Cell from, Cell to,
                                Tiling::LastCell last) {
  if (!view.IsOpen(from)) return from;
  std::optional<Cell> first;
  double first_time = kInfinity;
  for (const int side : {1, -1}) {
    Cell before = from;
    for (SideWalk walk(lattice.ToAxial(from), lattice.ToAxial(to), side);
         !walk.at_end() && view.work().Spend();) {
      const double time = walk.leaving_time();
      if (time >= first_time) break;
      walk.Advance();
      const Cell cell = lattice.ToCell(walk.cell());
      // The ragged edge of the map is no wall to a segment that only grazes it.
      const bool is_off = !view.grid().levels().Contains(cell);
      const bool was_off = !view.grid().levels().Contains(before);
      const bool is_barred =
          !is_off && !was_off && (view.BarredAt(before) >> DirectionOf(cell - before) & 1) != 0;
      if (is_barred || (!is_off && !view.IsOpen(cell) &&
                        (cell != to || last == Tiling::LastCell::kMustBeOpen))) {
        first = cell;
        first_time = time;
      }
      before = cell;
    }
  }
  return first;
}

double PriceOf(const Lattice& lattice, const GridView& view, Cell from, Cell to) {
  const Axial along = lattice.ToAxial(to) - lattice.ToAxial(from);
  const double length = std::sqrt(static_cast<double>(TwiceDot(along, along)) / 2);
  double dearest = 0;
  for (const int side : {1, -1}) {
    double price = 0;
    double entered = 0;

    for (SideWalk walk(lattice.ToAxial(from), lattice.ToAxial(to), side);; walk.Advance()) {
      const Cell cell = lattice.ToCell(walk.cell());
      if (view.grid().levels().Contains(cell)) {
        price += view.rules().steps().straight * length * view.WeightAt(cell) *
                 (walk.leaving_time() - entered);
        if (cell != from) price += view.PenaltyAt(cell);
      }
      entered = walk.leaving_time();
      if (walk.at_end()) break;
    }
    dearest = std::max(dearest, price);
  }
  return dearest;
}

}  // namespace pathfinder::hexagons
