// Which open cells of a map are connected.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_REGIONS_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_REGIONS_H_

#include <cstddef>

#include "client/formats/grid_map.h"

namespace pathfinder::formats {

struct Regions {
  size_t count = 0;
  size_t largest = 0;  // In cells.
};

// Steps and links join cells whichever way they run.
Regions FindRegions(const GridMap& map);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_REGIONS_H_
