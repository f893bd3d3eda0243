#include "client/formats/roads/network/parts.h"

#include <algorithm>
#include <utility>

#include "client/formats/roads/network/adjacency.h"

namespace pathfinder::roads {
namespace {

// Appends the nodes that `root` newly reaches, in the order a depth-first search finishes them.
void AppendReached(uint32_t root, const Adjacency& edges, const std::vector<uint32_t>& far_ends,
                   std::vector<bool>& seen, std::vector<uint32_t>& finished) {
  if (seen[root]) return;
  seen[root] = true;
  std::vector<std::pair<uint32_t, uint32_t>> stack = {{root, 0}};
  while (!stack.empty()) {
    auto& [node, tried] = stack.back();
    if (tried == edges.At(node).size()) {
      finished.push_back(node);
      stack.pop_back();
    } else if (const uint32_t next = far_ends[edges.At(node)[tried++]]; !seen[next]) {
      seen[next] = true;
      stack.emplace_back(next, 0);
    }
  }
}

}  // namespace

// By Kosaraju's algorithm.
Parts StrongParts(uint32_t node_count, const std::vector<uint32_t>& tails,
                  const std::vector<uint32_t>& heads) {
  const Adjacency out(node_count, tails);
  std::vector<bool> seen(node_count);
  std::vector<uint32_t> order;
  for (uint32_t node = 0; node < node_count; ++node) AppendReached(node, out, heads, seen, order);
  std::ranges::reverse(order);

  const Adjacency in(node_count, heads);
  seen.assign(node_count, false);
  Parts parts = {std::vector<uint32_t>(node_count), {}};
  for (const uint32_t root : order) {
    std::vector<uint32_t> part;
    AppendReached(root, in, tails, seen, part);
    for (const uint32_t node : part) parts.of_node[node] = parts.sizes.size();
    if (!part.empty()) parts.sizes.push_back(part.size());
  }
  return parts;
}

Parts PartsIgnoringDirection(const Network& network) {
  std::vector<uint32_t> tails = network.tails;
  std::vector<uint32_t> heads = network.heads;
  tails.insert(tails.end(), network.heads.begin(), network.heads.end());
  heads.insert(heads.end(), network.tails.begin(), network.tails.end());
  return StrongParts(network.node_count, tails, heads);
}

}  // namespace pathfinder::roads
