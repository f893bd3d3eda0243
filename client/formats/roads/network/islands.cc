#include "client/formats/roads/network/islands.h"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "client/formats/roads/network/adjacency.h"

namespace pathfinder::roads {
namespace {

// An island has fewer nodes than this, and at most a third of those in the largest part.
constexpr uint32_t kIslandNodes = 1000;
constexpr uint32_t kIslandRatio = 3;
constexpr uint32_t kDropped = std::numeric_limits<uint32_t>::max();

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

// The size of each node's strongly connected part, by Kosaraju's algorithm.
std::vector<uint32_t> PartSizes(uint32_t node_count, const std::vector<uint32_t>& tails,
                                const std::vector<uint32_t>& heads) {
  const Adjacency out(node_count, tails);
  std::vector<bool> seen(node_count);
  std::vector<uint32_t> order;
  for (uint32_t node = 0; node < node_count; ++node) AppendReached(node, out, heads, seen, order);
  std::ranges::reverse(order);

  const Adjacency in(node_count, heads);
  seen.assign(node_count, false);
  std::vector<uint32_t> sizes(node_count);
  for (const uint32_t root : order) {
    std::vector<uint32_t> part;
    AppendReached(root, in, tails, seen, part);
    for (const uint32_t node : part) sizes[node] = part.size();
  }
  return sizes;
}

std::vector<uint32_t> PartSizesIgnoringDirection(const Network& network) {
  std::vector<uint32_t> tails = network.tails;
  std::vector<uint32_t> heads = network.heads;
  tails.insert(tails.end(), network.heads.begin(), network.heads.end());
  heads.insert(heads.end(), network.tails.begin(), network.tails.end());
  return PartSizes(network.node_count, tails, heads);
}

}  // namespace

uint32_t DropIslands(Network& network) {
  if (network.node_count == 0) return 0;
  std::vector<uint32_t> sizes = PartSizes(network.node_count, network.tails, network.heads);
  // In an extract of a few streets, one-way streets that leave it are much of the map.
  if (std::ranges::max(sizes) < kIslandNodes) sizes = PartSizesIgnoringDirection(network);
  const uint32_t least_kept = std::min(kIslandNodes, std::ranges::max(sizes) / kIslandRatio + 1);

  Network kept;
  kept.geographic = network.geographic;
  kept.notes = std::move(network.notes);
  std::vector<uint32_t> new_node(network.node_count, kDropped);
  for (uint32_t node = 0; node < network.node_count; ++node) {
    if (sizes[node] < least_kept) continue;
    new_node[node] = kept.node_count++;
    kept.x.push_back(network.x[node]);
    kept.y.push_back(network.y[node]);
    if (!network.node_names.empty()) kept.node_names.push_back(std::move(network.node_names[node]));
  }
  std::vector<uint32_t> new_edge(network.edge_count(), kDropped);
  for (uint32_t edge = 0; edge < network.edge_count(); ++edge) {
    const uint32_t tail = new_node[network.tails[edge]];
    const uint32_t head = new_node[network.heads[edge]];
    if (tail == kDropped || head == kDropped) continue;
    new_edge[edge] = kept.edge_count();
    kept.AddEdge(tail, head, network.costs[edge]);
  }
  for (size_t turn = 0; turn < network.no_turn_from.size(); ++turn) {
    const uint32_t from = new_edge[network.no_turn_from[turn]];
    const uint32_t to = new_edge[network.no_turn_to[turn]];
    if (from != kDropped && to != kDropped) kept.ForbidTurn(from, to);
  }
  const uint32_t dropped = network.node_count - kept.node_count;
  network = std::move(kept);
  return dropped;
}

}  // namespace pathfinder::roads
