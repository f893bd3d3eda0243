#include "server/query/sight.h"

#include "server/map/limits.h"
#include "server/map/status_macros.h"
#include "server/query/grid_query.h"
#include "server/query/segment.h"

namespace pathfinder {

absl::StatusOr<SightAnswer> CheckPath(const QueryContext& context, const SightRequest& request) {
  RETURN_IF_ERROR(GridQuery::Validate("CheckPath", context.map, request.traveller));
  RETURN_IF_ERROR(CheckCount("waypoints", request.waypoints.size(), 1, kMaxListLength));
  GridQuery query(context, request.traveller);
  ASSIGN_OR_RETURN(std::vector<Cell> cells, query.LocateAll("waypoints", request.waypoints));
  query.StartAt(cells.front());
  // A path of one cell, as FindPath gives when start is goal, is a segment of no length.
  if (cells.size() == 1) cells.push_back(cells.front());
  SightAnswer answer;
  for (uint32_t i = 0; i + 1 < cells.size() && answer.clear && query.job().Spend(); ++i) {
    if (const std::optional<Cell> wall = FirstWallOn(query.view(), cells[i], cells[i + 1])) {
      answer = {.clear = false, .blocked_segment = i, .blocked_cell = *wall};
    }
  }
  return query.job().Finish(answer);
}

}  // namespace pathfinder
