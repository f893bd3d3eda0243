#include "server/engine/graph/search/graph_search.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "server/engine/graph/hierarchy/climb.h"
#include "server/engine/graph/hierarchy/potentials.h"

namespace pathfinder {
namespace {

// With more goals, the heuristic is one bound for them all.
constexpr size_t kMaxSeparateGoals = 8;

template <typename Heuristic>
PathAnswer RunGraphSearch(GraphQuery& query, const GraphSearch& search,
                          const Heuristic& heuristic) {
  const OpenArcs& arcs = query.arcs();
  const uint32_t best_index = std::ranges::min(search.goals, {}, &NodeGoal::index).index;
  PathAnswer answer;
  Visit reached = {kNoNode, kNoNode, kInfinity, kInfinity};
  uint64_t expanded = 0;
  const auto judge = [&](const Visit& visit) {
    if (visit.estimate > reached.cost) return Verdict::kStop;
    const NodeId node = arcs.NodeOf(visit.node);
    const auto goal = std::ranges::lower_bound(search.goals, node, {}, &NodeGoal::node);
    if (goal != search.goals.end() && goal->node == node &&
        (reached.node == kNoNode || goal->index < answer.goal_index)) {
      reached = visit;
      answer.goal_index = goal->index;
      if (goal->index == best_index) return Verdict::kStop;
    }
    const bool spent = search.max_expansions > 0 && expanded++ == search.max_expansions;
    return spent ? Verdict::kStop : Verdict::kExpand;
  };
  const Step seed = {search.start, 0};
  const SearchPlan plan = {.bucket_width = arcs.bucket_width(),
                           .min_estimate = heuristic(search.start),
                           .max_estimate = search.max_cost};
  const SearchEnd end = AStar(arcs, heuristic, {&seed, 1}, plan, query.work(), judge);
  if (reached.node == kNoNode) {
    answer.outcome = end == SearchEnd::kExhausted ? Outcome::kNoPath : Outcome::kLimitReached;
    return answer;
  }

  answer.outcome = Outcome::kFound;
  Path& path = answer.path.emplace();
  path.cost = reached.cost;
  if (!search.with_nodes) return answer;
  TraceBack(arcs, query.work().scratch(), reached.node,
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
                                           const Hierarchy& hierarchy, Rank goal) {
  const bool must_check = !query.tables_are_exact();
  Path path;
  path.cost = Climb(hierarchy, hierarchy.contraction->RankOf(search.start), goal,
                    search.with_nodes || must_check ? &path.nodes : nullptr, query.work());
  if (path.cost == kInfinity) return PathAnswer{.outcome = Outcome::kNoPath};
  if (must_check) {
    const double bound = std::exchange(path.cost, CostAlong(query.arcs(), path.nodes));
    if (path.cost > GraphQuery::ToLimit(bound)) return std::nullopt;
    if (!search.with_nodes) path.nodes.clear();
  }
  if (path.cost > search.max_cost) return PathAnswer{.outcome = Outcome::kLimitReached};
  if (const OpenArcs& arcs = query.arcs(); arcs.slots() > query.graph().node_count()) {
    for (Node& node : path.nodes) node = arcs.NodeOf(node);
  }
  return PathAnswer{.outcome = Outcome::kFound,
                    .path = std::move(path),
                    .goal_index = search.goals.front().index};
}

PathAnswer SearchWithPotentials(GraphQuery& query, GraphSearch search, Potentials potentials) {
  if (potentials.Of(search.start) == kInfinity) return {.outcome = Outcome::kNoPath};
  // A limit keeps the nodes that lead to no goal out of the queue.
  const bool is_unlimited = search.max_cost == kInfinity;
  if (is_unlimited) search.max_cost = std::numeric_limits<double>::max();
  PathAnswer answer = RunGraphSearch(query, search, [&](Node node) { return potentials.Of(node); });
  if (is_unlimited && !answer.path) answer.outcome = Outcome::kNoPath;
  return answer;
}

PathAnswer SearchWithHierarchy(GraphQuery& query, const GraphSearch& search,
                               const Hierarchy& hierarchy) {
  std::vector<Rank> goals;
  for (const NodeGoal& goal : search.goals) hierarchy.contraction->AppendRanksOf(goal.node, goals);
  if (goals.size() == 1 && hierarchy.pruned != nullptr) {
    if (auto answer = SearchByClimbing(query, search, hierarchy, goals.front())) {
      answer->method = "hierarchy";
      return *std::move(answer);
    }
  }
  PathAnswer answer =
      SearchWithPotentials(query, search, Potentials(hierarchy, std::move(goals), query.work()));
  answer.method = "astar+hierarchy";
  return answer;
}

PathAnswer SearchWithLandmarks(GraphQuery& query, const GraphSearch& search,
                               const Landmarks& landmarks) {
  const OpenArcs& arcs = query.arcs();
  const size_t goals = search.goals.size();
  std::vector<LandmarkBound> bounds(goals <= kMaxSeparateGoals ? goals : 1);
  for (size_t i = 0; i < goals; ++i)
    bounds[i % bounds.size()].AddGoal(landmarks, search.goals[i].node);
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
  const bool guided = index.cost_per_distance() > 0 && search.goals.size() <= kMaxSeparateGoals;
  const auto heuristic = [&](Node node) {
    if (!guided) return 0.0;
    const PointIndex& positions = *index.positions();
    double least = kInfinity;
    for (const NodeGoal& goal : search.goals) {
      least =
          std::min(least, StraightLine(positions[index.arcs().NodeOf(node)], positions[goal.node]));
    }
    return least * index.cost_per_distance();
  };
  PathAnswer answer = RunGraphSearch(query, search, heuristic);
  answer.method = "astar";
  return answer;
}

}  // namespace

PathAnswer SearchGraph(GraphQuery& query, GraphSearch search) {
  const auto unreachable = [&](const NodeGoal& goal) {
    return !query.index().MayConnect(search.start, goal.node);
  };
  auto& goals = search.goals;
  goals.erase(std::remove_if(goals.begin(), goals.end(), unreachable), goals.end());
  if (goals.empty()) return {.outcome = Outcome::kNoPath, .method = "regions"};
  std::ranges::sort(goals);
  goals.erase(std::ranges::unique(goals, {}, &NodeGoal::node).begin(), goals.end());
  const GraphIndex& index = query.index();
  if (!search.plain && index.hierarchy())
    return SearchWithHierarchy(query, search, *index.hierarchy());
  if (!search.plain && index.landmarks())
    return SearchWithLandmarks(query, search, *index.landmarks());
  return SearchWithoutTables(query, search);
}

std::vector<NodeId> NodesInReach(GraphQuery& query, NodeId start, double max_cost) {
  const OpenArcs& arcs = query.arcs();
  std::vector<bool> reached(query.graph().node_count());
  const Step seed = {start, 0};
  const SearchPlan plan = {.bucket_width = arcs.bucket_width(),
                           .max_estimate = GraphQuery::ToLimit(max_cost)};
  AStar(arcs, kNoHeuristic, {&seed, 1}, plan, query.work(), [&](const Visit& visit) {
    reached[arcs.NodeOf(visit.node)] = true;
    return Verdict::kExpand;
  });
  reached[start] = true;  // Even if the work was interrupted.
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < reached.size(); ++node) {
    if (reached[node]) nodes.push_back(node);
  }
  return nodes;
}

}  // namespace pathfinder
