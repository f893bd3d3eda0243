// Plans whose agents keep out of oncoming traffic.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_LANES_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_LANES_H_

#include <cstdint>

#include "server/engine/fleet/search/problem.h"

namespace pathfinder::fleet {

// Replaces a congested plan, if it can, with a cheaper one in which aisles are one-way streets.
// Replanning a few agents at a time does not find those. No plan costs less than `least`.
void ImproveByLanes(Problem& problem, StepBounds& bounds, int64_t least, Plan& plan);

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_LANES_H_
