// FindPath on a graph.

#ifndef PATHFINDER_SERVER_QUERY_GRAPH_PATH_H_
#define PATHFINDER_SERVER_QUERY_GRAPH_PATH_H_

#include "server/query/path.h"

namespace pathfinder {

absl::StatusOr<PathAnswer> FindGraphPath(const QueryContext& context, const PathRequest& request);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_QUERY_GRAPH_PATH_H_
