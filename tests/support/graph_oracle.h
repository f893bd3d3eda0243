// Judges the engine's answers on graphs by Dijkstra's algorithm over edges. Locations must be
// nodes.

#ifndef PATHFINDER_TESTS_SUPPORT_GRAPH_ORACLE_H_
#define PATHFINDER_TESTS_SUPPORT_GRAPH_ORACLE_H_

#include <vector>

#include "absl/status/status.h"
#include "server/engine/core/edit.h"
#include "server/engine/core/questions/path.h"
#include "server/engine/graph/graph.h"

namespace pathfinder::test {

// The least cost to each node that takes no forbidden turn and no closed edge.
std::vector<double> GraphCosts(const GraphData& graph, NodeId start);

// With the traveller's `avoid_edges` closed.
GraphData Avoiding(GraphData graph, const Traveller& traveller);

void ApplyTo(GraphData& graph, const EdgeChange& change);

// OK if the answer is one that the API allows, and otherwise says what is wrong.
absl::Status Judge(const GraphData& whole, const PathRequest& request, const PathAnswer& answer);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_GRAPH_ORACLE_H_
