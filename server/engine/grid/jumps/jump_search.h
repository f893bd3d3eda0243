// A* over jump points, for maps and requests that CanJump.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_JUMPS_JUMP_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_GRID_JUMPS_JUMP_SEARCH_H_

#include "server/engine/cells/search/grid_search.h"

namespace pathfinder {

// As Tiling::SearchQuickly.
bool SearchByJumps(GridQuery& query, const GridSearch& search, std::span<const Goal> rim,
                   GridRoute& route);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_JUMPS_JUMP_SEARCH_H_
