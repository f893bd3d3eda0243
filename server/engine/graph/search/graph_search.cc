#include "server/engine/graph/search/graph_search.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "server/engine/graph/hierarchy/climb.h"
#include "server/engine/graph/hierarchy/potentials.h"
#include "server/engine/graph/search/terminals.h"

namespace pathfinder {
namespace {

// With more goals, the heuristic is one bound for them all.
constexpr size_t kMaxSeparateGoals = 8;

// With more terminals, climbs cost more than one search that the hierarchy guides.
constexpr size_t kMaxClimbs = 16;

// The nodes that the goals stand for, each once.
absl::InlinedVector<NodeId, 4> GoalNodes(const OpenArcs& arcs, const GraphSearch& search) {
  absl::InlinedVector<NodeId, 4> nodes;
  for (const Terminal& goal : search.goals) nodes.push_back(arcs.NodeOf(goal.node));
  std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

template <typename Heuristic>
double LeastEstimate(const GraphSearch& search, const Heuristic& heuristic) {
  double least = kInfinity;
  for (const Terminal& start : search.starts) {
    least = std::min(least, start.cost + heuristic(start.node));
  }
  return least;
}

template <typename Heuristic>
PathAnswer RunGraphSearch(GraphQuery& query, const GraphSearch& search,
                          const Heuristic& heuristic) {
  const OpenArcs& arcs = query.arcs();
  const uint32_t best_index = std::ranges::min(search.goals, {}, &Terminal::index).index;
  Node last = kNoNode;
  std::pair<double, uint32_t> best = {kInfinity, 0};  // The cost and index of the goal there.
  bool is_final = false;
  uint64_t expanded = 0;
  const auto judge = [&](const Visit& visit) {
    if (visit.estimate > best.first) {
      is_final = true;
      return Verdict::kStop;
    }
    const auto goal = std::ranges::lower_bound(search.goals, visit.node, {}, &Terminal::node);
    if (goal != search.goals.end() && goal->node == visit.node &&
        std::pair(visit.cost + goal->cost, goal->index) < best) {
      best = {visit.cost + goal->cost, goal->index};
      last = visit.node;
    }
    is_final = is_final || visit.estimate >= best.first;
    if (is_final && best.second == best_index) return Verdict::kStop;
    const bool spent = search.max_expansions > 0 && expanded++ == search.max_expansions;
    return spent ? Verdict::kStop : Verdict::kExpand;
  };
  const SearchPlan plan = {.bucket_width = arcs.bucket_width(),
                           .min_estimate = LeastEstimate(search, heuristic),
                           .max_estimate = search.max_cost};
  const SearchEnd end = AStar(arcs, heuristic, AsSeeds(search.starts), plan, query.work(), judge);
  if (last == kNoNode && end == SearchEnd::kExhausted) return {.outcome = Outcome::kNoPath};
  if (last == kNoNode || best.first > search.max_cost ||
      (end == SearchEnd::kStopped && !is_final)) {
    return {.outcome = Outcome::kLimitReached};
  }

  PathAnswer answer = {.outcome = Outcome::kFound, .goal_index = best.second};
  Path& path = answer.path.emplace();
  path.cost = best.first;
  if (!search.with_nodes) return answer;
  TraceBack(arcs, query.work().scratch(), last,
            [&](Node node) { path.nodes.push_back(arcs.NodeOf(node)); });
  std::ranges::reverse(path.nodes);
  return answer;
}

// Infinity if one of the steps is not open.
double CostAlong(const OpenArcs& arcs, std::span<const Node> nodes) {
  double sum = 0;
  for (size_t i = 1; i < nodes.size(); ++i) {
    double least = kInfinity;
    arcs.ForEachSuccessor(nodes[i - 1], kNoNode, [&](Node next, double cost) {
      if (next == nodes[i]) least = std::min(least, cost);
    });
    sum += least;
  }
  return sum;
}

// Nothing if the hierarchy's route takes an edge that is now dearer, closed or avoided.
std::optional<PathAnswer> SearchByClimbing(GraphQuery& query, const GraphSearch& search,
                                           const Hierarchy& hierarchy) {
  const bool must_check = !query.tables_are_exact();
  Path path;
  const ClimbedRoute route =
      Climb(hierarchy, search.starts, search.goals,
            search.with_nodes || must_check ? &path.nodes : nullptr, query.work());
  if (route.cost == kInfinity) return PathAnswer{.outcome = Outcome::kNoPath};
  path.cost = route.cost;
  if (must_check) {
    path.cost = route.cost_of_terminals + CostAlong(query.arcs(), path.nodes);
    if (path.cost > GraphQuery::ToLimit(route.cost)) return std::nullopt;
    if (!search.with_nodes) path.nodes.clear();
  }
  if (path.cost > search.max_cost) return PathAnswer{.outcome = Outcome::kLimitReached};
  if (const OpenArcs& arcs = query.arcs(); arcs.slots() > query.graph().node_count()) {
    const Node first_copy = query.graph().node_count();
    for (Node& node : path.nodes) {
      if (node >= first_copy) node = arcs.NodeOf(node);
    }
  }
  return PathAnswer{.outcome = Outcome::kFound,
                    .path = std::move(path),
                    .goal_index = search.goals.front().index};
}

PathAnswer SearchWithPotentials(GraphQuery& query, GraphSearch search, Potentials potentials) {
  const auto heuristic = [&](Node node) { return potentials.Of(node); };
  if (LeastEstimate(search, heuristic) == kInfinity) return {.outcome = Outcome::kNoPath};
  // A limit keeps the nodes that lead to no goal out of the queue.
  const bool is_unlimited = search.max_cost == kInfinity;
  if (is_unlimited) search.max_cost = std::numeric_limits<double>::max();
  PathAnswer answer = RunGraphSearch(query, search, heuristic);
  if (is_unlimited && !answer.path) answer.outcome = Outcome::kNoPath;
  return answer;
}

PathAnswer SearchWithHierarchy(GraphQuery& query, const GraphSearch& search,
                               const Hierarchy& hierarchy) {
  const bool has_one_goal = std::ranges::all_of(
      search.goals, [&](const Terminal& goal) { return goal.index == search.goals.front().index; });
  if (has_one_goal && search.starts.size() + search.goals.size() <= kMaxClimbs &&
      hierarchy.pruned != nullptr) {
    if (auto answer = SearchByClimbing(query, search, hierarchy)) {
      answer->method = "hierarchy";
      return *std::move(answer);
    }
  }
  PathAnswer answer =
      SearchWithPotentials(query, search, Potentials(hierarchy, search.goals, query.work()));
  answer.method = "astar+hierarchy";
  return answer;
}

PathAnswer SearchWithLandmarks(GraphQuery& query, const GraphSearch& search,
                               const Landmarks& landmarks) {
  const OpenArcs& arcs = query.arcs();
  const auto goals = GoalNodes(arcs, search);
  std::vector<LandmarkBound> bounds(goals.size() <= kMaxSeparateGoals ? goals.size() : 1);
  for (size_t i = 0; i < goals.size(); ++i)
    bounds[i % bounds.size()].AddGoal(landmarks[goals[i]], landmarks.directed());
  const auto heuristic = [&](Node node) {
    int32_t least = Landmarks::kFarthest;
    for (const LandmarkBound& bound : bounds) {
      least = std::min(least, bound.From(landmarks[arcs.NodeOf(node)]));
    }
    return std::max(least, 0) * landmarks.unit();
  };
  PathAnswer answer = RunGraphSearch(query, search, heuristic);
  answer.method = "astar+landmarks";
  return answer;
}

PathAnswer SearchWithoutTables(GraphQuery& query, const GraphSearch& search) {
  const GraphIndex& index = query.index();
  const auto goals = GoalNodes(query.arcs(), search);
  const bool guided = index.cost_per_distance() > 0 && goals.size() <= kMaxSeparateGoals;
  const auto heuristic = [&](Node node) {
    if (!guided) return 0.0;
    const PointIndex& positions = *index.positions();
    double least = kInfinity;
    for (const NodeId goal : goals) {
      least = std::min(least, StraightLine(positions[index.arcs().NodeOf(node)], positions[goal]));
    }
    return least * index.cost_per_distance();
  };
  PathAnswer answer = RunGraphSearch(query, search, heuristic);
  answer.method = "astar";
  return answer;
}

}  // namespace

PathAnswer SearchGraph(GraphQuery& query, GraphSearch&& search) {
  const NodeId start = query.arcs().NodeOf(search.starts.front().node);
  const auto unreachable = [&](const Terminal& goal) {
    return !query.index().MayConnect(start, query.arcs().NodeOf(goal.node));
  };
  auto& goals = search.goals;
  goals.erase(std::remove_if(goals.begin(), goals.end(), unreachable), goals.end());
  if (goals.empty()) return {.outcome = Outcome::kNoPath, .method = "regions"};
  std::ranges::sort(goals);
  goals.erase(std::ranges::unique(goals, {}, &Terminal::node).begin(), goals.end());
  const GraphIndex& index = query.index();
  if (!search.plain && index.hierarchy())
    return SearchWithHierarchy(query, search, *index.hierarchy());
  if (!search.plain && index.landmarks())
    return SearchWithLandmarks(query, search, *index.landmarks());
  return SearchWithoutTables(query, search);
}

absl::InlinedVector<Step, 4> AsSeeds(std::span<const Terminal> starts) {
  absl::InlinedVector<Step, 4> seeds;
  for (const Terminal& start : starts) seeds.push_back({start.node, start.cost});
  return seeds;
}

void ForEachInReach(GraphQuery& query, const Spot& start, double max_cost,
                    absl::FunctionRef<void(Node)> visit) {
  const OpenArcs& arcs = query.arcs();
  Terminals starts;
  AppendDepartures(query, start, 0, starts);
  const SearchPlan plan = {.bucket_width = arcs.bucket_width(),
                           .max_estimate = GraphQuery::ToLimit(max_cost)};
  AStar(arcs, kNoHeuristic, AsSeeds(starts), plan, query.work(), [&](const Visit& reached) {
    visit(reached.node);
    return Verdict::kExpand;
  });
}

std::vector<NodeId> NodesInReach(GraphQuery& query, const Spot& start, double max_cost) {
  std::vector<bool> reached(query.graph().node_count());
  ForEachInReach(query, start, max_cost,
                 [&](Node node) { reached[query.arcs().NodeOf(node)] = true; });
  if (start.is_node()) reached[start.from] = true;  // Even if the work was interrupted.
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < reached.size(); ++node) {
    if (reached[node]) nodes.push_back(node);
  }
  return nodes;
}

}  // namespace pathfinder
