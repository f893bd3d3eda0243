// The connected parts of a directed graph.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_PARTS_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_PARTS_H_

#include <cstdint>
#include <vector>

#include "client/formats/roads/network/network.h"

namespace pathfinder::roads {

struct Parts {
  uint32_t SizeAt(uint32_t node) const { return sizes[of_node[node]]; }

  std::vector<uint32_t> of_node;
  std::vector<uint32_t> sizes;
};

// Within each, every node leads to every other.
Parts StrongParts(uint32_t node_count, const std::vector<uint32_t>& tails,
                  const std::vector<uint32_t>& heads);

Parts PartsIgnoringDirection(const Network& network);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_PARTS_H_
