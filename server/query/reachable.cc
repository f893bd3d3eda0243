#include "server/query/reachable.h"

#include "absl/container/flat_hash_set.h"
#include "server/map/status_macros.h"
#include "server/query/graph_query.h"
#include "server/query/grid_query.h"
#include "server/search/neighbours.h"

namespace pathfinder {
namespace {

// A cost, and two short coordinates or one node, as protobuf packs them.
constexpr size_t kReplyBytesPerPlace = 12;

// Floods from `start`, cheapest first. `add` records a visit in the answer.
template <Space SpaceType, typename Add>
absl::StatusOr<Reachable> CollectReachable(SpaceType& space, Node start, const SearchPlan& plan,
                                           const ReachableRequest& request, Job& job, Add add) {
  const size_t max_places = request.max_reply_bytes / kReplyBytesPerPlace;
  Reachable reachable;
  const Step seed = {start, 0};
  AStar(space, kNoHeuristic, {&seed, 1}, plan, job, [&](const Visit& visit) {
    add(visit, reachable);
    return reachable.costs.size() > max_places ? Verdict::kStop : Verdict::kExpand;
  });
  if (reachable.costs.size() <= max_places) return job.Finish(std::move(reachable));
  return absl::OutOfRangeError(absl::StrCat("max_cost ", request.max_cost, " reaches more than ",
                                            max_places, " places, which is all that a reply of ",
                                            request.max_reply_bytes, " bytes holds"));
}

absl::StatusOr<Reachable> GetReachableCells(const QueryContext& context,
                                            const ReachableRequest& request) {
  RETURN_IF_ERROR(GridQuery::Validate("GetReachable", context.map, request.traveller));
  GridQuery query(context, request.traveller);
  ASSIGN_OR_RETURN(const Cell start, query.Locate({"start"}, request.start));
  query.StartAt(start);
  if (!query.view().IsOpen(start)) return query.job().Finish(Reachable());
  Neighbours space(query.view(), start, Way::kForward, Neighbours::Moves::kCanonical);
  const SearchPlan plan = {.bucket_width = query.view().cheapest().straight / 16,
                           .max_estimate = query.rules().ToLimit(request.max_cost)};
  return CollectReachable(space, NodeAt(start), plan, request, query.job(),
                          [&](const Visit& visit, Reachable& reachable) {
                            reachable.x.push_back(CellOf(visit.node).x);
                            reachable.y.push_back(CellOf(visit.node).y);
                            reachable.costs.push_back(query.rules().ToCost(visit.cost));
                          });
}

absl::StatusOr<Reachable> GetReachableNodes(const QueryContext& context,
                                            const ReachableRequest& request) {
  RETURN_IF_ERROR(GraphQuery::Validate(request.traveller));
  GraphQuery query(context);
  ASSIGN_OR_RETURN(const NodeId start, query.Locate({"start"}, request.start));
  const Arcs& arcs = query.index().arcs();
  const SearchPlan plan = {.bucket_width = arcs.bucket_width(),
                           .max_estimate = GraphQuery::ToLimit(request.max_cost)};
  // Forbidden turns make a search come to a node more than once.
  const bool may_repeat = arcs.slots() > query.graph().node_count();
  absl::flat_hash_set<NodeId> listed;
  return CollectReachable(arcs, start, plan, request, query.job(),
                          [&](const Visit& visit, Reachable& reachable) {
                            const NodeId node = arcs.NodeOf(visit.node);
                            if (may_repeat && !listed.insert(node).second) return;
                            reachable.nodes.push_back(node);
                            reachable.costs.push_back(visit.cost);
                          });
}

}  // namespace

absl::StatusOr<Reachable> GetReachable(const QueryContext& context,
                                       const ReachableRequest& request) {
  RETURN_IF_ERROR(CheckNotNegative("max_cost", request.max_cost));
  return context.map.graph() ? GetReachableNodes(context, request)
                             : GetReachableCells(context, request);
}

}  // namespace pathfinder
