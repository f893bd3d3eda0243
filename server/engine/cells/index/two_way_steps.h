// A weighted grid repriced so that each step costs the same both ways.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_INDEX_TWO_WAY_STEPS_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_INDEX_TWO_WAY_STEPS_H_

#include <algorithm>
#include <cmath>

#include "server/engine/cells/spaces/neighbours.h"

namespace pathfinder {

// A landmark's distances here bound costs both toward and away from it, which doubles their worth.
//
// Take from each step's cost half a straight step times the rise in weight. Along a path these
// cancel, but for a term of its two ends, which GridEstimate gives back. What is left is the same
// both ways, except on a diagonal step between two weights; that gets the cheaper of its two costs.
class TwoWaySteps {
 public:
  // Whether the bounds gain more than they lose on such diagonals.
  static bool Suit(GridView& view);

  // Borrows `view`.
  TwoWaySteps(GridView& view, Neighbours::Moves moves)
      : view_(view), neighbours_(view, {0, 0}, Way::kForward, moves) {}

  size_t slots() const { return neighbours_.slots(); }
  size_t SlotOf(Node node) const { return neighbours_.SlotOf(node); }
  SearchPlan FloodPlan() const { return neighbours_.FloodPlan(); }

  // `a` and `b` are open neighbours.
  static double CostBetween(const GridView& view, Cell a, Cell b) {
    const Metric& steps = view.rules().steps();
    const double here = view.WeightAt(a);
    const double there = view.WeightAt(b);
    return steps.Between(a, b) * std::min(here, there) +
           steps.straight / 2 * std::abs(here - there);
  }

  template <typename Relax>
  void ForEachSuccessor(Node node, Node parent, Relax relax) {
    neighbours_.ForEachSuccessor(node, parent, [&](Node next, double /*cost*/) {
      relax(next, CostBetween(view_, CellOf(node), CellOf(next)));
    });
  }

 private:
  GridView& view_;
  Neighbours neighbours_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_INDEX_TWO_WAY_STEPS_H_
