#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/graph/graph_map.h"
#include "server/engine/graph/search/graph_search.h"

namespace pathfinder {
namespace {

bool IsTooFar(const Graph& graph, const Location& location, NodeId node,
              std::optional<double> snap_radius) {
  const auto* point = std::get_if<Point>(&location);
  return point != nullptr && snap_radius &&
         graph.Distance(*point, graph.PositionOf(node)) > *snap_radius * (1 + 1e-9);
}

// Moves each goal that is a point, and out of reach, to the nearest node within reach and the
// radius.
void SnapToNodesInReach(GraphQuery& query, const PathRequest& request, GraphSearch& search) {
  const auto can_reach = [&](NodeGoal goal) {
    return SearchGraph(query, {.start = search.start, .goals = {goal}}).outcome == Outcome::kFound;
  };
  if (search.goals.size() == 1 && can_reach(search.goals.front())) return;
  const std::vector<NodeId> in_reach = NodesInReach(query, search.start);
  for (NodeGoal& goal : search.goals) {
    const auto* point = std::get_if<Point>(&request.goals[goal.index]);
    if (point == nullptr || std::ranges::binary_search(in_reach, goal.node)) continue;
    if (!query.work().Spend(std::ssize(in_reach) / 8)) return;
    const Vector3 wanted = query.graph().Embed(*point);
    const NodeId nearest = std::ranges::min(in_reach, {}, [&](NodeId node) {
      return StraightLine(wanted, (*query.index().positions())[node]);
    });
    if (!IsTooFar(query.graph(), *point, nearest, request.snap_radius)) goal.node = nearest;
  }
}

void AddGeometry(const GraphQuery& query, bool with_world_points, Path& path) {
  const PointIndex& positions = *query.index().positions();
  double length = 0;
  for (size_t i = 1; i < path.nodes.size(); ++i) {
    length += query.graph().Distance(positions[path.nodes[i - 1]], positions[path.nodes[i]]);
  }
  path.length = length;
  if (!with_world_points) return;
  for (const NodeId node : path.nodes) {
    path.world_x.push_back(query.graph().PositionOf(node).x);
    path.world_y.push_back(query.graph().PositionOf(node).y);
  }
}

const char* WhatIsInTheWay(const GraphQuery& query, NodeId start, NodeId goal) {
  if (!query.index().MayConnect(start, goal))
    return "No edge joins its part of the map to the goal's.";
  const bool has_closures =
      query.arcs().avoids_any() || !query.index().costs().ListClosed().empty();
  return has_closures ? "Closed edges, one-way edges or forbidden turns keep it from the goal."
                      : "One-way edges or forbidden turns keep it from the goal.";
}

}  // namespace

absl::StatusOr<PathAnswer> GraphMap::Answer(const QueryContext& context,
                                            const PathRequest& request) const {
  RETURN_IF_ERROR(CheckNotNegative("snap_radius", request.snap_radius.value_or(0)));
  GraphQuery query(*this, context);
  RETURN_IF_ERROR(query.Admit(request.traveller));
  const Graph& graph = query.graph();
  GraphSearch search;
  ASSIGN_OR_RETURN(search.start, query.Locate({"start"}, request.start));
  for (uint32_t i = 0; i < request.goals.size(); ++i) {
    ASSIGN_OR_RETURN(const NodeId node,
                     query.Locate(GoalField(i, request.goals.size()), request.goals[i]));
    if (!IsTooFar(graph, request.goals[i], node, request.snap_radius))
      search.goals.push_back({node, i});
  }
  if (IsTooFar(graph, request.start, search.start, request.snap_radius)) {
    return PathAnswer{.outcome = Outcome::kStartBlocked};
  }
  if (search.goals.empty()) return PathAnswer{.outcome = Outcome::kGoalBlocked};

  if (request.snap_reachable) SnapToNodesInReach(query, request, search);
  const uint64_t expanded_before = query.work().expanded();
  search.max_cost = GraphQuery::ToLimit(request.max_cost.value_or(kInfinity));
  search.plain = request.algorithm == Algorithm::kAStar || request.max_expansions > 0;
  search.max_expansions = request.max_expansions;
  search.with_nodes = request.form != PathForm::kCostOnly;
  PathAnswer answer = SearchGraph(query, std::move(search));
  answer.expanded = query.work().expanded() - expanded_before;
  if (answer.path && graph.has_positions()) {
    const bool with_world_points = std::holds_alternative<Point>(request.start);
    if (const size_t places = answer.path->nodes.size();
        with_world_points && places >= kPlacesWorthReserving) {
      RETURN_IF_ERROR(context.reserve_reply(places * (2 * sizeof(double) + 1)));
    }
    AddGeometry(query, with_world_points, *answer.path);
  }
  return query.work().Finish(std::move(answer));
}

absl::StatusOr<std::vector<std::string>> GraphMap::Remarks(const QueryContext& context,
                                                           const PathRequest& request,
                                                           Outcome outcome) const {
  GraphQuery query(*this, context);
  RETURN_IF_ERROR(query.Admit(request.traveller));
  ASSIGN_OR_RETURN(const NodeId start, query.Locate({"start"}, request.start));
  ASSIGN_OR_RETURN(const NodeId goal, query.Locate({"goal"}, request.goals.front()));
  const auto too_far = [&](const char* end, const Location& location, NodeId node) {
    return absl::StrFormat(
        "The %s is %.6g from the nearest node, %d, which is more than snap_radius.", end,
        graph_->Distance(std::get<Point>(location), graph_->PositionOf(node)), node);
  };
  std::vector<std::string> remarks;
  if (outcome == Outcome::kStartBlocked) remarks.push_back(too_far("start", request.start, start));
  if (outcome == Outcome::kGoalBlocked)
    remarks.push_back(too_far("goal", request.goals.front(), goal));
  if (outcome == Outcome::kNoPath) {
    remarks.push_back(absl::StrFormat("The start, node %d, can reach %d of the map's %d nodes. %s",
                                      start, NodesInReach(query, start).size(),
                                      graph_->node_count(), WhatIsInTheWay(query, start, goal)));
  }
  return query.work().Finish(std::move(remarks));
}

}  // namespace pathfinder
