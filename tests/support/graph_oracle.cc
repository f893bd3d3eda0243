#include "tests/support/graph_oracle.h"

#include <algorithm>
#include <map>
#include <queue>
#include <set>

#include "tests/support/verdict.h"

namespace pathfinder::test {
namespace {

constexpr uint32_t kNoEdge = ~uint32_t{0};

class EdgeLists {
 public:
  explicit EdgeLists(const GraphData& graph) : out_(graph.node_count) {
    const std::set<uint32_t> closed(graph.closed_edges.begin(), graph.closed_edges.end());
    for (uint32_t edge = 0; edge < graph.tails.size(); ++edge) {
      if (!closed.contains(edge)) out_[graph.tails[edge]].push_back(edge);
    }
    for (size_t i = 0; i < graph.no_turn_from.size(); ++i) {
      forbidden_.emplace(graph.no_turn_from[i], graph.no_turn_to[i]);
    }
  }

  std::vector<uint32_t> After(uint32_t arrival, NodeId node) const {
    std::vector<uint32_t> edges = out_[node];
    std::erase_if(edges, [&](uint32_t edge) { return forbidden_.contains({arrival, edge}); });
    return edges;
  }

 private:
  std::vector<std::vector<uint32_t>> out_;
  std::set<std::pair<uint32_t, uint32_t>> forbidden_;
};

// The least cost of legal edges through exactly these nodes.
double CostThrough(const GraphData& graph, const std::vector<NodeId>& nodes) {
  const EdgeLists lists(graph);
  std::map<uint32_t, double> by_arrival = {{kNoEdge, 0}};
  for (size_t i = 1; i < nodes.size(); ++i) {
    for (const auto& [arrival, cost] : std::exchange(by_arrival, {})) {
      for (const uint32_t edge : lists.After(arrival, nodes[i - 1])) {
        if (graph.heads[edge] != nodes[i]) continue;
        double& best = by_arrival.try_emplace(edge, kInfinity).first->second;
        best = std::min(best, cost + graph.costs[edge]);
      }
    }
  }
  double least = kInfinity;
  for (const auto& [arrival, cost] : by_arrival) least = std::min(least, cost);
  return least;
}

}  // namespace

std::vector<double> GraphCosts(const GraphData& graph, NodeId start) {
  const EdgeLists lists(graph);
  using Entry = std::pair<double, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::vector<bool> taken(graph.tails.size());
  std::vector<double> costs(graph.node_count, kInfinity);
  for (queue.emplace(0, kNoEdge); !queue.empty();) {
    const auto [cost, arrival] = queue.top();
    queue.pop();
    const NodeId node = arrival == kNoEdge ? start : graph.heads[arrival];
    costs[node] = std::min(costs[node], cost);
    for (const uint32_t edge : lists.After(arrival, node)) {
      if (!taken[edge]) queue.emplace(cost + graph.costs[edge], edge);
      taken[edge] = true;
    }
  }
  return costs;
}

GraphData Avoiding(GraphData graph, const Traveller& traveller) {
  for (const uint32_t edge : traveller.avoid_edges) graph.closed_edges.push_back(edge);
  return graph;
}

void ApplyTo(GraphData& graph, const EdgeChange& change) {
  if (change.cost) graph.costs[change.edge] = *change.cost;
  std::erase(graph.closed_edges, change.edge);
  if (change.closed) graph.closed_edges.push_back(change.edge);
}

absl::Status Judge(const GraphData& whole, const PathRequest& request, const PathAnswer& answer) {
  const GraphData graph = Avoiding(whole, request.traveller);
  const NodeId start = std::get<NodeId>(request.start);
  const std::vector<double> costs = GraphCosts(graph, start);
  const auto cost_to = [&](const Location& goal) { return costs[std::get<NodeId>(goal)]; };
  const auto best = std::ranges::min_element(request.goals, {}, cost_to);
  const double least = cost_to(*best);
  const double max_cost = request.max_cost.value_or(kInfinity);
  const bool spent = request.max_expansions > 0 && answer.expanded == request.max_expansions;
  REQUIRE(request.max_expansions == 0 || answer.expanded <= request.max_expansions, "");
  REQUIRE(answer.path.has_value() == (answer.outcome == Outcome::kFound), "");
  if (answer.outcome == Outcome::kNoPath) {
    REQUIRE(least == kInfinity, least);
    return absl::OkStatus();
  }
  if (answer.outcome != Outcome::kFound) {
    REQUIRE(answer.outcome == Outcome::kLimitReached && (spent || least > max_cost), least);
    return absl::OkStatus();
  }
  const Location& goal = request.goals.at(answer.goal_index);
  REQUIRE(IsClose(answer.path->cost, least) && IsAtMost(least, max_cost), answer.path->cost);
  REQUIRE(IsAtMost(cost_to(goal), least), answer.goal_index);
  // Sums of whole costs are exact, so their ties are real.
  REQUIRE(spent || least != std::floor(least) || &goal == &*best, answer.goal_index);
  const std::vector<NodeId>& nodes = answer.path->nodes;
  REQUIRE(nodes.empty() == (request.form == PathForm::kCostOnly), "");
  if (nodes.empty()) return absl::OkStatus();
  REQUIRE(nodes.front() == start && nodes.back() == std::get<NodeId>(goal), "");
  REQUIRE(IsClose(CostThrough(graph, nodes), least), CostThrough(graph, nodes));
  return absl::OkStatus();
}

}  // namespace pathfinder::test
