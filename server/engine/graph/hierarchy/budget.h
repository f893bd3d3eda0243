// How large a hierarchy may grow. A graph that needs more has no good separators, and gets none.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_BUDGET_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_BUDGET_H_

#include <cstddef>

#include "server/engine/graph/graph.h"

namespace pathfinder {

struct HierarchyBudget {
  explicit HierarchyBudget(const Graph& graph)
      : nodes(graph.node_count() + graph.data().no_turn_from.size()),
        size(nodes + graph.edge_count() + 4096) {}

  size_t steps() const { return 2 * size; }  // Edges, with their copies at forbidden turns.
  size_t separator_bytes() const { return 80 * size; }
  size_t arcs() const { return 3 * size; }
  size_t triangles() const { return 1000 * size; }
  size_t kept_arcs() const { return 3 * size; }
  size_t run_nodes() const { return 2 * size; }

  // Of all its parts, at those limits.
  size_t bytes() const { return 32 * nodes + 18 * arcs() + 18 * kept_arcs() + 4 * run_nodes(); }

  size_t nodes;
  size_t size;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_BUDGET_H_
