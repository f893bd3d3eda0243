#include "server/base/status_macros.h"
#include "server/engine/core/questions/collect_reachable.h"
#include "server/engine/grid/grid_map.h"
#include "server/engine/grid/search/grid_query.h"
#include "server/engine/grid/spaces/neighbours.h"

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
                           .max_estimate = query.rules().ToLimit(request.max_cost)};
  return CollectReachable(space, NodeAt(start), plan, request, context.reserve_reply, query.work(),
                          [&](const Visit& visit, Reachable& reachable) {
                            reachable.x.push_back(CellOf(visit.node).x);
                            reachable.y.push_back(CellOf(visit.node).y);
                            reachable.costs.push_back(query.rules().ToCost(visit.cost));
                          });
}

}  // namespace pathfinder
