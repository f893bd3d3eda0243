#include "server/base/status_macros.h"
#include "server/engine/cells/grid_map.h"
#include "server/engine/cells/search/grid_query.h"
#include "server/engine/cells/spaces/neighbours.h"
#include "server/engine/core/limits.h"

namespace pathfinder {

absl::StatusOr<FlowField> GridMap::Answer(const QueryContext& context,
                                          const FlowFieldRequest& request) const {
  RETURN_IF_ERROR(GridQuery::Validate(*this, request.traveller));
  const Levels& levels = grid_->levels();
  if (request.region) {
    RETURN_IF_ERROR(CheckInside("region", *request.region, levels.size()));
    RETURN_IF_ERROR(CheckLevel({"region"}, request.region->level, levels.count()));
  }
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
                     std::string(grid.cell_count(), static_cast<char>(kFlowNoPath))};
  char* const directions = field.directions.data();
  const int32_t width = levels.size().width();
  const auto position_of = [&, flat = levels.count() == 1](Cell cell) -> uint32_t {
    if (flat) return cell.y * width + cell.x;
    const uint32_t level = levels.LevelOf(cell);
    cell = cell - levels.OriginOf(level);
    return level * levels.size().area() + cell.y * width + cell.x;
  };
  Neighbours space(query.view(), {0, 0}, Way::kBackward, Neighbours::Moves::kCanonical);
  if (query.rules().has_tied_steps()) space.PreferShorterLines();
  AStar(space, kNoHeuristic, seeds, space.FloodPlan(), query.work(), [&](const Visit& visit) {
    const Cell cell = CellOf(visit.node);
    const uint32_t position = position_of(cell);
    if (visit.parent == kNoNode) {
      directions[position] = kFlowAtGoal;
    } else if (const std::optional<uint32_t> link = space.LinkBetween(visit.parent, visit.node)) {
      directions[position] = kFlowByLink;
      field.links.push_back({position, *link});
    } else {
      directions[position] = DirectionOf(CellOf(visit.parent) - cell);
    }
    return Verdict::kExpand;
  });
  std::ranges::sort(field.links, {}, &FlowField::LinkAt::position);
  return query.work().Finish(std::move(field));
}

}  // namespace pathfinder
