// OpenStreetMap's speed limits, as numbers and as each country's zones.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_OSM_SPEED_LIMITS_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_OSM_SPEED_LIMITS_H_

#include <optional>

#include "absl/strings/string_view.h"
#include "client/formats/roads/osm/elements/element.h"

namespace pathfinder::roads {

// In km/h; nothing if the way states none. `direction` is ":forward" or ":backward".
std::optional<double> SpeedLimitOn(const Tags& way, absl::string_view direction);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_OSM_SPEED_LIMITS_H_
