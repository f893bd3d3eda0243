#include "server/base/status_macros.h"
#include "server/engine/cells/grid_map.h"
#include "server/engine/cells/search/grid_query.h"
#include "server/engine/cells/spaces/neighbours.h"
#include "server/engine/core/questions/collect_reachable.h"

namespace pathfinder {

absl::StatusOr<Reachable> GridMap::Answer(const QueryContext& context,
                                          const ReachableRequest& request) const {
  RETURN_IF_ERROR(GridQuery::Validate(*this, request.traveller));
  GridQuery query(*this, context, request.traveller);
  ASSIGN_OR_RETURN(const Cell start, query.Locate({"start"}, request.start));
  query.StartAt(start);
  if (!query.view().IsOpen(start)) return query.work().Finish(Reachable());
  Neighbours space(query.view(), start, Way::kForward, Neighbours::Moves::kCanonical);
  const SearchPlan plan = {.bucket_width = query.view().cheapest().straight / 16,
                           .max_estimate = query.view().ToLimit(request.max_cost)};
  const Levels& levels = grid_->levels();
  return CollectReachable(
      space, NodeAt(start), plan, request, context.reserve_reply, query.work(),
      [&](const Visit& visit, Reachable& reachable) {
        Cell cell = CellOf(visit.node);
        if (levels.count() > 1)
          cell = cell - levels.OriginOf(reachable.levels.emplace_back(levels.LevelOf(cell)));
        reachable.x.push_back(cell.x);
        reachable.y.push_back(cell.y);
        reachable.costs.push_back(query.rules().ToCost(visit.cost));
      });
}

}  // namespace pathfinder
