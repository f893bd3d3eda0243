// A* over a grid's neighbouring cells, which serves any map and request.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_SEARCH_STEP_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_GRID_SEARCH_STEP_SEARCH_H_

#include "server/engine/grid/search/grid_search.h"

namespace pathfinder {

// The start is not a goal. `rim` is the goals', or empty if that is not listed.
GridRoute SearchBySteps(GridQuery& query, const GridSearch& search, const GoalSet& goals,
                        const Goals& rim);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_SEARCH_STEP_SEARCH_H_
