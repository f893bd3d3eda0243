// What makes a straight line a lower bound on a graph, whatever the unit of its costs.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_STRAIGHT_LINE_BOUND_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_STRAIGHT_LINE_BOUND_H_

#include <span>

#include "server/engine/core/search/point_index.h"
#include "server/engine/graph/edge_costs.h"

namespace pathfinder {

// It depends on the costs alone, and not on the edits that led to them, so that every server's
// plain A* takes the same steps.
class StraightLineBound {
 public:
  StraightLineBound() = default;
  StraightLineBound(const EdgeCosts& costs, const PointIndex& positions);

  // `costs` has the `changes` already.
  StraightLineBound After(std::span<const EdgeChange> changes, const EdgeCosts& costs,
                          const PointIndex& positions) const;

  // No edge costs less than this times the straight line between its ends.
  double cost_per_distance() const { return least_ == kInfinity ? 0 : least_ * (1 - 1e-9); }

 private:
  void Include(uint32_t edge, const EdgeCosts& costs, const PointIndex& positions);

  double least_ = kInfinity;
  uint32_t least_edge_ = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_STRAIGHT_LINE_BOUND_H_
