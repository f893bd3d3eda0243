// FindPath on a grid.

#ifndef PATHFINDER_SERVER_QUERY_GRID_PATH_H_
#define PATHFINDER_SERVER_QUERY_GRID_PATH_H_

#include "server/query/path.h"

namespace pathfinder {

absl::StatusOr<PathAnswer> FindGridPath(const QueryContext& context, const PathRequest& request);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_QUERY_GRID_PATH_H_
