// Points that snap to edges, against a graph that has those spots as nodes of its own.

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <random>

#include "gmock/gmock.h"
#include "tests/support/engine.h"
#include "tests/support/graph_oracle.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace snapping {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr double kRadians = std::numbers::pi / 180;

double Apart(const GraphData& graph, Point a, Point b) {
  if (!graph.geographic) return std::hypot(a.x - b.x, a.y - b.y);
  const double haversine = std::pow(std::sin((a.y - b.y) * kRadians / 2), 2) +
                           std::cos(a.y * kRadians) * std::cos(b.y * kRadians) *
                               std::pow(std::sin((a.x - b.x) * kRadians / 2), 2);
  return 2 * kEarthRadiusMetres * std::asin(std::sqrt(haversine));
}

Point Along(const GraphData& graph, uint32_t edge, double share) {
  const Point a = {graph.x[graph.tails[edge]], graph.y[graph.tails[edge]]};
  const Point b = {graph.x[graph.heads[edge]], graph.y[graph.heads[edge]]};
  if (!graph.geographic || a == b) return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
  const double angle = Apart(graph, a, b) / kEarthRadiusMetres;
  double x = 0, y = 0, z = 0;
  for (const auto& [end, part] : {std::pair(a, 1 - share), std::pair(b, share)}) {
    x += std::sin(part * angle) * std::cos(end.y * kRadians) * std::cos(end.x * kRadians);
    y += std::sin(part * angle) * std::cos(end.y * kRadians) * std::sin(end.x * kRadians);
    z += std::sin(part * angle) * std::sin(end.y * kRadians);
  }
  return {std::atan2(y, x) / kRadians, std::atan2(z, std::hypot(x, y)) / kRadians};
}

bool IsOpen(const GraphData& graph, uint32_t edge) {
  return std::ranges::count(graph.closed_edges, edge) == 0;
}

struct Foot {
  double distance = kInfinity;
  uint32_t edge = 0;
  double share = 0;
};

// By a ternary search of each open edge that the triangle inequality does not rule out.
Foot FootOf(const GraphData& graph, Point point) {
  Foot best;
  for (uint32_t edge = 0; edge < graph.tails.size(); ++edge) {
    const auto away = [&](double share) { return Apart(graph, point, Along(graph, edge, share)); };
    const double length = Apart(graph, Along(graph, edge, 0), Along(graph, edge, 1));
    if (!IsOpen(graph, edge) || away(0) + away(1) - length > 2 * best.distance) continue;
    double low = 0, high = 1;
    while (high - low > 1e-7) {
      const double third = (high - low) / 3;
      away(low + third) < away(high - third) ? high -= third : low += third;
    }
    const double share = low == 0 ? 0 : high == 1 ? 1 : low;
    if (away(share) < best.distance) best = {away(share), edge, share};
  }
  return best;
}

// Where on `edge` the foot lies, if strictly inside it.
std::optional<double> ShareOn(const GraphData& graph, const Foot& foot, uint32_t edge) {
  const std::pair ends(graph.tails[foot.edge], graph.heads[foot.edge]);
  if (foot.share == 0 || foot.share == 1 || !IsOpen(graph, edge)) return std::nullopt;
  if (ends == std::pair(graph.tails[edge], graph.heads[edge])) return foot.share;
  if (ends == std::pair(graph.heads[edge], graph.tails[edge])) return 1 - foot.share;
  return std::nullopt;
}

