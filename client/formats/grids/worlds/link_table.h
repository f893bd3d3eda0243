// Links from a CSV file.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_LINK_TABLE_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_LINK_TABLE_H_

#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"

namespace pathfinder::formats {

// Adds the rows that have an ID to the map's links, and returns the rest. `cost` serves rows that
// give none. An error is one line that names the file and the place.
absl::StatusOr<std::vector<Link>> ReadLinkTable(const std::filesystem::path& path, double cost,
                                                GridFile& world);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_LINK_TABLE_H_
