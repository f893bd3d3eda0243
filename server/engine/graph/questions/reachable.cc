#include "absl/container/flat_hash_set.h"
#include "server/base/status_macros.h"
#include "server/engine/core/questions/collect_reachable.h"
#include "server/engine/graph/graph_map.h"
#include "server/engine/graph/search/graph_query.h"

namespace pathfinder {

absl::StatusOr<Reachable> GraphMap::Answer(const QueryContext& context,
                                           const ReachableRequest& request) const {
  GraphQuery query(*this, context);
  RETURN_IF_ERROR(query.Admit(request.traveller));
  ASSIGN_OR_RETURN(const NodeId start, query.Locate({"start"}, request.start));
  const OpenArcs& arcs = query.arcs();
  const SearchPlan plan = {.bucket_width = arcs.bucket_width(),
                           .max_estimate = GraphQuery::ToLimit(request.max_cost)};
  // Forbidden turns make a search come to a node more than once.
  const bool may_repeat = arcs.slots() > query.graph().node_count();
  absl::flat_hash_set<NodeId> listed;
  return CollectReachable(arcs, start, plan, request, context.reserve_reply, query.work(),
                          [&](const Visit& visit, Reachable& reachable) {
                            const NodeId node = arcs.NodeOf(visit.node);
                            if (may_repeat && !listed.insert(node).second) return;
                            reachable.nodes.push_back(node);
                            reachable.costs.push_back(visit.cost);
                          });
}

}  // namespace pathfinder