// Adds a node for each foot, with parts of edges that keep the whole edges' forbidden turns.
double CostBetween(const GraphData& whole, const Foot& start, const Foot& goal) {
  if (start.distance == kInfinity || goal.distance == kInfinity) return kInfinity;
  GraphData graph = whole;
  const auto node_for = [&](const Foot& foot) {
    if (foot.share == 0) return graph.tails[foot.edge];
    return foot.share == 1 ? graph.heads[foot.edge] : graph.node_count++;
  };
  const NodeId from = node_for(start);
  const NodeId to = node_for(goal);
  std::multimap<uint32_t, uint32_t> parts;
  for (uint32_t edge = 0; edge < whole.tails.size(); ++edge) {
    const auto add = [&](NodeId tail, NodeId head, double share) {
      parts.emplace(edge, graph.tails.size());
      graph.tails.push_back(tail);
      graph.heads.push_back(head);
      graph.costs.push_back(share * whole.costs[edge]);
    };
    parts.emplace(edge, edge);
    const std::optional<double> leaves = ShareOn(whole, start, edge);
    const std::optional<double> arrives = ShareOn(whole, goal, edge);
    if (leaves) add(from, whole.heads[edge], 1 - *leaves);
    if (arrives) add(whole.tails[edge], to, *arrives);
    if (leaves && arrives && *leaves <= *arrives) add(from, to, *arrives - *leaves);
  }
  for (size_t i = 0; i < whole.no_turn_from.size(); ++i) {
    for (auto [a, a_end] = parts.equal_range(whole.no_turn_from[i]); a != a_end; ++a) {
      for (auto [b, b_end] = parts.equal_range(whole.no_turn_to[i]); b != b_end; ++b) {
        graph.no_turn_from.push_back(a->second);
        graph.no_turn_to.push_back(b->second);
      }
    }
  }
  return GraphCosts(graph, from)[to];
}

// A map with one-way, two-way and parallel edges and forbidden turns, and its plain twin.
class Town {
 public:
  explicit Town(int seed) : random_(seed) {
    graph_.geographic = seed % 2 == 0;
    graph_.node_count = 2 + Below(seed % 5 == 0 ? 70 : 8);
    for (NodeId node = 0; node < graph_.node_count; ++node) {
      const Point point = AnyPoint();
      graph_.x.push_back(point.x);
      graph_.y.push_back(point.y);
    }
    for (uint32_t roads = 1 + Below(2 * graph_.node_count); roads > 0; --roads) {
      std::pair ends(Below(graph_.node_count), Below(graph_.node_count));
      for (uint32_t lanes = 1 + Below(3); lanes > 0; --lanes, std::swap(ends.first, ends.second)) {
        graph_.tails.push_back(ends.first);
        graph_.heads.push_back(ends.second);
        graph_.costs.push_back(Below(30));
      }
    }
    for (uint32_t from = 0; from < graph_.tails.size(); ++from) {
      for (uint32_t to = 0; to < graph_.tails.size(); ++to) {
        if (graph_.heads[from] != graph_.tails[to] || Below(5) > 0) continue;
        graph_.no_turn_from.push_back(from);
        graph_.no_turn_to.push_back(to);
      }
    }
    map_ = seed % 3 == 0 ? MapOf(graph_) : Indexed(MapOf(graph_));
    for (uint32_t edits = seed % 7 < 3 ? 3 : 0; edits > 0; --edits) {
      EdgeChange change = {Below(graph_.tails.size()), Below(30), false};
      if (Below(2) == 0) change = {change.edge, std::nullopt, true};
      ApplyTo(graph_, change);
      map_ = map_->Edited(std::vector{Edit{{}, change}}).value();
    }
    if (seed % 11 < 3) traveller_.avoid_edges = {Below(graph_.tails.size())};
    graph_ = Avoiding(graph_, traveller_);
  }

  uint32_t Below(size_t limit) { return random_() % limit; }

  // On the globe, across longitude 180.
  Point AnyPoint() {
    std::uniform_real_distribution<double> offset(-20, 20);
    const double x = offset(random_);
    return {graph_.geographic ? x - std::copysign(180, x) : x, 45 + offset(random_)};
  }

  const GraphData& graph() const { return graph_; }
  const MapHandle& map() const { return map_; }
  const Traveller& traveller() const { return traveller_; }

  PathRequest Trip(Point start, Point goal) const {
    PathRequest request = Between(start, goal);
    request.traveller = traveller_;
    request.snap_to_edges = true;
    return request;
  }

 private:
  std::mt19937 random_;
  GraphData graph_;
  MapHandle map_;
  Traveller traveller_;
};

constexpr double kCostError = 1e-4;

void ExpectLineBetween(const GraphData& graph, const Foot& start, const Foot& goal,
                       const Path& path) {
  const double error = graph.geographic ? 10 : 1e-4;
  std::vector<Point> line;
  double length = 0;
  for (size_t i = 0; i < path.world_x.size(); ++i) {
    line.push_back({path.world_x[i], path.world_y[i]});
    if (i > 0) length += Apart(graph, line[i - 1], line[i]);
  }
  ASSERT_FALSE(line.empty());
  EXPECT_LT(Apart(graph, line.front(), Along(graph, start.edge, start.share)), error);
  EXPECT_LT(Apart(graph, line.back(), Along(graph, goal.edge, goal.share)), error);
  EXPECT_NEAR(path.length, length, error);
}

