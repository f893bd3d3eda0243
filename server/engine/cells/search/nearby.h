// Questions about a cell's surroundings that need no search.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_NEARBY_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_NEARBY_H_

#include <cstdint>
#include <optional>

#include "server/engine/cells/search/goal_set.h"
#include "server/engine/cells/search/grid_query.h"

namespace pathfinder {

// Whether a small fill shows that the open cell `cell` is shut in a pocket that lacks `other`. This
// catches a goal that edits or `avoid` have shut in, for which a search would flood the map.
bool IsWalledOff(GridView& view, Cell cell, std::optional<Cell> other);

// The open cells nearest to any of `centres`, within a squared radius: sorted, each with the index
// of a centre that it is nearest to. Leaves out cells that are known not to connect to `start`.
Goals NearestOpenCells(GridQuery& query, const Goals& centres, int64_t squared_radius,
                       std::optional<Cell> start = std::nullopt);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_NEARBY_H_
