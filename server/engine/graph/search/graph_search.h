// Finds a cheapest route on a graph by the fastest exact method at hand.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_GRAPH_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_GRAPH_SEARCH_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "server/engine/core/questions/path.h"
#include "server/engine/graph/search/graph_query.h"

namespace pathfinder {

struct GraphSearch {
  Terminals starts;  // At least one, all in one region.
  Terminals goals;   // Of equals, the lowest index wins.
  double max_cost = kInfinity;
  bool plain = false;           // Plain A*, whose route does not depend on the graph's tables.
  uint64_t max_expansions = 0;  // 0 for no limit.
  bool with_nodes = false;
};

// The answer's path has only a cost and, if asked for, nodes.
PathAnswer SearchGraph(GraphQuery& query, GraphSearch&& search);

absl::InlinedVector<Step, 4> AsSeeds(std::span<const Terminal> starts);

// Calls `visit` with each search node that `start` can reach within `max_cost`.
void ForEachInReach(GraphQuery& query, const Spot& start, double max_cost,
                    absl::FunctionRef<void(Node)> visit);

// The nodes that those stand for, in rising order.
std::vector<NodeId> NodesInReach(GraphQuery& query, const Spot& start, double max_cost = kInfinity);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_GRAPH_SEARCH_H_