TEST(SnapToEdges, PathsMatchTheOracle) {
  std::map<std::string_view, int> found;
  for (int seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Town town(seed);
    const Point start = town.AnyPoint();
    const Foot from = FootOf(town.graph(), start);
    PathRequest request = town.Trip(start, start);
    request.goals.clear();
    std::vector<Foot> feet;
    std::vector<double> costs;
    for (int goals = 1; goals <= 3; ++goals) {
      const Point goal = town.AnyPoint();
      request.goals.emplace_back(goal);
      costs.push_back(
          CostBetween(town.graph(), from, feet.emplace_back(FootOf(town.graph(), goal))));
      request.algorithm = town.Below(5) == 0 ? Algorithm::kAStar : Algorithm::kAuto;
      request.max_cost = town.Below(4) == 0 ? town.Below(30) + 0.5 : 1e9;
      const PathAnswer answer = FindPath(On(town.map()), request).value();
      const double least = std::ranges::min(costs);
      ASSERT_EQ(answer.outcome == Outcome::kFound, least <= *request.max_cost) << answer.method;
      EXPECT_TRUE(answer.outcome != Outcome::kNoPath || least == kInfinity);
      if (!answer.path) continue;
      ++found[answer.path->nodes.empty() ? "within an edge" : answer.method];
      EXPECT_NEAR(answer.path->cost, least, kCostError) << answer.method;
      EXPECT_NEAR(costs[answer.goal_index], least, kCostError);
      ExpectLineBetween(town.graph(), from, feet[answer.goal_index], *answer.path);
    }
  }
  for (const char* method : {"astar", "hierarchy", "astar+hierarchy", "within an edge"}) {
    EXPECT_GT(found[method], 50) << method;
  }
}

TEST(SnapToEdges, MatricesMatchTheOracle) {
  for (int seed = 0; seed < 80 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Town town(seed);
    MatrixRequest request = {town.traveller(), {}, {}, /*snap_to_edges=*/true};
    std::vector<Foot> feet;
    for (int i = seed % 10 == 1 ? 18 : 4; i > 0; --i) {
      const Point point = town.AnyPoint();
      request.sources.emplace_back(point);
      feet.push_back(FootOf(town.graph(), point));
    }
    request.targets = request.sources;
    const std::vector<double> costs = GetCostMatrix(On(town.map()), request).value();
    for (size_t i = 0; i < costs.size(); ++i) {
      const double truth = CostBetween(town.graph(), feet[i / feet.size()], feet[i % feet.size()]);
      EXPECT_NEAR(std::min(costs[i], 1e9), std::min(truth, 1e9), kCostError) << i;
    }
  }
}

TEST(SnapToEdges, NothingInReachIsNearerThanAGoalThatMoved) {
  int moved = 0;
  for (int seed = 0; seed < 300 && !HasFailure(); ++seed) {
    if (seed % 5 == 0) continue;
    SCOPED_TRACE(seed);
    Town town(seed);
    const GraphData& graph = town.graph();
    const Point goal = town.AnyPoint();
    PathRequest request = town.Trip(town.AnyPoint(), goal);
    if (FindPath(On(town.map()), request)->outcome != Outcome::kNoPath) continue;
    request.snap_reachable = true;
    const Path path = FindPath(On(town.map()), request)->path.value();
    const Foot start = FootOf(graph, {path.world_x.front(), path.world_y.front()});
    const double left = Apart(graph, goal, {path.world_x.back(), path.world_y.back()});
    for (uint32_t edge = 0; edge < graph.tails.size(); ++edge) {
      for (const double share : {0.1, 0.5, 0.9}) {
        if (Apart(graph, goal, Along(graph, edge, share)) >= left) continue;
        EXPECT_EQ(CostBetween(graph, start, {0, edge, share}), kInfinity);
      }
    }
    ++moved;
  }
  EXPECT_GT(moved, 30);
}

