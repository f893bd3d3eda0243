// A* over jump points, for maps and requests that CanJump.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_SEARCH_JUMP_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_GRID_SEARCH_JUMP_SEARCH_H_

#include "server/engine/grid/search/grid_search.h"

namespace pathfinder {

// The start is not a goal, and `rim` is not empty.
GridRoute SearchByJumps(GridQuery& query, const GridSearch& search, const Goals& rim);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_SEARCH_JUMP_SEARCH_H_
