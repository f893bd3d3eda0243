// Roads that are for reaching, and not for passing through.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_OSM_TURNS_LOCAL_ROADS_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_OSM_TURNS_LOCAL_ROADS_H_

#include "client/formats/roads/osm/turns/road_graph.h"

namespace pathfinder::roads {

// Lets a route take local edges only at its start and at its end. So it is with the public roads
// that only they join to the rest. Each such edge is copied: for leaving, and for arriving.
void ForbidThroughTraffic(RoadGraph& graph);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_OSM_TURNS_LOCAL_ROADS_H_
