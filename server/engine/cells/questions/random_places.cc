
#include "server/base/status_macros.h"
#include "server/engine/cells/grid_map.h"
#include "server/engine/cells/search/grid_query.h"
#include "server/engine/cells/spaces/neighbours.h"

namespace pathfinder {

absl::StatusOr<std::vector<Location>> GridMap::Answer(const QueryContext& context,
                                                      const RandomPlacesRequest& request) const {
  RETURN_IF_ERROR(GridQuery::Validate(*this, request.traveller));
  GridQuery query(*this, context, request.traveller);
  ASSIGN_OR_RETURN(const Cell start, query.Locate({"start"}, request.start));
  query.StartAt(start);
  std::vector<Location> places;
  if (!query.view().IsOpen(start)) return query.work().Finish(std::move(places));

  // No index bears on a flood, so its order depends on the map alone.
  Neighbours space(query.view(), start, Way::kForward, Neighbours::Moves::kCanonical);
  SearchPlan plan = space.FloodPlan();
  plan.max_estimate = query.view().ToLimit(request.max_cost.value_or(kInfinity));
  std::vector<Node> in_reach;
  const Step seed = {NodeAt(start), 0};
  AStar(space, kNoHeuristic, {&seed, 1}, plan, query.work(), [&](const Visit& visit) {
    in_reach.push_back(visit.node);
    return Verdict::kExpand;
  });
  if (query.work().interrupted()) return query.work().Finish(std::move(places));
  for (const Node node : DrawPlaces(in_reach, request))
    places.push_back(grid_->levels().LocationOf(CellOf(node)));
  return places;
}

}  // namespace pathfinder
