// A hierarchy as a perfect heuristic for A* (Strasser and Zeitz, 2021): the cost from any node to
// the nearest of some goals, worked out when it is first asked for.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_POTENTIALS_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_POTENTIALS_H_

#include <span>
#include <vector>

#include "server/engine/graph/hierarchy/hierarchy.h"

namespace pathfinder {

// Borrows `hierarchy`, `work` and a part of its scratch.
class Potentials {
 public:
  // No two goals have one node.
  Potentials(const Hierarchy& hierarchy, std::span<const Terminal> goals, InterruptibleWork& work);

  // Infinity if it leads to no goal.
  double Of(Node node);

 private:
  NodeState& Writable(Rank rank) {
    states_.Touch(rank);
    return states_.data()[rank];
  }

  const Hierarchy& hierarchy_;
  InterruptibleWork& work_;

  // By rank. An open state has the cost of going only downward, and a closed one the potential.
  NodeStates& states_;
  Lineage lineage_;
  std::vector<double> by_depth_;  // The potentials of the lineage.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_POTENTIALS_H_
