// Every method on graphs against Dijkstra's algorithm.

#include <csignal>
#include <future>
#include <map>
#include <random>
#include <set>

#include "gtest/gtest.h"
#include "tests/support/engine.h"
#include "tests/support/graph_oracle.h"
#include "tests/support/status_matchers.h"
#include "tests/support/verdict.h"

namespace pathfinder::test {
namespace {

using ::testing::ElementsAre;

struct Edge {
  NodeId tail;
  NodeId head;
  double cost;
};

void Add(GraphData& graph, const Edge& edge) {
  graph.tails.push_back(edge.tail);
  graph.heads.push_back(edge.head);
  graph.costs.push_back(edge.cost);
  graph.node_count = std::max({graph.node_count, edge.tail + 1, edge.head + 1});
}

GraphData GraphOf(std::initializer_list<Edge> edges) {
  GraphData graph;
  for (const Edge& edge : edges) Add(graph, edge);
  return graph;
}

// Junctions joined by one-way and two-way roads of a few bends each, with loops, parallel edges,
// free edges and forbidden turns. A town has enough of them to need separators.
GraphData RandomGraph(std::mt19937& random, bool town = false) {
  GraphData graph;
  const int junctions = graph.node_count =
      town ? Between(random, 150, 300) : Between(random, 1, 25);
  const double unit = std::array{1.0, 1.0, 0.001, 0.37, 1e10}[Between(random, 0, 4)];
  const int least_cost = OneIn(random, 3) ? 0 : 1;
  const auto cost = [&] {
    return OneIn(random, 200) ? 1e12 : unit * Between(random, least_cost, 9);
  };
  for (int roads = town ? 3 * junctions : Between(random, 0, 2 * junctions); roads > 0; --roads) {
    const bool two_way = !OneIn(random, 3);
    NodeId from = Between(random, 0, junctions - 1);
    const NodeId end = (from + Between(random, 0, town ? 12 : junctions - 1)) % junctions;
    for (int bends = OneIn(random, 2) ? Between(random, 1, 4) : 0; bends >= 0; --bends) {
      const NodeId to = bends > 0 ? graph.node_count : end;
      Add(graph, {from, to, cost()});
      if (two_way) Add(graph, {to, from, cost()});
      from = to;
    }
  }
  const int odds = std::array{3, 30, 100'000}[Between(random, 0, 2)];
  std::vector<std::vector<uint32_t>> out(graph.node_count);
  for (uint32_t edge = 0; edge < graph.tails.size(); ++edge) out[graph.tails[edge]].push_back(edge);
  for (uint32_t from = 0; from < graph.tails.size(); ++from) {
    for (const uint32_t to : out[graph.heads[from]]) {
      for (int copies = 0; copies < 2 && OneIn(random, town ? 10 * odds : odds); ++copies) {
        graph.no_turn_from.push_back(from);
        graph.no_turn_to.push_back(to);
      }
    }
  }
  if (OneIn(random, 3)) return graph;
  graph.geographic = OneIn(random, 2);
  for (uint32_t node = 0; node < graph.node_count; ++node) {
    graph.x.push_back(Between(random, -9, 9) * 20);
    graph.y.push_back(Between(random, -9, 9) * 10);
  }
  return graph;
}

// With a further part that has no good separators, which denies the whole a hierarchy.
GraphData WithTangle(std::mt19937& random, GraphData graph) {
  const NodeId first = graph.node_count;
  for (int i = 0; i < 4000; ++i) {
    Add(graph, {first + Between(random, 0, 799), first + Between(random, 0, 799), 1});
  }
  if (!graph.x.empty()) {
    graph.x.resize(graph.node_count);
    graph.y.resize(graph.node_count);
  }
  return graph;
}

std::vector<Location> RandomNodes(std::mt19937& random, const GraphData& graph, int count) {
  std::vector<Location> nodes(count);
  for (Location& node : nodes) node = static_cast<NodeId>(random() % graph.node_count);
  return nodes;
}

Traveller RandomTraveller(std::mt19937& random, const GraphData& graph) {
  Traveller traveller;
  if (graph.tails.empty() || !OneIn(random, 5)) return traveller;
  traveller.avoid_edges.resize(Between(random, 1, 5));
  for (uint32_t& edge : traveller.avoid_edges) edge = random() % graph.tails.size();
  return traveller;
}

// Makes the same few changes to both.
void EditAtRandom(std::mt19937& random, GraphData& graph, MapHandle& map) {
  std::vector<Edit> edits;
  for (int left = graph.tails.empty() ? 0 : Between(random, 1, 6); left > 0; --left) {
    EdgeChange change;
    change.edge = random() % graph.tails.size();
    if (!graph.closed_edges.empty() && OneIn(random, 3)) change.edge = graph.closed_edges.front();
    if (OneIn(random, 2)) {
      change.cost = OneIn(random, 5) ? 0 : graph.costs[random() % graph.costs.size()];
    } else {
      change.closed = !OneIn(random, 3);
    }
    ApplyTo(graph, change);
    edits.push_back({{}, change});
  }
  map = map->Edited(edits).value();
}

template <typename Check>
void ForManyGraphs(int graphs, Check check) {
  for (int seed = 0; seed < graphs && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    GraphData graph = RandomGraph(random, /*town=*/seed % 50 == 1);
    check(random, graph, MapOf(graph));
    check(random, graph, Indexed(MapOf(graph)));
    const bool tangled = seed % 3 == 0;
    if (!tangled && seed % 4 != 1) continue;
    MapHandle map = Indexed(MapOf(tangled ? WithTangle(random, graph) : graph));
    if (tangled) check(random, graph, map);
    if (seed % 4 != 1) continue;

    const BuiltIndex first_index = map->BuildIndex({}, NeverInterrupt).value();
    for (int round = 0; round < 2; ++round) {
      EditAtRandom(random, graph, map);
      check(random, graph, map);
    }
    map = OneIn(random, 2) ? Indexed(map) : map->WithoutIndexes()->WithIndex(first_index);
    check(random, graph, map);
    EditAtRandom(random, graph, map);
    check(random, graph, map);
  }
}

TEST(GraphProperties, EachMethodGivesALegalPathOfDijkstrasCost) {
  std::map<std::string_view, int> found;
  ForManyGraphs(1000, [&](std::mt19937& random, const GraphData& graph, const MapHandle& map) {
    for (int i = 0; i < 10; ++i) {
      PathRequest request;
      request.traveller = RandomTraveller(random, graph);
      request.start = RandomNodes(random, graph, 1)[0];
      request.goals = RandomNodes(random, graph, OneIn(random, 3) ? Between(random, 2, 12) : 1);
      if (OneIn(random, 6)) request.algorithm = Algorithm::kAStar;
      if (OneIn(random, 6)) request.form = PathForm::kCostOnly;
      if (OneIn(random, 6)) request.max_cost = Between(random, 0, 30);
      if (OneIn(random, 8)) request.max_expansions = Between(random, 1, 20);
      const PathAnswer answer = FindPath(On(map), request).value();
      ASSERT_OK(Judge(graph, request, answer)) << answer.method;
      found[answer.method] += answer.outcome == Outcome::kFound;
    }
  });
  EXPECT_GT(found["astar"], 1000);
  EXPECT_GT(found["astar+landmarks"], 1000);
  EXPECT_GT(found["astar+hierarchy"], 1000);
  EXPECT_GT(found["hierarchy"], 1000);
}

TEST(GraphProperties, MatricesAndRangesMatchDijkstra) {
  ForManyGraphs(300, [](std::mt19937& random, const GraphData& graph, const MapHandle& map) {
    // Now and then, more sources than one sweep takes.
    const MatrixRequest request = {RandomTraveller(random, graph),
                                   RandomNodes(random, graph, OneIn(random, 8) ? 35 : 2),
                                   RandomNodes(random, graph, Between(random, 1, 50))};
    const std::vector<double> matrix = GetCostMatrix(On(map), request).value();
    ASSERT_EQ(matrix.size(), request.sources.size() * request.targets.size());
    std::vector<double> costs;
    auto entry = matrix.begin();
    for (const Location& source : request.sources) {
      costs = GraphCosts(Avoiding(graph, request.traveller), std::get<NodeId>(source));
      for (const Location& target : request.targets)
        ASSERT_PRED2(IsClose, *entry++, costs[std::get<NodeId>(target)]);
    }

    const double max_cost = Between(random, 0, 30);
    const Reachable range =
        GetReachable(On(map), {request.traveller, request.sources.back(), max_cost}).value();
    for (size_t i = 0; i < range.nodes.size(); ++i) {
      EXPECT_PRED2(IsClose, range.costs[i], std::exchange(costs[range.nodes[i]], kInfinity));
      EXPECT_PRED2(IsAtMost, range.costs[i], max_cost);
    }
    EXPECT_GT(std::ranges::min(costs), max_cost);
  });
}

TEST(GraphProperties, APointSnapsToTheNearestNodeAndTheLowestOfEquals) {
  std::mt19937 random(1);
  GraphData graph;
  for (; graph.node_count < 500; ++graph.node_count) {
    graph.x.push_back(Between(random, 0, 30));
    graph.y.push_back(Between(random, 0, 30));
  }
  const MapHandle map = MapOf(graph);
  for (int i = 0; i < 500; ++i) {
    const Point point = {Between(random, -9, 70) / 2.0, Between(random, -9, 70) / 2.0};
    std::vector<double> distances(graph.node_count);
    for (NodeId node = 0; node < graph.node_count; ++node) {
      distances[node] = std::pow(graph.x[node] - point.x, 2) + std::pow(graph.y[node] - point.y, 2);
    }
    ASSERT_THAT(FindPath(On(map), Between(point, point))->path->nodes,
                ElementsAre(std::ranges::min_element(distances) - distances.begin()));
  }
}

// Two-way streets, a quarter of them missing, that all cost the same.
GraphData Streets(NodeId side, double cost) {
  std::mt19937 random(1);
  GraphData graph;
  for (NodeId node = 0; node < side * side; ++node) {
    for (const NodeId next : {node + 1, node + side}) {
      if (next >= side * side || (next == node + 1 && next % side == 0) || OneIn(random, 4))
        continue;
      Add(graph, {node, next, cost});
      Add(graph, {next, node, cost});
    }
  }
  return graph;
}

TEST(GraphHierarchy, LongRoutesAmongTiesAreCheapestAndHaveNoLoops) {
  for (const double cost : {0.0, 1.0, 0.1}) {
    const GraphData graph = Streets(70, cost);
    const MapHandle map = Indexed(MapOf(graph));
    std::mt19937 random(1);
    for (int i = 0; i < 20; ++i) {
      const std::vector<Location> ends = RandomNodes(random, graph, 2);
      const PathRequest request = Between(ends[0], ends[1]);
      const PathAnswer answer = FindPath(On(map), request).value();
      ASSERT_OK(Judge(graph, request, answer));
      if (!answer.path) continue;
      EXPECT_EQ(answer.method, "hierarchy");
      const std::vector<NodeId>& nodes = answer.path->nodes;
      EXPECT_EQ(std::set(nodes.begin(), nodes.end()).size(), nodes.size());
    }
  }
}

TEST(GraphHierarchy, BuildsAtTheSameTimeGiveTheSameRoutes) {
  const GraphData graph = Streets(70, 1);
  const auto routes = [&] {
    const MapHandle map = Indexed(MapOf(graph));
    std::vector<std::vector<NodeId>> all;
    for (NodeId node = 0; node < graph.node_count; node += 97) {
      all.push_back(FindPath(On(map), Between(node, graph.node_count - 1 - node))
                        ->path.value_or(Path())
                        .nodes);
    }
    return all;
  };
  auto other = std::async(std::launch::async, routes);
  const auto own = routes();
  EXPECT_EQ(own, other.get());
}

TEST(GraphHierarchy, ABuildStopsAtAnyPollAndLeavesSignalsAlone) {
  const MapHandle map = MapOf(Streets(70, 1));
  const auto handler = [] {
    struct sigaction action{};
    sigaction(SIGTERM, nullptr, &action);
    return action.sa_handler;
  };
  const auto before = handler();
  const size_t used = MemoryAccount::used();
  for (int allowed = 0;; allowed += 1 + allowed / 8) {
    int polls = 0;
    const auto interrupt = [&] {
      EXPECT_EQ(handler(), before);
      return polls++ < allowed ? absl::OkStatus() : absl::CancelledError();
    };
    const absl::Status status = map->BuildIndex({}, interrupt).status();
    EXPECT_EQ(MemoryAccount::used(), used);
    if (status.ok()) {
      EXPECT_GT(polls, 30);
      break;
    }
    ASSERT_TRUE(absl::IsCancelled(status));
    ASSERT_EQ(polls, allowed + 1);
  }
}

MapHandle WithChange(const MapHandle& map, const EdgeChange& change) {
  return map->Edited(std::vector{Edit{{}, change}}).value();
}

TEST(GraphEdits, TheHierarchyServesThroughEveryChange) {
  const MapHandle map = Indexed(MapOf(GraphOf({{0, 1, 2}, {1, 2, 2}, {0, 2, 5}})));
  const auto served = [](const MapHandle& version) {
    const PathAnswer answer = FindPath(On(version), Between(0U, 2U)).value();
    return std::tuple(answer.path->cost, answer.method, version->StatusOf({}).state);
  };
  const MapHandle closed = WithChange(map, {0, std::nullopt, true});
  EXPECT_EQ(served(closed), std::tuple(5, "astar+hierarchy", IndexState::kBorrowed));
  EXPECT_EQ(served(WithChange(closed, {0, std::nullopt, false})),
            std::tuple(4, "hierarchy", IndexState::kComplete));
  EXPECT_EQ(served(WithChange(map, {2, 9, false})),
            std::tuple(4, "hierarchy", IndexState::kBorrowed));
  const MapHandle cheaper = WithChange(map, {2, 1, false});
  EXPECT_EQ(served(cheaper), std::tuple(1, "astar+hierarchy", IndexState::kBorrowed));
  EXPECT_EQ(served(Indexed(cheaper)), std::tuple(1, "hierarchy", IndexState::kComplete));
  EXPECT_EQ(served(map), std::tuple(4, "hierarchy", IndexState::kComplete));
}

TEST(GraphEdits, AVersionOwnsWhatTheMeterGainsAndLittleElse) {
  const auto meter = std::make_shared<MemoryMeter>();
  const MapHandle map = Indexed(GraphMap::Create(Streets(70, 1), meter).value());
  EXPECT_EQ(map->memory_bytes(), meter->bytes());
  for (const double cost : {2.0, 0.5}) {
    const MapHandle fork = WithChange(map, {5000, cost, false});
    const size_t own = fork->memory_bytes() - fork->BytesSharedWith(*map);
    EXPECT_EQ(own, meter->bytes() - map->memory_bytes());
    EXPECT_LT(own, map->memory_bytes() / (cost > 1 ? 100 : 4));
  }
}

TEST(GraphEdits, ContentAloneDecidesTheDigestAndTheEditsBetween) {
  GraphData graph = Streets(20, 1);
  const MapHandle first = MapOf(graph);
  MapHandle map = first;
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    EditAtRandom(random, graph, map);
    const MapHandle uploaded = MapOf(graph);
    EXPECT_EQ(map->Encode().digest, uploaded->Encode().digest);
    EXPECT_THAT(uploaded->EditsFrom(*map).value(), ElementsAre());
    EXPECT_EQ(first->Edited(uploaded->EditsFrom(*first).value()).value()->Encode().bytes,
              map->Encode().bytes);
  }
  EXPECT_EQ(map->Edited(first->EditsFrom(*map).value()).value()->Encode().digest,
            first->Encode().digest);
  EXPECT_NE(WithChange(first, {0, std::nullopt, true})->Encode().digest, first->Encode().digest);
  ++graph.heads[0];
  EXPECT_EQ(MapOf(graph)->EditsFrom(*map), std::nullopt);
}

Path PathOn(const GraphData& graph, const PathRequest& request) {
  Path path = FindPath(On(Indexed(MapOf(graph))), request)->path.value();
  EXPECT_EQ(FindPath(On(MapOf(graph)), request)->path->cost, path.cost);
  return path;
}

TEST(GraphCases, LargeCostsDoNotOverflow) {
  EXPECT_EQ(PathOn(GraphOf({{0, 1, 1.2e9}, {1, 2, 1.2e9}, {0, 2, 2.1e9}}), Between(0U, 2U)).cost,
            2.1e9);
}

TEST(GraphCases, CostsNeedNotBeInMetres) {
  GraphData graph = GraphOf({{0, 1, 10}, {0, 2, 1}, {2, 1, 1}});
  graph.x = {0, 1000, 500};
  graph.y = {0, 0, 900};
  EXPECT_EQ(PathOn(graph, Between(0U, 1U)).cost, 2);
}

TEST(GraphCases, AForbiddenTurnIsMadeGoodByTurningBackFartherOn) {
  GraphData graph = GraphOf({{0, 1, 1}, {1, 4, 1}, {1, 2, 1}, {2, 1, 1}, {2, 3, 1}, {3, 2, 1}});
  graph.no_turn_from = {0};
  graph.no_turn_to = {1};
  EXPECT_THAT(PathOn(graph, Between(0U, 4U)).nodes, ElementsAre(0, 1, 2, 1, 4));
}

TEST(GraphCases, GeographicLengthsAreMetresEvenAcrossTheDateLine) {
  GraphData graph = GraphOf({{0, 1, 5}, {2, 0, 5}});
  graph.geographic = true;
  graph.x = {179.5, -179.5, 170};
  graph.y = {0, 0, 0};
  PathRequest request = Between(Point{179.5, 0.001}, Point{-179.9, 0});
  const Path path = PathOn(graph, request);
  EXPECT_NEAR(path.length, 111'195, 1);
  EXPECT_THAT(path.world_x, ElementsAre(179.5, -179.5));
  request.snap_radius = 112;
  EXPECT_EQ(FindPath(On(MapOf(graph)), request)->outcome, Outcome::kGoalBlocked);
  request.snap_radius = 111;
  EXPECT_EQ(FindPath(On(MapOf(graph)), request)->outcome, Outcome::kStartBlocked);
}

TEST(GraphCases, WhatIsForGridsNamesItself) {
  const MapHandle map = MapOf(GraphOf({{0, 1, 1}}));

  const auto with = [&](auto change) {
    PathRequest request = Between(0U, 1U);
    change(request);
    return FindPath(On(map), request);
  };
  EXPECT_THAT(with([](auto& r) { r.start = Cell{}; }), IsRefused("start.cell"));
  EXPECT_THAT(with([](auto& r) { r.start = Point{}; }), IsRefused("no coordinates"));
  EXPECT_THAT(with([](auto& r) { r.start = 2U; }), IsRefused("start is node 2"));
  EXPECT_THAT(with([](auto& r) { r.form = PathForm::kTurns; }), IsRefused("TURNS"));
  EXPECT_THAT(with([](auto& r) { r.form = PathForm::kSmooth; }), IsRefused("SMOOTH"));
  EXPECT_THAT(with([](auto& r) { r.goal_radius = 1; }), IsRefused("goal_radius"));
  EXPECT_THAT(with([](auto& r) { r.allow_partial = true; }), IsRefused("allow_partial"));
  EXPECT_THAT(with([](auto& r) { r.traveller.avoid = {Rect()}; }), IsRefused("avoid"));
  EXPECT_THAT(with([](auto& r) { r.traveller.movement.agent = AgentSize(); }),
              IsRefused("agent_size"));
  EXPECT_THAT(with([](auto& r) { r.traveller.movement.agent = AgentRadius(); }),
              IsRefused("agent_radius"));
  EXPECT_THAT(with([](auto& r) { r.traveller.movement.diagonals = Diagonals::kNever; }),
              IsRefused("diagonals"));
  EXPECT_THAT(with([](auto& r) { r.traveller.movement.straight_cost = 1; }),
              IsRefused("straight_cost"));
  EXPECT_THAT(with([](auto& r) { r.traveller.movement.diagonal_cost = 1; }),
              IsRefused("diagonal_cost"));
  EXPECT_THAT(with([](auto& r) { r.traveller.movement.terrain = {{2, 1}}; }), IsRefused("terrain"));
  EXPECT_THAT(GetCostMatrix(On(map), {{{}, {Rect()}}, {0U}, {1U}}), IsRefused("avoid"));
  EXPECT_THAT(GetReachable(On(map), {{{}, {Rect()}}, 0U, 1}), IsRefused("avoid"));
  EXPECT_THAT(CheckPath(On(map), {{}, {0U, 1U}}), IsRefused("CheckPath"));
  EXPECT_THAT(GetFlowField(On(map), {{}, {0U}}), IsRefused("GetFlowField"));
  EXPECT_THAT(map->Edited(std::vector{Edit{{0, 0, 1, 1}, 1U}}),
              IsRefused("edits[0].terrain is not supported"));
}

}  // namespace

}  // namespace pathfinder::test
