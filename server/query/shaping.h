// Turns a grid search's route into the form of path that was asked for.

#ifndef PATHFINDER_SERVER_QUERY_SHAPING_H_
#define PATHFINDER_SERVER_QUERY_SHAPING_H_

#include "server/query/grid_search.h"
#include "server/query/path.h"

namespace pathfinder {

// Consumes Scratch::route.
Path ShapePath(GridView& view, const GridRoute& route, PathForm form, bool with_world_points);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_QUERY_SHAPING_H_
