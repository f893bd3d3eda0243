#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_ISLANDS_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_ISLANDS_H_

#include <cstdint>

#include "client/formats/roads/network/network.h"

namespace pathfinder::roads {

// Removes the small parts that are cut off from the rest, so that a point cannot snap to one, and
// renumbers what is left. Returns the number of nodes removed. `network` must have coordinates.
uint32_t DropIslands(Network& network);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_ISLANDS_H_