//  3 <----- 2
//  v        ^
//  0 <====> 1 -> 4
MapHandle BlockWithAStub() {
  return MapOf(GraphData{.node_count = 5,
                         .x = {0, 10, 10, 0, 14},
                         .y = {0, 0, 10, 10, 0},
                         .tails = {0, 1, 1, 2, 3, 1},
                         .heads = {1, 0, 2, 3, 0, 4},
                         .costs = {10, 20, 10, 10, 10, 4},
                         .no_turn_from = {},
                         .no_turn_to = {}});
}

TEST(SnapToEdges, ARoutePaysForItsShareOfEachEnd) {
  PathRequest request = Between(Point{4, -1}, Point{11, 5});
  request.snap_to_edges = true;
  const Path path = FindPath(On(BlockWithAStub()), request)->path.value();
  EXPECT_DOUBLE_EQ(path.cost, 11);
  EXPECT_THAT(path.nodes, ElementsAre(1));
  EXPECT_THAT(path.world_x, ElementsAre(4, 10, 10));
  EXPECT_THAT(path.world_y, ElementsAre(0, 0, 5));

  request.goals = {Point{1, -1}};
  const Path back = FindPath(On(BlockWithAStub()), request)->path.value();
  EXPECT_THAT(back.cost, DoubleNear(6, 1e-12));
  EXPECT_THAT(back.nodes, IsEmpty());
  EXPECT_DOUBLE_EQ(back.length, 3);
}

TEST(SnapToEdges, ThePointMustBeNearAnOpenEdge) {
  PathRequest request = Between(Point{5, -2}, NodeId{2});
  request.snap_to_edges = request.explain = true;
  request.snap_radius = 2;
  EXPECT_EQ(FindPath(On(BlockWithAStub()), request)->outcome, Outcome::kFound);
  request.snap_radius = 1;
  EXPECT_THAT(FindPath(On(BlockWithAStub()), request)->explanation,
              HasSubstr("2 from the nearest spot on an edge, between nodes 0 and 1"));
  request.traveller.avoid_edges = {0, 1, 2, 3, 4, 5};
  const PathAnswer answer = FindPath(On(BlockWithAStub()), request).value();
  EXPECT_EQ(answer.outcome, Outcome::kStartBlocked);
  EXPECT_THAT(answer.explanation, HasSubstr("No edge is open"));
}

TEST(SnapReachable, AStartLeavesAStubUnlessItsGoalIsThere) {
  for (const bool to_edges : {false, true}) {
    PathRequest request = Between(Point{13, 1}, Point{0, 10});
    request.snap_to_edges = to_edges;
    EXPECT_EQ(FindPath(On(BlockWithAStub()), request)->outcome, Outcome::kNoPath);
    request.snap_reachable = true;
    EXPECT_DOUBLE_EQ(FindPath(On(BlockWithAStub()), request)->path.value().cost,
                     to_edges ? 19 : 20);
    request.goals = {NodeId{4}};
    EXPECT_DOUBLE_EQ(FindPath(On(BlockWithAStub()), request)->path.value().cost, to_edges ? 1 : 0);
    request.goals = {NodeId{3}};
    request.snap_radius = 2;
    EXPECT_EQ(FindPath(On(BlockWithAStub()), request)->outcome, Outcome::kNoPath);
  }
}

TEST(SnapReachable, AStartLeavesAPocketThatHasATwoWayStreet) {
  const MapHandle block = BlockWithAStub();
  GraphData graph = dynamic_cast<const GraphMap&>(*block).graph().data();
  graph.node_count = 6;
  graph.x.push_back(18);
  graph.y.push_back(0);
  graph.tails.insert(graph.tails.end(), {4, 5});
  graph.heads.insert(graph.heads.end(), {5, 4});
  graph.costs.insert(graph.costs.end(), {4, 4});
  for (const bool to_edges : {false, true}) {
    PathRequest request = Between(Point{17, 1}, Point{0, 10});
    request.snap_to_edges = to_edges;
    request.snap_reachable = true;
    EXPECT_DOUBLE_EQ(FindPath(On(MapOf(graph)), request)->path.value().cost, to_edges ? 19 : 20);
  }
}

}  // namespace snapping
}  // namespace pathfinder::test
