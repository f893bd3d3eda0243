// Finds the nearest spot on a graph's edges.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_EDGE_INDEX_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_EDGE_INDEX_H_

#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/engine/core/search/point_index.h"
#include "server/engine/graph/index/arcs.h"

namespace pathfinder {

// A node, or a place between two. Every edge that joins those two runs through it.
struct Spot {
  static Spot At(NodeId node) { return {node, node}; }
  bool is_node() const { return from == to; }

  NodeId from = 0;  // The lower of the two.
  NodeId to = 0;
  double share = 0;       // Of the way from `from` to `to`.
  Vector3 position = {};  // Set if it was found from a point.
};

// A tree of boxes, each around all the edges that leave some nodes. On a geographic graph an edge
// follows a great circle. Immutable; borrows `positions`.
class EdgeIndex {
 public:
  using Filter = absl::FunctionRef<bool(const Arc&)>;

  EdgeIndex(const Graph& graph, const PointIndex& positions);

  // On the lowest of the nearest edges that `accept` takes. `arcs` are the graph's.
  std::optional<Spot> NearestTo(const Vector3& point, const Arcs& arcs, Filter accept,
                                InterruptibleWork& work) const;

  Spot NearestBetween(const Vector3& point, NodeId a, NodeId b) const;

  size_t bytes() const { return BytesOf(nodes_, boxes_); }

 private:
  static constexpr size_t kNodesPerLeaf = 16;

  struct Bounds {
    void Include(const Vector3& point, double margin);
    double DistanceTo(const Vector3& point) const;

    Vector3 low = {kInfinity, kInfinity, kInfinity};
    Vector3 high = {-kInfinity, -kInfinity, -kInfinity};
  };

  size_t leaves() const { return boxes_.size() / 2; }
  std::span<const NodeId> NodesOf(size_t leaf) const;
  void OrderNodes();
  // On a globe, its share is of the straight line until it is measured.
  Spot Project(const Vector3& point, NodeId a, NodeId b) const;
  Spot Measured(Spot spot) const;

  const bool geographic_;
  const PointIndex& positions_;
  std::vector<NodeId> nodes_;  // Leaf by leaf.
  std::vector<Bounds> boxes_;  // A heap from 1: the children of i are 2i and 2i + 1.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_EDGE_INDEX_H_
