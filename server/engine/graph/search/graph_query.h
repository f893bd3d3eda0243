// What every question about a graph starts with.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_GRAPH_QUERY_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_GRAPH_QUERY_H_

#include <optional>

#include "absl/status/statusor.h"
#include "server/engine/core/field_name.h"
#include "server/engine/core/questions/query.h"
#include "server/engine/graph/graph_map.h"
#include "server/engine/graph/index/graph_index.h"

namespace pathfinder {

// Borrows the map and the context's parts.
class GraphQuery {
 public:
  // Allows for the rounding of sums, which depends on their order.
  static double ToLimit(double max_cost) { return max_cost * (1 + 1e-12); }

  GraphQuery(const GraphMap& map, const QueryContext& context)
      : graph_(map.graph()),
        index_(map.index()),
        arcs_(index_.arcs(), index_.costs()),
        work_(context.scratch, context.interrupt) {}

  // Closes the traveller's `avoid_edges` for this query.
  absl::Status Admit(const Traveller& traveller);

  // A point means the nearest node.
  absl::StatusOr<NodeId> Locate(const FieldName& field, const Location& location);

  // Likewise, or with `to_edges` the nearest spot on an open edge, which there may not be.
  absl::StatusOr<std::optional<Spot>> Snap(const FieldName& field, const Location& location,
                                           bool to_edges);

  // Of the open edges that `accept` takes. The graph has positions.
  std::optional<Spot> NearestOnEdges(const Vector3& point, EdgeIndex::Filter accept);

  const Graph& graph() const { return graph_; }
  const GraphIndex& index() const { return index_; }
  const OpenArcs& arcs() const { return arcs_; }

  // Whether the index's tables give this query's true costs, and not just lower bounds.
  bool tables_are_exact() const { return !index_.has_dearer_edges() && !arcs_.avoids_any(); }

  InterruptibleWork& work() { return work_; }

 private:
  const Graph& graph_;
  const GraphIndex& index_;
  OpenArcs arcs_;
  InterruptibleWork work_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_GRAPH_QUERY_H_
