// What OpenStreetMap's tags mean to a driver and to a walker.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_OSM_PROFILE_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_OSM_PROFILE_H_

#include "absl/strings/string_view.h"
#include "client/formats/roads/osm/elements/element.h"
#include "client/formats/roads/osm/osm.h"

namespace pathfinder::roads {

enum class Access {
  kClosed,
  kLocal,  // For reaching a place, and not for passing through.
  kOpen,
};

// One direction of a way.
struct Lane {
  Access access = Access::kClosed;
  double km_per_hour = 0;
};

// Along and against the order of a way's nodes.
struct Lanes {
  bool any_open() const {
    return forward.access != Access::kClosed || backward.access != Access::kClosed;
  }

  Lane forward;
  Lane backward;
};

Lanes LanesOf(const Tags& way, Profile profile);

Access AccessThrough(const Tags& node, Profile profile);

bool IsTurningCircle(const Tags& node);

// The `no_*` or `only_*` of a turn restriction that binds the profile at all times, else empty.
absl::string_view RestrictionOn(const Tags& relation, Profile profile);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_OSM_PROFILE_H_
