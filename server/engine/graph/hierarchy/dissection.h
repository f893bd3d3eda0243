// Orders a graph's nodes by importance: a separator first, and then each part that it leaves.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_DISSECTION_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_DISSECTION_H_

#include <cstdint>
#include <vector>

#include "server/engine/graph/hierarchy/budget.h"
#include "server/engine/graph/hierarchy/separator.h"

namespace pathfinder {

// Every node, the most important first. Empty if `work` is interrupted, or as soon as the
// separators are too large for `budget`.
std::vector<int32_t> Dissect(Adjacency graph, const HierarchyBudget& budget,
                             InterruptibleWork& work);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_DISSECTION_H_
