// The cheapest route between two nodes, by climbing the forest from both. It needs no queue.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_CLIMB_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_CLIMB_H_

#include <vector>

#include "server/engine/graph/hierarchy/hierarchy.h"

namespace pathfinder {

// `hierarchy` is pruned. Returns the cost, or infinity. If there is a route, `nodes` gets its
// search nodes unless it is null.
double Climb(const Hierarchy& hierarchy, Rank start, Rank goal, std::vector<Node>* nodes,
             InterruptibleWork& work);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_CLIMB_H_
