#include "server/engine/cells/spaces/neighbours.h"

#include <cmath>

namespace pathfinder {

Metric Neighbours::PreferShorterLines() {
  // 99/70 is the square root of 2, and a power of two keeps sums exact.
  trace_of_length_ = Metric{70, 99}.Times(std::exp2(std::ilogb(view_.cheapest().straight) - 30));
  plain_ = false;
  has_extras_ = true;
  return trace_of_length_;
}

std::optional<uint32_t> Neighbours::FindLinkBetween(Node parent, Node node) const {
  if (!links_.MayTouch(parent) || !links_.MayTouch(node)) return std::nullopt;
  const NodeStates& states = view_.work().scratch().states;
  for (const Links::Arc& arc : links_.At(parent, way_)) {
    if (arc.there == node &&
        states[SlotOf(parent)].cost + CostOf(arc) == states[SlotOf(node)].cost) {
      return links_.all()[arc.link].id;
    }
  }
  return std::nullopt;
}

[[gnu::noinline]] bool Neighbours::HasExtrasAround(Cell cell) const {
  const Grid& grid = view_.grid();
  if (trace_of_length_.straight != 0) return true;
  if (const TiledBytes* barred = grid.barred()) {
    if (!view_.rules().footprint().is_one_cell() || barred->PatchAt(cell).rows != Patch{}.rows)
      return true;
  }
  return view_.penalties() != nullptr && view_.penalties()->AnyAround(cell);
}

[[gnu::noinline]] std::span<const Step> Neighbours::ListSteps(Cell cell, uint32_t around) {
  const bool forward = way_ == Way::kForward;
  const std::array<double, 2> traces = {trace_of_length_.straight, trace_of_length_.diagonal};
  steps_.clear();
  uint32_t moves = allowed_[around];
  if (forward) moves &= ~view_.BarredAt(cell);
  for (; moves != 0; moves &= moves - 1) {
    const int direction = std::countr_zero(moves);
    const Cell other = cell + kDirections[direction];
    if (!forward && (view_.BarredAt(other) >> (direction ^ 4) & 1) != 0) continue;
    const Cell entered = forward ? other : cell;
    const double weight = uniform_ ? view_.weights().least : view_.WeightAt(entered);
    steps_.push_back({NodeAt(other), lengths_[direction % 2] * weight + view_.PenaltyAt(entered) +
                                         traces[direction % 2]});
  }
  if (!takes_links_ || !links_.MayTouch(NodeAt(cell))) return steps_;
  for (const Links::Arc& arc : links_.At(NodeAt(cell), way_)) {
    view_.work().Spend();
    if (const double cost = CostOf(arc); cost != kInfinity) steps_.push_back({arc.there, cost});
  }
  return steps_;
}

double Neighbours::CostOf(const Links::Arc& arc) const {
  if (!view_.IsOpen(CellOf(arc.there))) return kInfinity;
  return view_.LinkCost(links_.all()[arc.link],
                        CellOf(way_ == Way::kForward ? arc.there : arc.here));
}

}  // namespace pathfinder
