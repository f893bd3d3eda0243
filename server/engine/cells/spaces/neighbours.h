// The space of steps between a grid's neighbouring cells, and of its links.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SPACES_NEIGHBOURS_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SPACES_NEIGHBOURS_H_

#include <bit>
#include <optional>
#include <span>
#include <vector>

#include "server/engine/cells/spaces/grid_view.h"
#include "server/engine/cells/spaces/moves.h"
#include "server/engine/cells/values/cell_nodes.h"
#include "server/engine/core/search/a_star.h"

namespace pathfinder {

class Neighbours {
 public:
  enum class Moves {
    kAll,
    kCanonical,  // Fewer where the ground is uniform. Every cell is still reached at its least
                 // cost.
  };

  // `near` is any cell of the map; searches around it are the fastest.
  Neighbours(GridView& view, Cell near, Way way, Moves moves)
      : view_(view),
        links_(view.grid().links()),
        slots_(view.grid().bounds(), near),
        allowed_(AllowedMoves(view.rules().diagonals())),
        canonical_(moves == Moves::kCanonical && HasCanonicalMoves(view.rules())
                       ? &CanonicalMoves(view.rules().diagonals())
                       : nullptr),
        lengths_{view.rules().steps().straight, view.rules().steps().diagonal},
        uniform_(view.weights().uniform()),
        way_(way),
        plain_(view.is_plain()),
        has_extras_(view.grid().barred() != nullptr || view.penalties() != nullptr) {}

  // Lets a search pass over cells outside `goals` whose only canonical move is straight on.
  void StrideExceptIn(const Box& goals) {
    goals_ = goals;
    strides_ = canonical_ != nullptr;
  }

  void KeepOffLinks() { takes_links_ = false; }

  // Adds to each step a trace of its length, too little to outweigh any difference in cost. Returns
  // what it adds. For rules that have tied steps.
  Metric PreferShorterLines();

  size_t slots() const { return slots_.size(); }
  size_t SlotOf(Node node) const { return slots_.SlotOf(CellOf(node)); }

  // For a search with no heuristic whose visitor takes nodes in any order.
  SearchPlan FloodPlan() const {
    const double step = view_.cheapest().straight;
    if (takes_links_) return {.bucket_width = step / 8};  // A link may cost nothing.
    return {.bucket_width = 0.999 * step, .order = OpenList::Order::kByBucket};
  }

  // The link by which the last search came from `parent` to `node`, if it took one.
  std::optional<uint32_t> LinkBetween(Node parent, Node node) const {
    return takes_links_ ? FindLinkBetween(parent, node) : std::nullopt;
  }

  template <typename Relax>
  void ForEachSuccessor(Node node, Node parent, Relax relax) {
    const Cell cell = CellOf(node);
    uint32_t around = Around(cell);
    if (!plain_) {
      around &= view_.grid().tiling().NeighbourhoodOf(cell);
      if (IsIrregular(cell)) {
        for (const Step& step : ListSteps(cell, around)) relax(step.node, step.cost);
        return;
      }
    }
    if (uniform_) return TakeUniformMoves(cell, parent, around, view_.weights().least, relax);
    const Patch patch = view_.grid().terrain().PatchAt(cell);
    const Rules& rules = view_.rules();
    if (patch.is_uniform()) {
      return TakeUniformMoves(cell, parent, around, rules.WeightOf(patch.At({})), relax);
    }
    for (uint32_t moves = allowed_[around]; moves != 0; moves &= moves - 1) {
      const int direction = std::countr_zero(moves);
      const Cell step = kDirections[direction];
      // A step is priced by the cell it enters, which going backward is this one.
      const uint8_t terrain = patch.At(way_ == Way::kForward ? step : Cell());
      relax(node + NodeAt(step), lengths_[direction % 2] * rules.WeightOf(terrain));
    }
  }

 private:
  // Strides end on every so many rows and columns, where the dearer of two that meet is dropped.
  static constexpr int32_t kStride = 4;

  // Whether more than walls and terrain bears on the steps around `cell`.
  bool IsIrregular(Cell cell) const {
    return links_.MayTouch(NodeAt(cell)) || (has_extras_ && HasExtrasAround(cell));
  }
  bool HasExtrasAround(Cell cell) const;
  std::span<const Step> ListSteps(Cell cell, uint32_t around);
  double CostOf(const Links::Arc& arc) const;
  std::optional<uint32_t> FindLinkBetween(Node parent, Node node) const;

  uint32_t Around(Cell cell) const { return view_.OpenIn(Box::Around(cell, 0)).Around(cell); }

  template <typename Relax>
  void TakeUniformMoves(Cell cell, Node parent, uint32_t around, double weight, Relax relax) {
    uint32_t moves = allowed_[around];
    if (canonical_ != nullptr && parent != kNoNode) {
      moves = (*canonical_)[DirectionOf(StepToward(CellOf(parent), cell))][around];
    }
    for (; moves != 0; moves &= moves - 1) {
      const int direction = std::countr_zero(moves);
      const int32_t steps = strides_ ? Stride(cell, direction) : 1;
      relax(NodeAt(cell + kDirections[direction] * steps),
            lengths_[direction % 2] * weight * steps);
    }
  }

  int32_t Stride(Cell from, int direction) const {
    const Cell step = kDirections[direction];
    for (int32_t steps = 1;; ++steps) {
      const Cell cell = from + step * steps;
      if ((step.x != 0 ? cell.x : cell.y) % kStride == 0 || goals_.Contains(cell) ||
          (*canonical_)[direction][Around(cell)] != 1 << direction ||
          !(uniform_ || view_.grid().terrain().PatchAt(cell).is_uniform()) ||
          (!plain_ && IsIrregular(cell))) {
        return steps;
      }
    }
  }

  GridView& view_;
  const Links& links_;
  const CellSlots slots_;
  const MoveTable& allowed_;
  const std::array<MoveTable, 9>* const canonical_;
  const std::array<double, 2> lengths_;
  const bool uniform_;
  const Way way_;
  bool plain_;
  bool has_extras_;  // Barred steps, penalties or a trace of length.
  bool takes_links_ = !links_.empty();
  bool strides_ = false;
  Box goals_;
  Metric trace_of_length_;
  std::vector<Step> steps_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SPACES_NEIGHBOURS_H_
