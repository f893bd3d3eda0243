#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/graph/graph_map.h"
#include "server/engine/graph/search/trip.h"

namespace pathfinder {
namespace {

// A function of its own, so that the sum stays in a register: a long route spends more time here
// than in its search.
[[gnu::noinline]] double LengthThrough(const Graph& graph, const Vector3* positions,
                                       std::span<const NodeId> nodes) {
  double length = 0;
  for (size_t i = 1; i < nodes.size(); ++i) {
    length += graph.Distance(positions[nodes[i - 1]], positions[nodes[i]]);
  }
  return length;
}

// The line runs through the path's nodes, from and to any spot between nodes.
void AddGeometry(const GraphQuery& query, const Spot& start, const Spot& goal,
                 bool with_world_points, Path& path) {
  const Graph& graph = query.graph();
  const PointIndex& positions = *query.index().positions();
  const Vector3& last = path.nodes.empty() ? start.position : positions[path.nodes.back()];
  path.length = LengthThrough(graph, &positions[0], path.nodes);
  if (!start.is_node() && !path.nodes.empty()) {
    path.length += graph.Distance(start.position, positions[path.nodes.front()]);
  }
  if (!goal.is_node()) path.length += graph.Distance(last, goal.position);
  if (!with_world_points) return;
  path.world_x.reserve(path.nodes.size() + 2);
  path.world_y.reserve(path.nodes.size() + 2);
  const auto add = [&](Point point) {
    path.world_x.push_back(point.x);
    path.world_y.push_back(point.y);
  };
  if (!start.is_node()) add(graph.PointAt(start.position));
  for (const NodeId node : path.nodes) add(graph.PositionOf(node));
  if (!goal.is_node() && goal.position != last) add(graph.PointAt(goal.position));
}

const char* WhatIsInTheWay(const GraphQuery& query, NodeId start, NodeId goal) {
  if (!query.index().MayConnect(start, goal))
    return "No edge joins its part of the map to the goal's.";
  const bool has_closures =
      query.arcs().avoids_any() || !query.index().costs().ListClosed().empty();
  return has_closures ? "Closed edges, one-way edges or forbidden turns keep it from the goal."
                      : "One-way edges or forbidden turns keep it from the goal.";
}

std::string NameOfSpot(const Spot& spot) {
  return spot.is_node() ? absl::StrFormat("node %d", spot.from)
                        : absl::StrFormat("between nodes %d and %d", spot.from, spot.to);
}

}  // namespace

absl::StatusOr<PathAnswer> GraphMap::Answer(const QueryContext& context,
                                            const PathRequest& request) const {
  RETURN_IF_ERROR(CheckNotNegative("snap_radius", request.snap_radius.value_or(0)));
  GraphQuery query(*this, context);
  RETURN_IF_ERROR(query.Admit(request.traveller));
  ASSIGN_OR_RETURN(Trip trip, LocateTrip(query, request));
  if (!trip.start) return PathAnswer{.outcome = Outcome::kStartBlocked};
  if (std::ranges::none_of(trip.goals, &std::optional<Spot>::has_value)) {
    return PathAnswer{.outcome = Outcome::kGoalBlocked};
  }

  if (request.snap_reachable) SnapWithinReach(query, request, trip);
  const uint64_t expanded_before = query.work().expanded();
  GraphSearch search;
  search.max_cost = GraphQuery::ToLimit(request.max_cost.value_or(kInfinity));
  search.plain = request.algorithm == Algorithm::kAStar || request.max_expansions > 0;
  search.max_expansions = request.max_expansions;
  search.with_nodes = request.form != PathForm::kCostOnly;
  PathAnswer answer = SearchTrip(query, trip, std::move(search));
  answer.expanded = query.work().expanded() - expanded_before;
  if (answer.path && graph_->has_positions() && request.form != PathForm::kCostOnly) {
    const bool with_world_points = std::holds_alternative<Point>(request.start);
    if (const size_t places = answer.path->nodes.size();
        with_world_points && places >= kPlacesWorthReserving) {
      RETURN_IF_ERROR(context.reserve_reply(places * (2 * sizeof(double) + 1)));
    }
    AddGeometry(query, *trip.start, *trip.goals[answer.goal_index], with_world_points,
                *answer.path);
  }
  return query.work().Finish(std::move(answer));
}

absl::StatusOr<std::vector<std::string>> GraphMap::Remarks(const QueryContext& context,
                                                           const PathRequest& request,
                                                           Outcome outcome) const {
  GraphQuery query(*this, context);
  RETURN_IF_ERROR(query.Admit(request.traveller));
  const bool to_edges = request.snap_to_edges;
  ASSIGN_OR_RETURN(const auto start, query.Snap({"start"}, request.start, to_edges));
  ASSIGN_OR_RETURN(const auto goal, query.Snap({"goal"}, request.goals.front(), to_edges));
  if (!start || !goal) return std::vector<std::string>{"No edge is open for a point to snap to."};
  const auto too_far = [&](const char* end, const Location& location, const Spot& spot) {
    return absl::StrFormat(
        "The %s is %.6g from the nearest %s, which is more than snap_radius.", end,
        graph_->Distance(graph_->Embed(std::get<Point>(location)), spot.position),
        to_edges ? "spot on an edge, " + NameOfSpot(spot) : absl::StrFormat("node, %d", spot.from));
  };
  std::vector<std::string> remarks;
  if (outcome == Outcome::kStartBlocked) remarks.push_back(too_far("start", request.start, *start));
  if (outcome == Outcome::kGoalBlocked)
    remarks.push_back(too_far("goal", request.goals.front(), *goal));
  if (outcome == Outcome::kNoPath) {
    remarks.push_back(absl::StrFormat("The start, %s, can reach %d of the map's %d nodes. %s",
                                      NameOfSpot(*start), NodesInReach(query, *start).size(),
                                      graph_->node_count(),
                                      WhatIsInTheWay(query, start->from, goal->from)));
  }
  return query.work().Finish(std::move(remarks));
}

}  // namespace pathfinder
