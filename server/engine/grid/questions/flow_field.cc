#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/grid/grid_map.h"
#include "server/engine/grid/search/grid_query.h"
#include "server/engine/grid/spaces/neighbours.h"

namespace pathfinder {

absl::StatusOr<FlowField> GridMap::Answer(const QueryContext& context,
                                          const FlowFieldRequest& request) const {
  RETURN_IF_ERROR(GridQuery::Validate(*this, request.traveller));
  if (request.region) RETURN_IF_ERROR(CheckInside("region", *request.region, grid_->bounds()));
  GridQuery query(*this, context, request.traveller);
  ASSIGN_OR_RETURN(const std::vector<Cell> goals, query.LocateAll("goals", request.goals));
  query.StartAt(std::nullopt);
  const Grid& grid = query.grid();
  query.view().OpenIn(OpenCells::BlocksFor(grid));
  std::vector<Step> seeds;
  for (const Cell goal : goals) {
    if (query.view().IsOpen(goal)) seeds.push_back({NodeAt(goal), 0});
  }

  FlowField field = {{0, 0, grid.header().width, grid.header().height},
                     std::string(grid.bounds().area(), static_cast<char>(kFlowNoPath))};
  char* const directions = field.directions.data();
  const int32_t width = grid.width();
  Neighbours space(query.view(), {0, 0}, Way::kBackward, Neighbours::Moves::kCanonical);
  AStar(space, kNoHeuristic, seeds, space.FloodPlan(), query.work(), [=](const Visit& visit) {
    const Cell cell = CellOf(visit.node);
    directions[cell.y * width + cell.x] =
        visit.parent == kNoNode ? kFlowAtGoal : DirectionOf(CellOf(visit.parent) - cell);
    return Verdict::kExpand;
  });
  return query.work().Finish(std::move(field));
}

}  // namespace pathfinder
