#include "server/query/path.h"

#include "server/map/limits.h"
#include "server/map/status_macros.h"
#include "server/query/graph_path.h"
#include "server/query/grid_path.h"

namespace pathfinder {

absl::StatusOr<PathAnswer> FindPath(const QueryContext& context, const PathRequest& request) {
  RETURN_IF_ERROR(CheckCount("goals", request.goals.size(), 1, kMaxListLength));
  RETURN_IF_ERROR(CheckNotNegative("max_cost", request.max_cost.value_or(0)));
  return context.map.graph() ? FindGraphPath(context, request) : FindGridPath(context, request);
}

}  // namespace pathfinder
