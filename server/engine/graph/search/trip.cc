#include "server/engine/graph/search/trip.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "server/base/status_macros.h"
#include "server/engine/graph/search/terminals.h"

namespace pathfinder {
namespace {

std::optional<Spot> WithinRadius(const GraphQuery& query, const PathRequest& request,
                                 const Location& location, const std::optional<Spot>& spot) {
  const auto* point = std::get_if<Point>(&location);
  if (!spot || point == nullptr || !request.snap_radius) return spot;
  const double distance = query.graph().Distance(query.graph().Embed(*point), spot->position);
  return distance > *request.snap_radius * (1 + 1e-9) ? std::nullopt : spot;
}

// The lowest among equals.
template <typename Filter>
std::optional<Spot> NearestNode(GraphQuery& query, const Vector3& point, Filter accept) {
  const PointIndex& positions = *query.index().positions();
  std::optional<Spot> nearest;
  if (!query.work().Spend(query.graph().node_count() / 8)) return nearest;
  double least = kInfinity;
  for (NodeId node = 0; node < query.graph().node_count(); ++node) {
    if (StraightLine(point, positions[node]) >= least || !accept(node)) continue;
    least = StraightLine(point, positions[node]);
    nearest = {node, node, 0, positions[node]};
  }
  return nearest;
}

// All that a start can reach.
class Range {
 public:
  Range(GraphQuery& query, const Spot& start)
      : query_(query),
        start_(start),
        nodes_(query.graph().node_count()),
        edges_(query.graph().edge_count()),
        search_nodes_(query.arcs().slots()) {
    ForEachInReach(query, start, kInfinity, [&](Node node) {
      search_nodes_[node] = true;
      nodes_[query.arcs().NodeOf(node)] = true;
      query.index().arcs().ForEachArc(node, [&](const Arc& arc) { edges_[arc.edge] = true; });
    });
  }

  size_t size() const { return std::count(nodes_.begin(), nodes_.end(), true); }
  bool HasNode(NodeId node) const { return nodes_[node]; }

  bool Has(const Spot& spot) const {
    Terminals arrivals;
    AppendArrivals(query_, spot, 0, arrivals);
    return CostWithinEdge(query_, start_, spot) != kInfinity ||
           std::ranges::any_of(arrivals, [&](auto& end) { return search_nodes_[end.node]; });
  }

  std::optional<Spot> NearestTo(const Vector3& point, bool on_edges) const {
    if (!on_edges) return NearestNode(query_, point, [&](NodeId node) { return nodes_[node]; });
    // The start's own edge may be in reach only from the start on.
    Spot own = query_.index().edges()->NearestBetween(point, start_.from, start_.to);
    if (!Has(own)) own = start_;
    const std::optional<Spot> other =
        query_.NearestOnEdges(point, [&](const Arc& arc) -> bool { return edges_[arc.edge]; });
    const bool is_nearer =
        other && StraightLine(point, other->position) <= StraightLine(point, own.position);
    return is_nearer ? other : own;
  }

 private:
  GraphQuery& query_;
  const Spot start_;
  std::vector<bool> nodes_;
  std::vector<bool> edges_;  // Those that may be entered, if they are open.
  std::vector<bool> search_nodes_;
};

// Finds the search nodes from which every route runs out. The others lead to a cycle.
class Stubs {
 public:
  explicit Stubs(GraphQuery& query) : query_(query), states_(query.arcs().slots()) {}

  // A depth-first search. When it meets a cycle, all that is on its path leads there too.
  bool LeadsOn(Node root) {
    std::vector<std::pair<Node, bool>> stack = {{root, false}};  // True once it is on the path.
    while (!stack.empty() && query_.work().Spend()) {
      const auto [node, is_finished] = stack.back();
      stack.pop_back();
      if (is_finished) states_[node] = State::kStub;
      if (states_[node] == State::kLeadsOn) return true;
      if (states_[node] == State::kStub) continue;
      states_[node] = State::kLeadsOn;
      stack.emplace_back(node, true);
      query_.arcs().ForEachSuccessor(node, kNoNode,
                                     [&](Node next, double) { stack.emplace_back(next, false); });
    }
    return false;
  }

 private:
  enum class State : uint8_t { kUnseen, kLeadsOn, kStub };

