// Splits a graph in two by a few of its nodes, with METIS.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_SEPARATOR_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_SEPARATOR_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "server/engine/core/search/interruptible_work.h"

namespace pathfinder {

// An undirected graph with no loops or parallel edges.
struct Adjacency {
  int32_t size() const { return static_cast<int32_t>(first.size()) - 1; }
  std::span<const int32_t> Of(int32_t node) const {
    return std::span(neighbours).subspan(first[node], first[node + 1] - first[node]);
  }

  std::vector<int32_t> first = {0};
  std::vector<int32_t> neighbours;
};

// Nodes without which a connected `graph` falls into two large parts, or all nodes if it has no
// such. Empty if `work` is interrupted, or the search would take more than `max_bytes`. The same on
// every run, and thread-safe.
std::vector<int32_t> FindSeparator(const Adjacency& graph, size_t max_bytes,
                                   InterruptibleWork& work);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_SEPARATOR_H_
