// A* that crosses whole tiles by their matrices.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_TILE_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_TILE_SEARCH_H_

#include "server/engine/cells/search/goal_set.h"
#include "server/engine/cells/search/grid_query.h"
#include "server/engine/cells/search/grid_search.h"

namespace pathfinder {

// False if the query has no tiles, or too much of it is avoided or penalised for them to help.
bool CanSearchByTiles(GridQuery& query);

// The start is not a goal. `rim` is the goals', and not empty.
GridRoute SearchByTiles(GridQuery& query, const GridSearch& search, const GoalSet& goals,
                        const Goals& rim);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_TILE_SEARCH_H_
