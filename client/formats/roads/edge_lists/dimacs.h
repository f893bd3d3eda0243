#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_DIMACS_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_DIMACS_H_

#include <filesystem>

#include "absl/status/statusor.h"
#include "client/formats/roads/network/network.h"

namespace pathfinder::roads {

// Reads a .gr file of the 9th DIMACS challenge, and the .co file beside it if there is one.
absl::StatusOr<Network> ReadDimacs(const std::filesystem::path& path);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_DIMACS_H_
