#include "server/engine/graph/graph.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"

namespace pathfinder {
namespace {

absl::Status CheckSameSize(absl::string_view field, size_t size, absl::string_view other,
                           size_t other_size) {
  if (size == other_size) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "graph.%s has %d items; allowed: as many as %s, %d", field, size, other, other_size));
}

absl::Status CheckIndexes(absl::string_view field, const std::vector<uint32_t>& indexes,
                          absl::string_view count_name, size_t count) {
  const auto bad = std::ranges::find_if(indexes, [&](uint32_t index) { return index >= count; });
  if (bad == indexes.end()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat("graph.%s[%d] is %d; allowed: less than %s, %d",
                                                    field, bad - indexes.begin(), *bad, count_name,
                                                    count));
}

absl::Status ValidatePositions(const GraphData& graph) {
  RETURN_IF_ERROR(CheckSameSize("y", graph.y.size(), "x", graph.x.size()));
  if (graph.x.empty() && !graph.geographic) return absl::OkStatus();
  RETURN_IF_ERROR(CheckSameSize("x", graph.x.size(), "node_count", graph.node_count));
  for (size_t i = 0; i < graph.x.size(); ++i) {
    const Point point{graph.x[i], graph.y[i]};
    if (CheckPosition("", point, graph.geographic).ok()) continue;
    return CheckPosition(absl::StrCat("graph: node ", i, "'s position"), point, graph.geographic);
  }
  return absl::OkStatus();
}

absl::Status CheckDegrees(const std::vector<NodeId>& ends, absl::string_view way, size_t nodes) {
  std::vector<uint16_t> degrees(nodes);
  for (const NodeId node : ends) {
    if (++degrees[node] <= kMaxEdgesAtNode) continue;
    return absl::InvalidArgumentError(
        absl::StrFormat("graph has %d edges %s node %d; allowed: at most %d",
                        std::ranges::count(ends, node), way, node, kMaxEdgesAtNode));
  }
  return absl::OkStatus();
}

absl::Status ValidateEdges(const GraphData& graph) {
  const size_t edges = graph.tails.size();
  RETURN_IF_ERROR(CheckCount("graph.tails", edges, 0, kMaxGraphItems));
  RETURN_IF_ERROR(CheckSameSize("heads", graph.heads.size(), "tails", edges));
  RETURN_IF_ERROR(CheckSameSize("costs", graph.costs.size(), "tails", edges));
  RETURN_IF_ERROR(CheckIndexes("tails", graph.tails, "node_count", graph.node_count));
  RETURN_IF_ERROR(CheckIndexes("heads", graph.heads, "node_count", graph.node_count));
  for (size_t i = 0; i < edges; ++i)
    RETURN_IF_ERROR(CheckEdgeCost({"graph.costs", i}, graph.costs[i]));
  RETURN_IF_ERROR(CheckCount("graph.closed_edges", graph.closed_edges.size(), 0, kMaxGraphItems));
  RETURN_IF_ERROR(CheckIndexes("closed_edges", graph.closed_edges, "the edge count", edges));
  RETURN_IF_ERROR(CheckDegrees(graph.tails, "out of", graph.node_count));
  return CheckDegrees(graph.heads, "into", graph.node_count);
}

absl::Status ValidateTurns(const GraphData& graph) {
  const size_t turns = graph.no_turn_from.size();
  const size_t edges = graph.tails.size();
  RETURN_IF_ERROR(CheckCount("graph.no_turn_from", turns, 0, kMaxGraphItems));
  RETURN_IF_ERROR(CheckSameSize("no_turn_to", graph.no_turn_to.size(), "no_turn_from", turns));
  RETURN_IF_ERROR(CheckIndexes("no_turn_from", graph.no_turn_from, "the edge count", edges));
  RETURN_IF_ERROR(CheckIndexes("no_turn_to", graph.no_turn_to, "the edge count", edges));
  for (size_t i = 0; i < turns; ++i) {
    const uint32_t from = graph.no_turn_from[i];
    const uint32_t to = graph.no_turn_to[i];
    if (graph.heads[from] == graph.tails[to]) continue;
    return absl::InvalidArgumentError(absl::StrFormat(
        "graph.no_turn_to[%d] is edge %d, out of node %d; allowed: an edge out of node %d, where "
        "no_turn_from[%d], edge %d, ends",
        i, to, graph.tails[to], graph.heads[from], i, from));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Graph>> Graph::Create(GraphData data,
                                                           std::shared_ptr<MemoryMeter> meter) {
  RETURN_IF_ERROR(CheckRange("graph.node_count", data.node_count, 1, kMaxGraphItems));
  RETURN_IF_ERROR(ValidatePositions(data));
  RETURN_IF_ERROR(ValidateEdges(data));
  RETURN_IF_ERROR(ValidateTurns(data));
  std::shared_ptr<Graph> graph(new Graph);
  graph->charge_ =
      MemoryCharge(std::move(meter),
                   sizeof(Graph) + BytesOf(data.x, data.y, data.tails, data.heads, data.costs,
                                           data.no_turn_from, data.no_turn_to, data.closed_edges));
  graph->data_ = std::move(data);
  return graph;
}

double Graph::AlongTheEarth(double line) {
  return 2 * kEarthRadiusMetres * std::asin(std::min(1.0, line / (2 * kEarthRadiusMetres)));
}

Vector3 Graph::Embed(Point point) const {
  if (!data_.geographic) return {point.x, point.y, 0};
  const double longitude = point.x * std::numbers::pi / 180;
  const double latitude = point.y * std::numbers::pi / 180;
  const double ring = kEarthRadiusMetres * std::cos(latitude);
  return {ring * std::cos(longitude), ring * std::sin(longitude),
          kEarthRadiusMetres * std::sin(latitude)};
}

Point Graph::PointAt(const Vector3& embedded) const {
  const auto [x, y, z] = embedded;
  if (!data_.geographic) return {x, y};
  return {std::atan2(y, x) * 180 / std::numbers::pi,
          std::atan2(z, std::hypot(x, y)) * 180 / std::numbers::pi};
}

absl::Status CheckEdgeCost(const FieldName& field, double cost) {
  if (cost == 0 || (cost >= kMinCost && cost <= kMaxEdgeCost)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s is %.13g; allowed: 0, or %g to %g", field.ToString(), cost, kMinCost, kMaxEdgeCost));
}

absl::Status CheckEdge(const FieldName& field, uint32_t edge, const Graph& graph) {
  if (edge < graph.edge_count()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is %d; allowed: less than the edge count, %d", field.ToString(), edge,
                      graph.edge_count()));
}

absl::Status CheckPosition(absl::string_view field, Point point, bool geographic) {
  const double max_x = geographic ? 180 : kMaxCoordinate;
  const double max_y = geographic ? 90 : kMaxCoordinate;
  if (std::abs(point.x) <= max_x && std::abs(point.y) <= max_y) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s is (%.13g,%.13g); allowed: %s from %g to %g, %s from %g to %g", field, point.x, point.y,
      geographic ? "longitude" : "x", -max_x, max_x, geographic ? "latitude" : "y", -max_y, max_y));
}

}  // namespace pathfinder
