// The cheapest route between two nodes, by climbing the forest from both. It needs no queue.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_CLIMB_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_CLIMB_H_

#include <span>
#include <vector>

#include "server/engine/graph/hierarchy/hierarchy.h"

namespace pathfinder {

struct ClimbedRoute {
  double cost = kInfinity;
  double cost_of_terminals = 0;  // A part of `cost`.
};

// From any start to any goal, which are few: each has a climb of its own. `hierarchy` is pruned. If
// there is a route, `nodes` gets its search nodes unless it is null.
ClimbedRoute Climb(const Hierarchy& hierarchy, std::span<const Terminal> starts,
                   std::span<const Terminal> goals, std::vector<Node>* nodes,
                   InterruptibleWork& work);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_CLIMB_H_
