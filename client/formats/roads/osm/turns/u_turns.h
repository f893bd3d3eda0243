// Keeps routes from getting round a restriction by turning round further on.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_OSM_TURNS_U_TURNS_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_OSM_TURNS_U_TURNS_H_

#include <span>

#include "client/formats/roads/osm/turns/restrictions.h"

namespace pathfinder::roads {

// A cheapest route turns round only to undo a hindrance, and only if that beats driving round the
// block. So this forbids just the U-turns that are so near, and leaves most of the graph as simple
// to search as it was. The nearest dead end or turning circle is left: as it is where there is no
// way round, and otherwise by a copy of the edge back that costs the way round as well. Only a car
// with no other choice takes that, as when an edit has closed the way round.
void ForbidUTurns(std::span<const Hindrance> hindrances, RoadGraph& graph);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_OSM_TURNS_U_TURNS_H_
