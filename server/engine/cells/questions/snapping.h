// Moves a path's ends from where the agent cannot stand, or cannot get to.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_QUESTIONS_SNAPPING_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_QUESTIONS_SNAPPING_H_

#include <cstdint>
#include <optional>

#include "server/engine/cells/search/goal_set.h"
#include "server/engine/cells/search/grid_query.h"

namespace pathfinder {

// `cell` if it is open, or else the nearest open one within the radius.
std::optional<Cell> Snap(GridQuery& query, Cell cell, int64_t squared_radius);

// Moves each goal to the nearest cell within the radius that the open cell `start` can reach, if
// any.
void SnapWithinReach(GridQuery& query, Cell start, int64_t squared_radius, Goals& goals);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_QUESTIONS_SNAPPING_H_
