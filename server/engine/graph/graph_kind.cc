// What graphs support, and how they are stored.

#include "server/base/status_macros.h"
#include "server/engine/core/records/format_1.h"
#include "server/engine/core/records/records.h"
#include "server/engine/core/records/tagged.h"
#include "server/engine/graph/edge_costs.h"
#include "server/engine/graph/graph_map.h"

namespace pathfinder {

void TaggedFields(auto& field, GraphData& graph) {
  field(1, graph.node_count);
  field(2, graph.x);
  field(3, graph.y);
  field(4, graph.tails);
  field(5, graph.heads);
  field(6, graph.costs);
  field(7, graph.geographic);
  field(8, graph.no_turn_from);
  field(9, graph.no_turn_to);
  field(10, graph.closed_edges);
}

void Format1Fields(auto& io, GraphData& graph) {
  io(graph.node_count, graph.x, graph.y, graph.tails, graph.heads, graph.costs, graph.geographic,
     graph.no_turn_from, graph.no_turn_to);
}

namespace {

absl::StatusOr<MapHandle> DecodeGraph(absl::string_view fields,
                                      const std::shared_ptr<MemoryMeter>& meter) {
  GraphData graph;
  RETURN_IF_ERROR(tagged::Reader::Read(fields, graph));
  return GraphMap::Create(std::move(graph), meter);
}

absl::StatusOr<MapHandle> DecodeFormat1Graph(absl::string_view fields,
                                             const std::shared_ptr<MemoryMeter>& meter) {
  GraphData graph;
  if (!format_1::Read(fields, graph)) return DamagedRecord("it is not a whole graph");
  return GraphMap::Create(std::move(graph), meter);
}

}  // namespace

constinit const MapKind kGraphKind = {
    .name = "graph",
    .stored_as = 2,
    .options = {Option::kManyGoals, Option::kPlainAStar, Option::kSnapRadius, Option::kMaxCost,
                Option::kMaxExpansions, Option::kSnapReachable, Option::kAvoidEdges,
                Option::kSnapToEdges},
    .decode = DecodeGraph,
    .decode_format_1 = DecodeFormat1Graph,
};

EncodedMap GraphMap::Encode() const {
  std::optional<GraphData> edited;
  if (!costs().is_plain()) {
    edited = graph_->data();
    edited->costs = costs().ListCosts();
    edited->closed_edges = costs().ListClosed();
  }
  const GraphData& graph = edited ? *edited : graph_->data();
  format_1::Digest digest;
  digest(kGraphKind.stored_as, graph);
  // A graph with none keeps the digest that it had in format 1.
  if (!graph.closed_edges.empty()) digest(graph.closed_edges);
  EncodedMap encoded = {MapRecordHeader(kGraphKind), digest.Finish()};
  encoded.bytes.reserve(graph_->memory_bytes());
  tagged::Writer(encoded.bytes).Fields(graph);
  return encoded;
}

}  // namespace pathfinder
