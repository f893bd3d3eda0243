// The cheapest way out of range of some threats.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_FLIGHT_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_FLIGHT_H_

#include <cstdint>

#include "server/engine/cells/search/grid_search.h"

namespace pathfinder {

// Ends at least `squared_radius` from every centre of `threats`. Failing that, with
// `allow_partial`, at the cell farthest from the nearest.
GridRoute Flee(GridQuery& query, const GridSearch& search, const GoalSet& threats,
               int64_t squared_radius, bool allow_partial);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_FLIGHT_H_
