// Routes across squares, as legs in the eight directions.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_STRAIGHTENING_H_
#define PATHFINDER_SERVER_ENGINE_GRID_STRAIGHTENING_H_

#include "server/engine/cells/search/route.h"
#include "server/engine/cells/spaces/grid_view.h"

namespace pathfinder::squares {

// From an open cell to one in line with it; infinity if the way is blocked.
double LegCost(GridView& view, Cell from, Cell to);

// Replaces zigzags in `turns`, a cheapest route, with two legs wherever those cost no more.
Turns Straightened(GridView& view, Turns turns);

}  // namespace pathfinder::squares

#endif  // PATHFINDER_SERVER_ENGINE_GRID_STRAIGHTENING_H_
