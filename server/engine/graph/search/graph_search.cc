#include "server/engine/graph/search/graph_search.h"

#include <algorithm>
#include <type_traits>

namespace pathfinder {
namespace {

// With more goals, the heuristic is one bound for them all.
constexpr size_t kMaxSeparateGoals = 8;

template <Space SpaceType, typename Heuristic>
PathAnswer RunGraphSearch(GraphQuery& query, const GraphSearch& search, const SpaceType& space,
                          const Heuristic& heuristic) {
  const Arcs& arcs = query.index().arcs();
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
  const SearchEnd end = AStar(space, heuristic, {&seed, 1}, plan, query.work(), judge);
  if (reached.node == kNoNode) {
    answer.outcome = end == SearchEnd::kExhausted ? Outcome::kNoPath : Outcome::kLimitReached;
    return answer;
  }

  answer.outcome = Outcome::kFound;
  Path& path = answer.path.emplace();
  path.cost = reached.cost;
  if (!search.with_nodes) return answer;
  std::vector<Node>& visited = query.work().scratch().nodes;
  visited.clear();
  TraceBack(space, query.work().scratch(), reached.node,
            [&](Node node) { visited.push_back(node); });
  path.nodes.push_back(search.start);
  for (size_t i = visited.size() - 1; i > 0; --i) {
    if constexpr (std::is_same_v<SpaceType, ChainedArcs>) {
      space.AppendPassed(visited[i], visited[i - 1], path.nodes);
    }
    path.nodes.push_back(arcs.NodeOf(visited[i - 1]));
  }
  return answer;
}

PathAnswer SearchWithTables(GraphQuery& query, const GraphSearch& search,
                            const GraphTables& tables) {
  const Arcs& arcs = query.index().arcs();
  const size_t goals = search.goals.size();
  std::vector<LandmarkBound> bounds(goals <= kMaxSeparateGoals ? goals : 1);
  absl::InlinedVector<NodeId, 4> nodes;
  for (const NodeGoal& goal : search.goals) {
    bounds[nodes.size() % bounds.size()].AddGoal(tables.landmarks, goal.node);
    nodes.push_back(goal.node);
  }
  const auto heuristic = [&](Node node) {
    int32_t least = Landmarks::kFarthest;
    for (const LandmarkBound& bound : bounds) {
      least = std::min(least, bound.From(tables.landmarks[arcs.NodeOf(node)]));
    }
    return std::max(least, 0) * tables.landmarks.unit();
  };
  PathAnswer answer =
      RunGraphSearch(query, search, ChainedArcs(arcs, tables.chains, nodes), heuristic);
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
  PathAnswer answer = RunGraphSearch(query, search, index.arcs(), heuristic);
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
  const GraphTables* tables = search.plain ? nullptr : query.index().tables();
  return tables ? SearchWithTables(query, search, *tables) : SearchWithoutTables(query, search);
}

std::vector<NodeId> NodesInReach(GraphQuery& query, NodeId start, double max_cost) {
  const Arcs& arcs = query.index().arcs();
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
