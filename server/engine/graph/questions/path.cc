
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

void AddGeometry(const GraphQuery& query, bool with_world_points, Path& path) {
  const PointIndex& positions = *query.index().positions();
  for (size_t i = 1; i < path.nodes.size(); ++i) {
    path.length += query.graph().Distance(positions[path.nodes[i - 1]], positions[path.nodes[i]]);
  }
  if (!with_world_points) return;
  for (const NodeId node : path.nodes) {
    path.world_x.push_back(query.graph().PositionOf(node).x);
    path.world_y.push_back(query.graph().PositionOf(node).y);
  }
}

}  // namespace

absl::StatusOr<PathAnswer> GraphMap::Answer(const QueryContext& context,
                                            const PathRequest& request) const {
  RETURN_IF_ERROR(CheckNotNegative("snap_radius", request.snap_radius.value_or(0)));
  GraphQuery query(*this, context);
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

  search.max_cost = GraphQuery::ToLimit(request.max_cost.value_or(kInfinity));
  search.plain = request.algorithm == Algorithm::kAStar || request.max_expansions > 0;
  search.max_expansions = request.max_expansions;
  search.with_nodes = request.form != PathForm::kCostOnly;
  PathAnswer answer = SearchGraph(query, std::move(search));
  answer.expanded = query.work().expanded();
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

}  // namespace pathfinder
