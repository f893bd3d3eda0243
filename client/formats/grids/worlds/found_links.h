// Links on their way from a file to a map.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_FOUND_LINKS_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_FOUND_LINKS_H_

#include <string>
#include <vector>

#include "client/formats/grid_map.h"

namespace pathfinder::formats {

struct FoundLinks {
  std::vector<Link> links;  // With no IDs yet, and their ends in each level's own cells.
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
};

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_FOUND_LINKS_H_
