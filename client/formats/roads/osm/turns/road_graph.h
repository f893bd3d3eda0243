// A network of roads while its forbidden turns are worked out.
//
// The API forbids only pairs of edges. A rule that depends on more of the route is met by copies of
// edges, between the same nodes: which copy a route is on tells how it came there.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_OSM_TURNS_ROAD_GRAPH_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_OSM_TURNS_ROAD_GRAPH_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "client/formats/roads/network/adjacency.h"
#include "client/formats/roads/network/network.h"

namespace pathfinder::roads {

struct RoadGraph : Network {
  uint32_t Copy(uint32_t edge) {
    AddEdge(tails[edge], heads[edge], costs[edge]);
    ways.push_back(ways[edge]);
    local.push_back(local[edge]);
    originals.push_back(edge);
    return edge_count() - 1;
  }

  bool IsReverse(uint32_t a, uint32_t b) const {
    return tails[a] == heads[b] && heads[a] == tails[b];
  }

  // By edge.
  std::vector<int64_t> ways;
  std::vector<bool> local;          // Not for through traffic.
  std::vector<uint32_t> originals;  // What it is a copy of, or else itself.

  absl::flat_hash_set<uint32_t> turning_circles;  // Nodes.
};

using Turn = std::pair<uint32_t, uint32_t>;

// The edges at each node, as they were when this was made, and the turns between them. Borrows the
// graph.
class Junctions {
 public:
  explicit Junctions(RoadGraph& graph)
      : graph_(graph), in_(graph.node_count, graph.heads), out_(graph.node_count, graph.tails) {
    for (size_t i = 0; i < graph.no_turn_from.size(); ++i) {
      forbidden_.emplace(graph.no_turn_from[i], graph.no_turn_to[i]);
    }
  }

  std::span<const uint32_t> Into(uint32_t node) const { return in_.At(node); }
  std::span<const uint32_t> OutOf(uint32_t node) const { return out_.At(node); }

  // Forbidden or not.
  std::span<const uint32_t> Before(uint32_t edge) const { return Into(graph_.tails[edge]); }
  std::span<const uint32_t> After(uint32_t edge) const { return OutOf(graph_.heads[edge]); }

  bool Allows(uint32_t from, uint32_t to) const { return !forbidden_.contains({from, to}); }

  void Forbid(uint32_t from, uint32_t to) {
    if (forbidden_.emplace(from, to).second) graph_.ForbidTurn(from, to);
  }

 private:
  RoadGraph& graph_;
  Adjacency in_;
  Adjacency out_;
  absl::flat_hash_set<Turn> forbidden_;
};

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_OSM_TURNS_ROAD_GRAPH_H_
