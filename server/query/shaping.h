// Turns a grid search's route into the form of path that was asked for.

#ifndef PATHFINDER_SERVER_QUERY_SHAPING_H_
#define PATHFINDER_SERVER_QUERY_SHAPING_H_

#include "server/query/path.h"
#include "server/search/grid_view.h"

namespace pathfinder {

// Consumes Scratch::route, whose `cost` is in the rules' units.
Path ShapePath(GridView& view, double cost, PathForm form, bool with_world_points);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_QUERY_SHAPING_H_
