// The space of single steps between a grid's cells.

#ifndef PATHFINDER_SERVER_SEARCH_NEIGHBOURS_H_
#define PATHFINDER_SERVER_SEARCH_NEIGHBOURS_H_

#include <bit>
#include <span>

#include "server/search/a_star.h"
#include "server/search/cell_nodes.h"
#include "server/search/grid_view.h"
#include "server/search/jumps.h"
#include "server/search/moves.h"

namespace pathfinder {

class Neighbours {
 public:
  enum class Moves { kAll, kCanonicalIfUniform };

  // `near` is any cell of the map; searches around it are the fastest.
  Neighbours(GridView& view, Cell near, Way way = Way::kForward, Moves moves = Moves::kAll)
      : view_(view),
        slots_(view.grid().bounds(), near),
        allowed_(AllowedMoves(view.rules().diagonals())),
        canonical_(moves == Moves::kCanonicalIfUniform && CanJump(view)
                       ? &CanonicalMoves(view.rules().diagonals())
                       : nullptr),
        lengths_{view.rules().steps().straight, view.rules().steps().diagonal},
        uniform_(view.weights().uniform()),
        way_(way) {}

  size_t slots() const { return slots_.size(); }
  size_t SlotOf(Node node) const { return slots_.SlotOf(CellOf(node)); }

  // For a search with no heuristic whose visitor takes nodes in any order.
  SearchPlan FloodPlan() const {
    return {.bucket_width = 0.999 * view_.cheapest().straight, .order = OpenList::Order::kByBucket};
  }

  template <typename Relax>
  void ForEachSuccessor(Node node, Node parent, Relax relax) {
    const Cell cell = CellOf(node);
    const uint32_t around = view_.OpenIn(Box::Around(cell, 0)).Around(cell);
    uint32_t moves = allowed_[around];
    if (canonical_ != nullptr && parent != kNoNode) {
      moves = (*canonical_)[DirectionOf(cell - CellOf(parent))][around];
    }
    // A step is priced by the cell it enters, which going backward is this one.
    const bool priced_here = uniform_ || way_ == Way::kBackward;
    const double weight_here = uniform_ ? view_.weights().least : view_.WeightAt(cell);
    for (; moves != 0; moves &= moves - 1) {
      const int direction = std::countr_zero(moves);
      const Node next = node + NodeAt(kDirections[direction]);
      relax(next,
            lengths_[direction % 2] * (priced_here ? weight_here : view_.WeightAt(CellOf(next))));
    }
  }

 private:
  GridView& view_;
  const CellSlots slots_;
  const MoveTable& allowed_;
  const std::array<MoveTable, 9>* const canonical_;
  const std::array<double, 2> lengths_;
  const bool uniform_;
  const Way way_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_SEARCH_NEIGHBOURS_H_
