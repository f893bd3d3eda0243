// What can be reached at all. These follow neighbours and links, and work out no costs.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_REACH_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_REACH_H_

#include <functional>
#include <span>
#include <vector>

#include "server/engine/mesh/search/view.h"

namespace pathfinder::mesh {

bool CanReach(const View& view, const Spot& start, std::span<const Spot> goals);

// All the faces that a spot leads to, in an order that depends on the map's content alone.
std::vector<FaceId> FacesReachedFrom(const View& view, const Spot& start);

// Whether a spot leads to an open face. The next search or walk spoils it.
std::function<bool(FaceId)> ReachTestFrom(const View& view, const Spot& start);

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_REACH_H_
