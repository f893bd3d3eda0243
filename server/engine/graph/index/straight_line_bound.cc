#include "server/engine/graph/index/straight_line_bound.h"

#include <algorithm>

namespace pathfinder {

StraightLineBound::StraightLineBound(const EdgeCosts& costs, const PointIndex& positions) {
  for (uint32_t edge = 0; edge < costs.graph().edge_count(); ++edge)
    Include(edge, costs, positions);
}

StraightLineBound StraightLineBound::After(std::span<const EdgeChange> changes,
                                           const EdgeCosts& costs,
                                           const PointIndex& positions) const {
  if (std::ranges::count(changes, least_edge_, &EdgeChange::edge) > 0) return {costs, positions};
  StraightLineBound bound = *this;
  for (const EdgeChange& change : changes) bound.Include(change.edge, costs, positions);
  return bound;
}

void StraightLineBound::Include(uint32_t edge, const EdgeCosts& costs,
                                const PointIndex& positions) {
  const GraphData& graph = costs.graph().data();
  const double distance = StraightLine(positions[graph.tails[edge]], positions[graph.heads[edge]]);
  if (distance == 0 || costs.Of(edge) / distance >= least_) return;
  least_ = costs.Of(edge) / distance;
  least_edge_ = edge;
}

}  // namespace pathfinder
