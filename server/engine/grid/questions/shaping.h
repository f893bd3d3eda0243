// Turns a grid search's route into the form of path that was asked for.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_QUESTIONS_SHAPING_H_
#define PATHFINDER_SERVER_ENGINE_GRID_QUESTIONS_SHAPING_H_

#include "server/engine/core/questions/path.h"
#include "server/engine/grid/search/grid_search.h"
#include "server/engine/grid/spaces/grid_view.h"

namespace pathfinder {

// `route` has an end.
absl::StatusOr<Path> ShapePath(GridView& view, GridRoute route, PathForm form,
                               bool with_world_points, ReserveReply reserve_reply);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_QUESTIONS_SHAPING_H_
