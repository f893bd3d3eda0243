// A graph's edges, listed by the node they leave, open or not and at their uploaded costs.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_ARCS_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_ARCS_H_

#include <algorithm>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "server/engine/core/search/a_star.h"
#include "server/engine/graph/graph.h"

namespace pathfinder {

struct Arc {
  Node to;
  uint32_t edge;
  double cost;
};

// A search node at which a route may start or end, and what the route costs beyond it.
struct Terminal {
  Node node;
  double cost;
  uint32_t index;  // Of the request's place that it stands for.

  friend auto operator<=>(const Terminal&, const Terminal&) = default;
};

using Terminals = absl::InlinedVector<Terminal, 4>;

// Search nodes below the graph's node count are its nodes. Each edge that forbids a turn leads to a
// further search node, which is its head with those turns left out.
class Arcs {
 public:
  static Arcs WithTurns(const Graph& graph);
  static Arcs IgnoringTurns(const Graph& graph, Way way);

  size_t slots() const { return node_count_ + restricted_.size(); }

  NodeId NodeOf(Node node) const {
    return node < node_count_ ? node : restricted_[node - node_count_].node;
  }

  // Calls `visit` with each search node that stands for `node`: itself, and more at forbidden
  // turns.
  template <typename Visitor>
  void ForEachCopy(NodeId node, Visitor visit) const {
    visit(node);
    auto copy = std::ranges::lower_bound(restricted_, node, {}, &Restricted::node);
    for (; copy != restricted_.end() && copy->node == node; ++copy) {
      visit(static_cast<Node>(node_count_ + (copy - restricted_.begin())));
    }
  }

  std::span<const Arc> all() const { return arcs_; }
  std::span<const Arc> From(NodeId node) const {
    return all().subspan(first_[node], first_[node + 1] - first_[node]);
  }

  // Calls `visit` with each arc that may be taken from `node`.
  template <typename Visitor>
  void ForEachArc(Node node, Visitor visit) const {
    const uint32_t* banned = banned_.data();
    if (node >= node_count_) banned += restricted_[node - node_count_].first_banned;
    for (const Arc& arc : From(NodeOf(node))) {
      if (arc.edge == *banned) {
        ++banned;
      } else {
        visit(arc);
      }
    }
  }

  // Suits a SearchPlan.
  double bucket_width() const { return bucket_width_; }

  size_t bytes() const { return BytesOf(first_, arcs_, restricted_, banned_); }

 private:
  static constexpr uint32_t kEndOfList = ~uint32_t{0};

  struct Restricted {
    NodeId node;
    uint32_t first_banned;
  };

  Arcs() = default;
  void List(const GraphData& graph, std::span<const NodeId> from, std::span<const Node> to);

  uint32_t node_count_ = 0;
  std::vector<uint32_t> first_;
  std::vector<Arc> arcs_;                        // A node's are in edge order.
  std::vector<Restricted> restricted_;           // In node order.
  std::vector<uint32_t> banned_ = {kEndOfList};  // Rising lists of edges; the first is empty.
  double bucket_width_ = 1;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_ARCS_H_
