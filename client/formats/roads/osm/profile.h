// What OpenStreetMap's tags mean to a driver and to a walker.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_OSM_PROFILE_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_OSM_PROFILE_H_

#include <optional>

#include "absl/strings/string_view.h"
#include "client/formats/roads/osm/osm.h"
#include "osmium/osm/tag.hpp"

namespace pathfinder::roads {

// Speeds in km/h along and against the order of a way's nodes; 0 where that direction is closed.
struct WaySpeeds {
  double forward = 0;
  double backward = 0;
};

WaySpeeds SpeedsOn(const osmium::TagList& way, Profile profile);

bool IsBarrier(const osmium::TagList& node, Profile profile);

// A `maxspeed` value in km/h; nothing if it states no limit.
std::optional<double> ParseMaxSpeed(absl::string_view value);

// The `no_*` or `only_*` of a turn restriction that binds the profile at all times, else empty.
absl::string_view RestrictionOn(const osmium::TagList& relation, Profile profile);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_OSM_PROFILE_H_
