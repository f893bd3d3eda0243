#include "server/base/status_macros.h"
#include "server/engine/graph/graph_map.h"
#include "server/engine/graph/search/graph_search.h"

namespace pathfinder {

absl::StatusOr<std::vector<Location>> GraphMap::Answer(const QueryContext& context,
                                                       const RandomPlacesRequest& request) const {
  GraphQuery query(*this, context);
  RETURN_IF_ERROR(query.Admit(request.traveller));
  ASSIGN_OR_RETURN(const NodeId start, query.Locate({"start"}, request.start));
  const std::vector<NodeId> drawn = DrawPlaces(
      NodesInReach(query, Spot::At(start), request.max_cost.value_or(kInfinity)), request);
  return query.work().Finish(std::vector<Location>(drawn.begin(), drawn.end()));
}

}  // namespace pathfinder
