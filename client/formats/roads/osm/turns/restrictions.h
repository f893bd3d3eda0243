// OpenStreetMap's turn restrictions, as forbidden pairs of edges.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_OSM_TURNS_RESTRICTIONS_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_OSM_TURNS_RESTRICTIONS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "client/formats/roads/osm/turns/road_graph.h"

namespace pathfinder::roads {

struct Restriction {
  std::vector<int64_t> from_ways;
  std::vector<int64_t> via_ways;
  std::optional<uint32_t> via_node;  // In the graph.
  std::vector<int64_t> to_ways;
  bool only = false;  // `to_ways` are the one way on, rather than forbidden.
  bool u_turn = false;
};

// A route on the edge `from` that a restriction keeps from going on to the edge `goal`.
struct Hindrance {
  uint32_t from;
  uint32_t goal;
};

struct AppliedRestrictions {
  size_t count = 0;  // The rest name ways that are missing, closed or do not meet.
  std::vector<Hindrance> hindrances;
};

// `graph` has no copies yet, and each way's edges lie together.
AppliedRestrictions ApplyRestrictions(std::span<const Restriction> restrictions, RoadGraph& graph);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_OSM_TURNS_RESTRICTIONS_H_
