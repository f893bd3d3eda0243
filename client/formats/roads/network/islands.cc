#include "client/formats/roads/network/islands.h"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "client/formats/roads/network/parts.h"

namespace pathfinder::roads {
namespace {

// An island has fewer nodes than this, and at most a third of those in the largest part.
constexpr uint32_t kIslandNodes = 1000;
constexpr uint32_t kIslandRatio = 3;
constexpr uint32_t kDropped = std::numeric_limits<uint32_t>::max();

}  // namespace

uint32_t DropIslands(Network& network) {
  if (network.node_count == 0) return 0;
  Parts parts = StrongParts(network.node_count, network.tails, network.heads);
  // In an extract of a few streets, one-way streets that leave it are much of the map.
  if (std::ranges::max(parts.sizes) < kIslandNodes) parts = PartsIgnoringDirection(network);
  const uint32_t least_kept =
      std::min(kIslandNodes, std::ranges::max(parts.sizes) / kIslandRatio + 1);

  Network kept;
  kept.geographic = network.geographic;
  kept.notes = std::move(network.notes);
  kept.warnings = std::move(network.warnings);
  std::vector<uint32_t> new_node(network.node_count, kDropped);
  for (uint32_t node = 0; node < network.node_count; ++node) {
    if (parts.SizeAt(node) < least_kept) continue;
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
