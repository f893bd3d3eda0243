// A* over a grid's neighbouring cells, which serves any map and request.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_STEP_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_STEP_SEARCH_H_

#include "server/engine/cells/search/grid_search.h"

namespace pathfinder {

// The start is not a goal. `rim` is the goals', or empty if that is not listed.
GridRoute SearchBySteps(GridQuery& query, const GridSearch& search, const GoalSet& goals,
                        const Goals& rim);

// For GridSearch::shortest_line. The goal can be reached.
GridRoute SearchForShortestLine(GridQuery& query, Cell start, const GoalSet& goal);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_STEP_SEARCH_H_
