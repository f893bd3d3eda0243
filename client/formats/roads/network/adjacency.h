#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_ADJACENCY_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_ADJACENCY_H_

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace pathfinder::roads {

// Edges grouped by one end: built from tails it lists the edges out of a node, from heads, into it.
class Adjacency {
 public:
  Adjacency(uint32_t node_count, const std::vector<uint32_t>& ends)
      : starts_(node_count + 1), edges_(ends.size()) {
    for (const uint32_t node : ends) ++starts_[node];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto edge = static_cast<uint32_t>(ends.size()); edge-- > 0;) {
      edges_[--starts_[ends[edge]]] = edge;
    }
  }

  std::span<const uint32_t> At(uint32_t node) const {
    return std::span(edges_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
  }

 private:
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> edges_;
};

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_ADJACENCY_H_
