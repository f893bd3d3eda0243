// What a search finds.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_ROUTE_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_ROUTE_H_

#include <cstdint>
#include <vector>

#include "server/engine/mesh/surface/passages.h"

namespace pathfinder::mesh {

struct Waypoint {
  Vec2 at;
  FaceId face;            // An open one that touches it.
  EndId passage = kNone;  // If one led here: the end by which it was entered.
};

// Between waypoints, a straight walk or a passage.
struct Route {
  std::vector<Waypoint> waypoints;
  double cost = 0;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_ROUTE_H_
