#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_OSM_OSM_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_OSM_OSM_H_

#include <filesystem>
#include <functional>

#include "absl/status/statusor.h"
#include "client/formats/roads/network/network.h"

namespace pathfinder::roads {

enum class Profile { kCar, kFoot };
enum class OsmEncoding { kPbf, kXml, kJson };

// Called now and then with the share of the work that is done, from 0 to 1.
using Progress = std::function<void(double)>;

// Costs are seconds, and node names are OSM node IDs.
absl::StatusOr<Network> ReadOsm(const std::filesystem::path& file, OsmEncoding encoding,
                                Profile profile, const Progress& progress = {});

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_OSM_OSM_H_