  GraphQuery& query_;
  std::vector<State> states_;
};

// The start's range, if that is a small part of a goal's, which a route can enter but not leave.
std::optional<Range> PocketOf(GraphQuery& query, const Trip& trip) {
  constexpr size_t kMostNodes = 1000;
  constexpr size_t kLeastRatio = 3;
  Range pocket(query, *trip.start);
  if (pocket.size() > kMostNodes) return std::nullopt;
  const Range outside(query, **std::ranges::find_if(trip.goals, &std::optional<Spot>::has_value));
  if (!outside.Has(*trip.start) || outside.size() < kLeastRatio * pocket.size())
    return std::nullopt;
  return pocket;
}

// Where the start moves to, if it is a point on a stub or in a pocket.
std::optional<Spot> OffStub(GraphQuery& query, const PathRequest& request, const Trip& trip) {
  const auto* point = std::get_if<Point>(&request.start);
  if (point == nullptr) return std::nullopt;
  Stubs stubs(query);
  Terminals departures;
  AppendDepartures(query, *trip.start, 0, departures);
  const bool is_stub =
      std::ranges::none_of(departures, [&](auto& end) { return stubs.LeadsOn(end.node); });
  const std::optional<Range> pocket = is_stub ? std::nullopt : PocketOf(query, trip);
  if (!is_stub && !pocket) return std::nullopt;
  const GraphIndex& index = query.index();
  absl::flat_hash_set<uint32_t> regions = {index.RegionOf(trip.start->from)};
  for (const std::optional<Spot>& goal : trip.goals) {
    if (goal) regions.insert(index.RegionOf(goal->from));
  }
  const auto will_do = [&](Node node) {
    const NodeId place = query.arcs().NodeOf(node);
    return regions.contains(index.RegionOf(place)) && !(pocket && pocket->HasNode(place)) &&
           stubs.LeadsOn(node);
  };
  const Vector3 wanted = query.graph().Embed(*point);
  return WithinRadius(
      query, request, request.start,
      request.snap_to_edges
          ? query.NearestOnEdges(wanted, [&](const Arc& arc) { return will_do(arc.to); })
          : NearestNode(query, wanted, will_do));
}

}  // namespace

absl::StatusOr<Trip> LocateTrip(GraphQuery& query, const PathRequest& request) {
  Trip trip;
  ASSIGN_OR_RETURN(trip.start, query.Snap({"start"}, request.start, request.snap_to_edges));
  trip.start = WithinRadius(query, request, request.start, trip.start);
  for (size_t i = 0; i < request.goals.size(); ++i) {
    ASSIGN_OR_RETURN(
        const std::optional<Spot> goal,
        query.Snap(GoalField(i, request.goals.size()), request.goals[i], request.snap_to_edges));
    trip.goals.push_back(WithinRadius(query, request, request.goals[i], goal));
  }
  return trip;
}

void SnapWithinReach(GraphQuery& query, const PathRequest& request, Trip& trip) {
  if (!query.graph().has_positions()) return;
  if (SearchTrip(query, trip).outcome != Outcome::kFound) {
    trip.start = OffStub(query, request, trip).value_or(*trip.start);
  } else if (trip.goals.size() == 1) {
    return;
  }
  if (trip.start->is_node()) trip.start->position = (*query.index().positions())[trip.start->from];
  const Range range(query, *trip.start);
  for (size_t i = 0; i < trip.goals.size() && !query.work().interrupted(); ++i) {
    const auto* point = std::get_if<Point>(&request.goals[i]);
    if (point == nullptr || !trip.goals[i] || range.Has(*trip.goals[i])) continue;
    const std::optional<Spot> nearest =
        range.NearestTo(query.graph().Embed(*point), request.snap_to_edges);
    if (WithinRadius(query, request, *point, nearest)) trip.goals[i] = nearest;
  }
}

PathAnswer SearchTrip(GraphQuery& query, const Trip& trip, GraphSearch&& search) {
  std::pair<double, uint32_t> direct = {kInfinity, 0};  // The best goal on the start's own edge.
  AppendDepartures(query, *trip.start, 0, search.starts);
  for (uint32_t i = 0; i < trip.goals.size(); ++i) {
    if (!trip.goals[i]) continue;
    AppendArrivals(query, *trip.goals[i], i, search.goals);
    direct = std::min(direct, {CostWithinEdge(query, *trip.start, *trip.goals[i]), i});
  }
  if (direct.first == kInfinity) return SearchGraph(query, std::move(search));

  const bool is_affordable = direct.first <= search.max_cost;
  search.max_cost = std::min(search.max_cost, GraphQuery::ToLimit(direct.first));
  const uint64_t last_expansion = query.work().expanded() + search.max_expansions;
  const bool is_limited = search.max_expansions > 0;
  PathAnswer answer = SearchGraph(query, std::move(search));
  if (answer.path && std::pair(answer.path->cost, answer.goal_index) < direct) return answer;
  const bool gave_up = !answer.path && is_limited && query.work().expanded() == last_expansion;
  if (!is_affordable || gave_up)
    return {.outcome = Outcome::kLimitReached, .method = answer.method};
  answer.outcome = Outcome::kFound;
  answer.path.emplace().cost = direct.first;
  answer.goal_index = direct.second;
  return answer;
}

}  // namespace pathfinder
