// A route across many levels: its links are chosen first, and then each walk between them.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_HOP_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_HOP_SEARCH_H_

#include "server/engine/cells/search/grid_search.h"

namespace pathfinder {

// Whether the query's indexes have LinkHops that hold for it, and suit these ends.
bool CanHop(GridQuery& query, Cell start, Cell goal);

// CanHop holds, and `goal` is the whole rim of `goals`.
GridRoute SearchByHops(GridQuery& query, const GridSearch& search, const GoalSet& goals, Goal goal);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_HOP_SEARCH_H_
