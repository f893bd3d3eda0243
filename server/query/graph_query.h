// What every question about a graph starts with.

#ifndef PATHFINDER_SERVER_QUERY_GRAPH_QUERY_H_
#define PATHFINDER_SERVER_QUERY_GRAPH_QUERY_H_

#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "server/index/graph_index.h"
#include "server/query/field_name.h"
#include "server/query/query.h"

namespace pathfinder {

// Borrows the context's parts.
class GraphQuery {
 public:
  static absl::Status Validate(const Traveller& traveller);

  // Allows for the rounding of sums, which depends on their order.
  static double ToLimit(double max_cost) { return max_cost * (1 + 1e-12); }

  explicit GraphQuery(const QueryContext& context)
      : graph_(*context.map.graph()),
        index_(context.map.graph_index()),
        job_(context.scratch, context.interrupt) {}

  // A point means the nearest node.
  absl::StatusOr<NodeId> Locate(const FieldName& field, const Location& location);
  absl::StatusOr<std::vector<NodeId>> LocateAll(const char* field,
                                                std::span<const Location> locations);

  const Graph& graph() const { return graph_; }
  const GraphIndex& index() const { return index_; }
  Job& job() { return job_; }

 private:
  const Graph& graph_;
  const GraphIndex& index_;
  Job job_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_QUERY_GRAPH_QUERY_H_
