#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_OSM_OSM_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_OSM_OSM_H_

#include <filesystem>
#include <functional>

#include "absl/status/statusor.h"
#include "client/formats/roads/network/network.h"

namespace pathfinder::roads {

enum class Profile { kCar, kFoot };

// Called now and then with the share of the work that is done, from 0 to 1.
using Progress = std::function<void(double)>;

// Reads .osm.pbf, .osm, .osm.gz or .osm.bz2. Costs are seconds, and node names are OSM node IDs.
absl::StatusOr<Network> ReadOsm(const std::filesystem::path& file, Profile profile,
                                const Progress& progress = {});

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_OSM_OSM_H_
