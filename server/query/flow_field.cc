#include "server/query/flow_field.h"

#include "server/map/limits.h"
#include "server/map/status_macros.h"
#include "server/query/grid_query.h"
#include "server/search/neighbours.h"

namespace pathfinder {

absl::StatusOr<FlowField> GetFlowField(const QueryContext& context,
                                       const FlowFieldRequest& request) {
  RETURN_IF_ERROR(GridQuery::Validate("GetFlowField", context.map, request.traveller));
  RETURN_IF_ERROR(CheckCount("goals", request.goals.size(), 1, kMaxListLength));
  GridQuery query(context, request.traveller);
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
  AStar(space, kNoHeuristic, seeds, space.FloodPlan(), query.job(), [=](const Visit& visit) {
    const Cell cell = CellOf(visit.node);
    directions[cell.y * width + cell.x] =
        visit.parent == kNoNode ? kFlowAtGoal : DirectionOf(CellOf(visit.parent) - cell);
    return Verdict::kExpand;
  });
  return query.job().Finish(std::move(field));
}

absl::StatusOr<FlowField> Crop(const FlowField& field, const Rect& region) {
  const Box whole = Box{0, 0, kMaxGridSide, kMaxGridSide}.Clip(field.region);
  RETURN_IF_ERROR(CheckInside("region", region, whole));
  const Box box = whole.Clip(region);
  FlowField cropped = {region, ""};
  cropped.directions.reserve(box.area());
  for (int32_t y = box.top; y < box.bottom; ++y) {
    cropped.directions.append(field.directions,
                              (y - whole.top) * whole.width() + box.left - whole.left, box.width());
  }
  return cropped;
}

}  // namespace pathfinder
