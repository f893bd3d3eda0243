// Turns a grid search's route into the form of path that was asked for.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_QUESTIONS_SHAPING_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_QUESTIONS_SHAPING_H_

#include "server/engine/cells/search/grid_search.h"
#include "server/engine/cells/spaces/grid_view.h"
#include "server/engine/core/questions/path.h"

namespace pathfinder {

// `route` has an end.
absl::StatusOr<Path> ShapePath(GridView& view, GridRoute route, PathForm form,
                               bool with_world_points, ReserveReply reserve_reply);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_QUESTIONS_SHAPING_H_
