#include "server/engine/graph/edge_costs.h"
#include "server/engine/graph/graph_map.h"
#include "server/rpc/kinds/wire_form.h"
#include "server/rpc/values/from_proto.h"
#include "server/rpc/values/to_proto.h"

namespace pathfinder::rpc {
namespace {

ListLimits GraphLimits() {
  using Proto = v1::Graph;
  ListLimits limits;
  for (const int list :
       {Proto::kXFieldNumber, Proto::kYFieldNumber, Proto::kTailsFieldNumber,
        Proto::kHeadsFieldNumber, Proto::kCostsFieldNumber, Proto::kNoTurnFromFieldNumber,
        Proto::kNoTurnToFieldNumber, Proto::kClosedEdgesFieldNumber}) {
    limits.push_back(Limit<Proto>(list, kMaxGraphItems));
  }
  return limits;
}

absl::StatusOr<MapHandle> CreateGraph(v1::UploadMapRequest& request,
                                      const std::shared_ptr<MemoryMeter>& meter) {
  const v1::Graph& graph = request.graph();
  GraphData data = {.node_count = graph.node_count(),
                    .x = ToVector(graph.x()),
                    .y = ToVector(graph.y()),
                    .tails = ToVector(graph.tails()),
                    .heads = ToVector(graph.heads()),
                    .costs = ToVector(graph.costs()),
                    .geographic = graph.geographic(),
                    .no_turn_from = ToVector(graph.no_turn_from()),
                    .no_turn_to = ToVector(graph.no_turn_to()),
                    .closed_edges = ToVector(graph.closed_edges())};
  request.clear_graph();
  return GraphMap::Create(std::move(data), meter);
}

size_t GraphDownloadBytes(const Map& map) {
  const GraphData& graph = static_cast<const GraphMap&>(map).graph().data();
  return sizeof(double) * (2 * graph.x.size() + graph.costs.size());
}

void DownloadGraph(const Map& map, v1::GetMapResponse& response) {
  const GraphData& graph = static_cast<const GraphMap&>(map).graph().data();
  const EdgeCosts& costs = static_cast<const GraphMap&>(map).costs();
  v1::Graph& proto = *response.mutable_graph();
  proto.set_node_count(graph.node_count);
  Fill(proto.mutable_x(), graph.x);
  Fill(proto.mutable_y(), graph.y);
  Fill(proto.mutable_tails(), graph.tails);
  Fill(proto.mutable_heads(), graph.heads);
  Fill(proto.mutable_costs(), costs.ListCosts());
  proto.set_geographic(graph.geographic);
  Fill(proto.mutable_no_turn_from(), graph.no_turn_from);
  Fill(proto.mutable_no_turn_to(), graph.no_turn_to);
  Fill(proto.mutable_closed_edges(), costs.ListClosed());
}

}  // namespace

constinit const WireForm kGraphWireForm = {
    .kind = kGraphKind,
    .listed_as = v1::MAP_KIND_GRAPH,
    .limits = GraphLimits,
    .is_in = [](const v1::UploadMapRequest& request) { return request.has_graph(); },
    .create = CreateGraph,
    .download_bytes = GraphDownloadBytes,
    .download = DownloadGraph,
};

}  // namespace pathfinder::rpc
