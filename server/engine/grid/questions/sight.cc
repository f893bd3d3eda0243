#include "server/base/status_macros.h"
#include "server/engine/grid/grid_map.h"
#include "server/engine/grid/questions/segment.h"
#include "server/engine/grid/search/grid_query.h"

namespace pathfinder {

absl::StatusOr<SightAnswer> GridMap::Answer(const QueryContext& context,
                                            const SightRequest& request) const {
  RETURN_IF_ERROR(GridQuery::Validate(*this, request.traveller));
  GridQuery query(*this, context, request.traveller);
  ASSIGN_OR_RETURN(std::vector<Cell> cells, query.LocateAll("waypoints", request.waypoints));
  query.StartAt(cells.front());
  // A path of one cell, as FindPath gives when start is goal, is a segment of no length.
  if (cells.size() == 1) cells.push_back(cells.front());
  SightAnswer answer;
  for (uint32_t i = 0; i + 1 < cells.size() && answer.clear && query.work().Spend(); ++i) {
    if (const std::optional<Cell> wall = FirstWallOn(query.view(), cells[i], cells[i + 1])) {
      answer = {.clear = false, .blocked_segment = i, .blocked_cell = *wall};
    }
  }
  return query.work().Finish(answer);
}

}  // namespace pathfinder
