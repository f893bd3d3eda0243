// OpenStreetMap's turn restrictions, as pairs of edges.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_OSM_RESTRICTIONS_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_OSM_RESTRICTIONS_H_

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "client/formats/roads/network/adjacency.h"
#include "client/formats/roads/network/network.h"

namespace pathfinder::roads {

struct Restriction {
  std::vector<int64_t> from_ways;
  std::vector<int64_t> to_ways;
  bool only = false;  // `to_ways` are the one way on, rather than forbidden.
  bool u_turn = false;
};

// Adds forbidden turns to a network whose edges are final. Both arguments must outlive it.
class TurnForbidder {
 public:
  // `edge_ways` has the ID of the way that each edge came from.
  TurnForbidder(Network& network, const std::vector<int64_t>& edge_ways);

  // False if the network has no such turn at `via`.
  bool Apply(const Restriction& restriction, uint32_t via);

 private:
  void Forbid(uint32_t from, uint32_t to);
  void ForbidTurningBack(uint32_t edge);

  Network& network_;
  const std::vector<int64_t>& edge_ways_;
  Adjacency in_;
  Adjacency out_;
  std::set<std::pair<uint32_t, uint32_t>> forbidden_;
};

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_OSM_RESTRICTIONS_H_
