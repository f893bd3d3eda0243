// Random fleets, judged by the oracle.

#include <algorithm>
#include <map>

#include "tests/server/engine/fleet/fleets.h"
#include "tests/support/plain_geometry.h"
#include "tests/support/random_worlds.h"
#include "tests/support/reference_grid.h"

namespace pathfinder::test {
namespace {

// As many as there are places for.
std::vector<FleetAgent> RandomAgents(std::mt19937& random, std::vector<Location> places,
                                     size_t count) {
  std::vector<FleetAgent> agents(std::min(count, places.size()));
  for (Location FleetAgent::* end : {&FleetAgent::start, &FleetAgent::goal}) {
    for (size_t i = 0; i < agents.size(); ++i) {
      std::swap(places[i], places[i + random() % (places.size() - i)]);
      agents[i].*end = places[i];
    }
  }
  return agents;
}

// The cells that can both reach `site` and be reached from it.
std::vector<Location> RegionOf(const PlainGrid& grid, const Traveller& traveller, Site site) {
  const ReferenceGrid reference(grid, traveller, std::nullopt);
  const std::vector<double> from = reference.Dijkstra({site});
  const std::vector<double> to = reference.Dijkstra({site}, /*to_seeds=*/true);
  std::vector<Location> region;
  for (const Site other : reference.AllSites()) {
    if (from[grid.IndexOf(other)] + to[grid.IndexOf(other)] != kInfinity)
      region.push_back(other.location());
  }
  return region;
}

Traveller RandomFleetTraveller(std::mt19937& random, const PlainGrid& grid) {
  Traveller traveller = RandomWorldTraveller(random, grid, {});
  traveller.penalties.clear();
  if (grid.hexagons) return traveller;
  traveller.movement.agent = AgentSize{1};
  if (OneIn(random, 2)) traveller.movement.diagonals = Diagonals::kNever;
  return traveller;
}

// It goes through walls, as one of another movement might.
Path RandomDrive(std::mt19937& random, const PlainGrid& grid, int ticks) {
  std::vector<Cell> cells = {RandomCell(random, grid)};
  while (std::ssize(cells) < ticks) cells.push_back(CellNear(random, grid, cells.back(), 1));
  Path path = Driving(cells);
  path.levels.assign(cells.size(), random() % grid.header.levels);
  return path;
}

using Tally = std::map<std::string, int>;

template <typename PlainMap>
void CompareWithBruteForce(const PlainMap& map, const FleetRequest& request, Tally& tally) {
  const FleetOracle oracle(map, request);
  const std::optional<Outcome> blocked = oracle.Blocked();
  const std::optional<uint64_t> best = blocked ? std::nullopt : oracle.BestSumOfCosts();
  ++tally[blocked ? "blocked" : best ? "solvable" : "unsolvable"];
  for (const FleetBudget& budget : {FleetBudget(), kLittleMemory}) {
    const FleetAnswer first = Checked(map, request, 0, budget);
    ASSERT_EQ(first.outcome, blocked.value_or(best ? Outcome::kFound : Outcome::kNoPath));
    if (!best) {
      tally["refuted by search"] += first.explanation.starts_with("Each agent");
      continue;
    }
    const absl::StatusOr<FleetAnswer> improved = PlanFor(MapOf(map), request, 10, budget);
    if (absl::IsDeadlineExceeded(improved.status())) continue;
    ASSERT_OK(oracle.Judge(improved.value()));
    ASSERT_LE(improved->lower_bound, *best);
    ASSERT_LE(*best, improved->sum_of_costs);
    ASSERT_LE(improved->sum_of_costs, first.sum_of_costs);
    ++tally[improved->sum_of_costs == *best ? "best" : "dearer"];
  }
}

void ExpectEveryKindOfCase(Tally& tally) {
  SCOPED_TRACE(::testing::PrintToString(tally));
  EXPECT_GT(tally["solvable"], 100);
  EXPECT_GT(tally["unsolvable"], 100);
  EXPECT_GT(tally["refuted by search"], 30);
  EXPECT_GT(tally["best"], 20 * tally["dearer"]);
}

TEST(RandomFleets, OnTinyGridsAgreeWithBruteForce) {
  Tally tally;
  for (int seed = 0; seed < 1500 && !HasFailure(); ++seed) {
    std::mt19937 random(seed);
    const uint32_t levels = OneIn(random, 4) ? 2 : 1;
    const PlainGrid grid = RandomWorld(random, levels == 1 ? 4 : 2, levels);
    SCOPED_TRACE(absl::StrCat("seed ", seed, ": ", DrawingOf(grid)));
    FleetRequest request;
    request.traveller = RandomFleetTraveller(random, grid);
    const ReferenceGrid unavoided(grid, {request.traveller.movement, {}}, std::nullopt);
    std::vector<Location> places;
    for (const Site site : unavoided.AllSites()) {
      if (unavoided.IsOpen(site) || OneIn(random, 30)) places.push_back(site.location());
    }
    if (places.empty()) continue;
    request.agents = RandomAgents(random, places, Between(random, 2, places.size() > 8 ? 2 : 4));
    request.any_goal = OneIn(random, 4);
    request.seed = seed;
    while (OneIn(random, 4)) request.reserved.push_back(RandomDrive(random, grid, 1 + seed % 6));
    CompareWithBruteForce(grid, request, tally);
  }
  ExpectEveryKindOfCase(tally);
  EXPECT_GT(tally["blocked"], 20);
}

TEST(RandomFleets, OnTinyGraphsAgreeWithBruteForce) {
  Tally tally;
  for (int seed = 0; seed < 800 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    GraphData graph;
    graph.node_count = Between(random, 2, 7);
    std::vector<Location> nodes;
    const auto add_edge = [&](NodeId from, NodeId to) {
      graph.tails.push_back(from);
      graph.heads.push_back(to);
      graph.costs.push_back(Between(random, 0, 9));
    };
    for (NodeId node = 0; node < graph.node_count; ++node) {
      nodes.emplace_back(node);
      const NodeId other = node == 0 ? 0 : random() % node;
      add_edge(other, node);
      if (!OneIn(random, 8)) add_edge(node, other);
      if (OneIn(random, 4)) add_edge(node, random() % graph.node_count);
    }
    FleetRequest request;
    request.agents = RandomAgents(random, nodes, Between(random, 2, 4));
    request.any_goal = OneIn(random, 3);
    if (OneIn(random, 5)) graph.closed_edges.push_back(random() % graph.tails.size());
    if (OneIn(random, 5)) request.traveller.avoid_edges.push_back(random() % graph.tails.size());
    while (OneIn(random, 4)) {
      request.reserved.emplace_back().nodes.resize(Between(random, 1, 4));
      for (NodeId& node : request.reserved.back().nodes) node = random() % graph.node_count;
    }
    CompareWithBruteForce(graph, request, tally);
  }
  ExpectEveryKindOfCase(tally);
}

TEST(RandomFleets, InLargerWorldsKeepTheRules) {
  int planned = 0;
  for (int seed = 0; seed < 80 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const PlainGrid grid = RandomWorld(random, 28, Between(random, 1, 2));
    FleetRequest request;
    request.traveller = RandomFleetTraveller(random, grid);
    const std::vector<Location> region =
        RegionOf(grid, request.traveller, SiteOf(RandomWorldLocations(random, grid, 1)[0]));
    if (region.size() < 40) continue;
    request.agents = RandomAgents(random, region, region.size() / Between(random, 6, 20));
    request.any_goal = OneIn(random, 4);
    while (OneIn(random, 3)) request.reserved.push_back(RandomDrive(random, grid, 40));
    const absl::StatusOr<FleetAnswer> answer =
        PlanFor(MapOf(grid), request, 150, OneIn(random, 2) ? kLittleMemory : FleetBudget());
    if (absl::IsDeadlineExceeded(answer.status())) continue;
    // The agents have room, and each can reach every place of the others.
    if (answer.value().outcome != Outcome::kFound && !request.reserved.empty()) {
      ASSERT_THAT(answer->explanation, ::testing::HasSubstr("reserved path"));
      continue;
    }
    ASSERT_OK(FleetOracle(grid, request).Judge(*answer));
    ++planned;
  }
  EXPECT_GT(planned, 28);
}

// A fifth of it is wall.
std::pair<PlainGrid, FleetRequest> Crowded(int side, size_t agents, bool one_way = false) {
  std::mt19937 random(side);
  PlainGrid grid = FilledGrid(side, side);
  for (int i = 0; i < side * side / 5; ++i) grid.Set(RandomCell(random, grid), 1);
  for (int i = 0; one_way && i < side * side / 5; ++i)
    grid.Bar(RandomCell(random, grid), Between(random, 0, 7));
  const Cell centre = {side / 2, side / 2};
  for (const Cell offset : kCompass) grid.Set(centre + offset, 0);
  grid.Set(centre, 0);
  FleetRequest request = FleetOf({});
  request.agents = RandomAgents(random, RegionOf(grid, request.traveller, centre), agents);
  return {grid, request};
}

TEST(LargeFleets, AreImprovedWithTime) {
  const auto [grid, request] = Crowded(32, 120);
  const FleetAnswer first = Checked(grid, request);
  const FleetAnswer improved = Checked(grid, request, /*polls=*/2000);
  EXPECT_LT(improved.sum_of_costs - first.lower_bound,
            (first.sum_of_costs - first.lower_bound) / 2);
}

TEST(LargeFleets, HaveExactBoundsUnderLandmarks) {
  for (const bool one_way : {false, true}) {
    const auto [grid, request] = Crowded(64, 500, one_way);
    // Enough for landmarks, and not for floods.
    const FleetBudget budget = {.time = std::nullopt, .memory_bytes = 1 << 21};
    EXPECT_EQ(Checked(grid, request, 0, budget).outcome, Outcome::kFound);
  }
}

TEST(LargeFleets, KeepToLanesInAisles) {
  PlainGrid grid = FilledGrid(45, 15);
  for (int y = 1; y < 14; y += 2) {
    for (int x = 6; x < 39; ++x) grid.Set({x, y}, x % 11 != 0);
  }
  std::mt19937 random(1);
  FleetRequest request = FleetOf({});
  request.agents = RandomAgents(random, RegionOf(grid, request.traveller, {}), 110);
  EXPECT_LT(Checked(grid, request, /*polls=*/600).sum_of_costs,
            0.8 * Checked(grid, request).sum_of_costs);
}

TEST(LargeFleets, ShareOutGoalsAcrossTheMap) {
  FleetRequest request = FleetOf({});
  request.any_goal = true;
  for (int i = 0; i < 200; ++i)
    request.agents.push_back({Cell{i % 10, i / 10}, Cell{39 - i / 20, 39 - i % 20}});
  const FleetAnswer exact = Checked(FilledGrid(40, 40), request);
  const FleetAnswer greedy = Checked(FilledGrid(40, 40), request, 0, kLittleMemory);
  constexpr double kFewestSteps = 200 * (30 + 20);
  EXPECT_THAT(exact.sum_of_costs / kFewestSteps, ::testing::DoubleNear(1.1, 0.1));
  EXPECT_THAT(greedy.sum_of_costs / kFewestSteps, ::testing::DoubleNear(1.25, 0.25));
}

TEST(LargeFleets, PlanRoundEachOther) {
  auto [grid, request] = Crowded(32, 100);
  FleetRequest earlier = request;
  earlier.agents.resize(50);
  request.agents.erase(request.agents.begin(), request.agents.begin() + 50);
  // Their plan is made with all in mind, so that the rest have one.
  FleetRequest all = earlier;
  all.agents.insert(all.agents.end(), request.agents.begin(), request.agents.end());
  request.reserved = Checked(grid, all).paths;
  request.reserved.resize(50);
  EXPECT_EQ(Checked(grid, request).outcome, Outcome::kFound);
}

TEST(LargeFleets, HaveOnePlanForOneSeed) {
  auto [grid, request] = Crowded(24, 60);
  const auto plan = [&](const MapHandle& map) {
    const FleetAnswer answer = PlanFleet(On(map), request).value();
    EXPECT_OK(FleetOracle(grid, request).Judge(answer));
    std::vector<int32_t> xs;
    for (const Path& path : answer.paths) xs.insert(xs.end(), path.x.begin(), path.x.end());
    return xs;
  };
  const std::vector<int32_t> first = plan(MapOf(grid));
  EXPECT_EQ(plan(Indexed(MapOf(grid), request.traveller.movement)), first);
  ++request.seed;
  EXPECT_NE(plan(MapOf(grid)), first);
}

TEST(LargeFleets, StopAtAnyPollWithAnErrorOrAWholePlan) {
  auto [grid, request] = Crowded(24, 40);
  const MapHandle map = MapOf(grid);
  int errors = 0;
  for (int polls = 1; polls < 120; ++polls) {
    request.any_goal = polls % 3 == 0;
    request.reserved.assign(polls % 4 == 0, Driving({{0, 0}, {0, 1}}));
    const absl::StatusOr<FleetAnswer> answer =
        PlanFor(map, request, polls / 2 + 1, polls % 2 == 0 ? kLittleMemory : FleetBudget());
    if (answer.ok()) {
      ASSERT_OK(FleetOracle(grid, request).Judge(*answer)) << polls;
    } else {
      errors += absl::IsDeadlineExceeded(answer.status());
    }
  }
  EXPECT_THAT(errors, ::testing::AllOf(::testing::Gt(5), ::testing::Lt(100)));
}

}  // namespace
}  // namespace pathfinder::test
