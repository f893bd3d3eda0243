// Any plan, as soon as possible.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_FIRST_PLAN_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_FIRST_PLAN_H_

#include <optional>

#include "server/engine/fleet/search/problem.h"
#include "server/engine/fleet/search/trip_search.h"

namespace pathfinder::fleet {

// Unset if there is none, or the work is interrupted.
std::optional<Plan> FindFirstPlan(Problem& problem, StepBounds& bounds, TripSearch& trips);

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_FIRST_PLAN_H_
