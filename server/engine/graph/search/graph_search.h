// Finds a cheapest route on a graph by the fastest exact method at hand.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_GRAPH_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_GRAPH_SEARCH_H_

#include <compare>
#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "server/engine/core/questions/path.h"
#include "server/engine/graph/search/graph_query.h"

namespace pathfinder {

struct NodeGoal {
  NodeId node;
  uint32_t index;  // In the request.

  friend auto operator<=>(const NodeGoal&, const NodeGoal&) = default;
};

struct GraphSearch {
  NodeId start = 0;
  absl::InlinedVector<NodeGoal, 4> goals;
  double max_cost = kInfinity;
  bool plain = false;           // Plain A*, whose route does not depend on the graph's tables.
  uint64_t max_expansions = 0;  // 0 for no limit.
  bool with_nodes = false;
};

// The answer's path has only a cost and, if asked for, nodes.
PathAnswer SearchGraph(GraphQuery& query, GraphSearch search);

// The nodes that `start` can reach within `max_cost`, in rising order.
std::vector<NodeId> NodesInReach(GraphQuery& query, NodeId start, double max_cost = kInfinity);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_GRAPH_SEARCH_H_
