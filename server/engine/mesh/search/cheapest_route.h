// The cheapest route to any of some goals, with no index.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_CHEAPEST_ROUTE_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_CHEAPEST_ROUTE_H_

#include <cstdint>
#include <optional>
#include <span>

#include "server/engine/mesh/search/cone_search.h"

namespace pathfinder::mesh {

struct RouteToGoal {
  Route route;
  uint32_t goal;
};

// Exact where open terrains cost alike. Otherwise it finds a route through gates, and refines that.
std::optional<RouteToGoal> CheapestRoute(const View& view, const Spot& start,
                                         std::span<const Spot> goals, const ConePlan& plan = {});

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_CHEAPEST_ROUTE_H_
