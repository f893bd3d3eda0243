// A directed graph: a road network or a game's waypoints.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_GRAPH_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_GRAPH_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/core/field_name.h"
#include "server/engine/core/geometry.h"
#include "server/engine/core/memory_meter.h"

namespace pathfinder {

inline constexpr double kEarthRadiusMetres = 6'371'008.8;

struct GraphData {
  uint32_t node_count = 0;
  std::vector<double> x;  // Empty, or one for each node.
  std::vector<double> y;
  std::vector<NodeId> tails;
  std::vector<NodeId> heads;
  std::vector<double> costs;
  bool geographic = false;             // x is longitude and y latitude, in degrees.
  std::vector<uint32_t> no_turn_from;  // Edge no_turn_to[i] may not follow edge no_turn_from[i].
  std::vector<uint32_t> no_turn_to;
  std::vector<uint32_t> closed_edges{};

  friend bool operator==(const GraphData&, const GraphData&) = default;
};

// As it was uploaded or loaded: EdgeCosts has the edits since. Immutable, and so thread-safe.
class Graph {
 public:
  // Validates its input. The graph, and all that is derived from it, charges `meter`.
  static absl::StatusOr<std::shared_ptr<const Graph>> Create(
      GraphData data, std::shared_ptr<MemoryMeter> meter = nullptr);

  const GraphData& data() const { return data_; }
  uint32_t node_count() const { return data_.node_count; }
  uint32_t edge_count() const { return static_cast<uint32_t>(data_.tails.size()); }

  bool has_positions() const { return !data_.x.empty(); }
  Point PositionOf(NodeId node) const { return {data_.x[node], data_.y[node]}; }

  // In world units, or in metres along the Earth if geographic.
  double Distance(Point a, Point b) const { return Distance(Embed(a), Embed(b)); }
  double Distance(const Vector3& a, const Vector3& b) const {
    const double line = StraightLine(a, b);
    // Over a few kilometres the Earth's curve adds less than one part in a hundred million.
    return line < 3000 || !data_.geographic ? line : AlongTheEarth(line);
  }

  // A place in space such that straight lines there order distances as Distance does.
  Vector3 Embed(Point point) const;
  Point PointAt(const Vector3& embedded) const;

  const std::shared_ptr<MemoryMeter>& meter() const { return charge_.meter(); }
  size_t memory_bytes() const { return charge_.bytes(); }

 private:
  Graph() = default;

  [[gnu::cold, gnu::const]] static double AlongTheEarth(double line);

  GraphData data_;
  MemoryCharge charge_;
};

// INVALID_ARGUMENT, naming `field`, unless `point` is a usable position.
absl::Status CheckPosition(absl::string_view field, Point point, bool geographic);

// Likewise unless `cost` is one that an edge may have.
absl::Status CheckEdgeCost(const FieldName& field, double cost);

// Likewise unless `graph` has such an edge.
absl::Status CheckEdge(const FieldName& field, uint32_t edge, const Graph& graph);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_GRAPH_H_
