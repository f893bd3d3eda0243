#include <numbers>

#include "tests/server/engine/fleet/fleets.h"
#include "tests/support/sample_maps.h"

namespace pathfinder::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(FleetOracle, FindsEachBrokenRule) {
  const PlainGrid grid = Draw("..#/...");
  const auto judge = [&](const std::vector<std::vector<Cell>>& walks, std::vector<Path> reserved) {
    FleetRequest request;
    request.reserved = std::move(reserved);
    FleetAnswer answer = {.outcome = Outcome::kFound};
    for (const std::vector<Cell>& walk : walks) {
      request.agents.push_back({walk.front(), walk.back()});
      answer.paths.push_back(Driving(walk));
      answer.sum_of_costs += answer.paths.back().cost = walk.size() - 1;
      answer.makespan = std::max<uint32_t>(answer.makespan, walk.size() - 1);
    }
    return FleetOracle(grid, request).JudgePlan(answer).ToString();
  };
  EXPECT_EQ(judge({{{0, 0}, {1, 0}}, {{0, 1}, {0, 0}}}, {}), "OK");
  EXPECT_THAT(judge({{{0, 0}, {1, 0}}, {{1, 0}, {0, 0}}}, {}), HasSubstr("swaps"));
  EXPECT_THAT(judge({{{0, 0}, {1, 1}}, {{1, 0}, {0, 1}}}, {}), HasSubstr("crosses"));
  EXPECT_THAT(judge({{{1, 1}}, {{0, 1}, {1, 1}, {2, 1}}}, {}), HasSubstr("to_itself"));
  EXPECT_THAT(judge({{{1, 0}, {2, 1}}}, {}), HasSubstr("steps_"));
  EXPECT_THAT(judge({{{0, 0}}}, {Driving({{2, 1}, {1, 1}, {0, 0}})}), HasSubstr("to_itself"));
}

TEST(Fleet, TwoPassInACorridorWithABay) {
  const FleetRequest request = FleetOf({{{0, 0}, {2, 0}}, {{2, 0}, {0, 0}}});
  EXPECT_EQ(FleetOracle(Draw(".../#.#"), request).BestSumOfCosts(), 7);
  const FleetAnswer answer = Checked(Draw(".../#.#"), request, /*polls=*/5);
  EXPECT_EQ(answer.lower_bound, 4);
  EXPECT_EQ(answer.sum_of_costs, 7);
  EXPECT_EQ(answer.makespan, 4);
}

TEST(Fleet, AnAgentWithRoomTakesNoDiagonalThatItNeedNot) {
  FleetRequest request;
  request.agents = {{Cell{1, 4}, Cell{98, 7}}};
  for (request.seed = 0; request.seed < 8; ++request.seed) {
    // With a reserved path, another search makes the first plan.
    request.reserved.assign(request.seed % 2, Driving({{0, 0}}));
    for (const FleetBudget& budget : {FleetBudget(), kLittleMemory}) {
      EXPECT_NEAR(Checked(FilledGrid(100, 12), request, 0, budget).paths.at(0).length,
                  94 + 3 * std::numbers::sqrt2, 1e-9)
          << request.seed;
    }
  }
}

TEST(Fleet, TwoFindABayFarBehindThem) {
  const PlainGrid grid = Draw(std::string(60, '.') + "/#." + std::string(58, '#'));
  const FleetRequest request = FleetOf({{{40, 0}, {59, 0}}, {{59, 0}, {40, 0}}});
  EXPECT_EQ(Checked(grid, request).outcome, Outcome::kFound);
  EXPECT_EQ(Checked(grid, request, 0, kLittleMemory).outcome, Outcome::kFound);
}

TEST(Fleet, TwoCannotPassInACorridorWithNoBay) {
  for (const int length : {2, 3, 40}) {
    const Cell end = {length - 1, 0};
    const FleetAnswer answer =
        Checked(FilledGrid(length, 1), FleetOf({{{0, 0}, end}, {end, {0, 0}}}));
    EXPECT_EQ(answer.outcome, Outcome::kNoPath);
    EXPECT_EQ(answer.lower_bound, 2 * end.x);
  }
}

TEST(Fleet, AnAgentLeavesItsGoalToLetAnotherPass) {
  const FleetAnswer answer =
      Checked(Draw("...../##.##"), FleetOf({{{2, 0}, {2, 0}}, {{0, 0}, {4, 0}}}), /*polls=*/5);
  EXPECT_EQ(answer.lower_bound, 4);
  EXPECT_EQ(answer.sum_of_costs, 7);
  EXPECT_THAT(answer.paths[0].y, ::testing::Contains(1));
}

TEST(Fleet, SolvesAFullGridWithOneGap) {
  std::vector<std::pair<Cell, Cell>> reversed(8);
  for (int i = 0; i < 8; ++i) reversed[i] = {{i % 3, i / 3}, {(7 - i) % 3, (7 - i) / 3}};
  EXPECT_EQ(Checked(FilledGrid(3, 3), FleetOf(reversed)).outcome, Outcome::kFound);

  // Three on a ring of four keep their order.
  const FleetRequest round = FleetOf({{{0, 0}, {1, 0}}, {{1, 0}, {1, 1}}, {{1, 1}, {0, 0}}});
  EXPECT_EQ(Checked(FilledGrid(2, 2), round).outcome, Outcome::kFound);
  const FleetRequest swap = FleetOf({{{0, 0}, {1, 0}}, {{1, 0}, {0, 0}}, {{1, 1}, {1, 1}}});
  EXPECT_EQ(Checked(FilledGrid(2, 2), swap).outcome, Outcome::kNoPath);
}

TEST(Fleet, TwoDiagonalsDoNotCrossInOneTick) {
  FleetRequest request = FleetOf({{{0, 0}, {1, 1}}, {{1, 0}, {0, 1}}});
  request.traveller.movement = Moving(Diagonals::kAlways);
  const FleetAnswer answer = Checked(FilledGrid(2, 2), request, /*polls=*/5);
  EXPECT_EQ(answer.lower_bound, 2);
  EXPECT_EQ(answer.sum_of_costs, 3);
}

TEST(Fleet, CountsTicksAndNotCosts) {
  const FleetAnswer answer = Checked(Draw(".9./..."), FleetOf({{{0, 0}, {2, 0}}}));
  EXPECT_THAT(answer.paths[0].y, ElementsAre(0, 0, 0));
  EXPECT_EQ(answer.paths[0].length, 2);
}

TEST(Fleet, AnyGoalSparesAgentsFromPassing) {
  FleetRequest request = FleetOf({{{0, 0}, {4, 0}}, {{1, 0}, {3, 0}}});
  EXPECT_EQ(Checked(Draw("....."), request).outcome, Outcome::kNoPath);
  request.any_goal = true;
  const FleetAnswer answer = Checked(Draw("....."), request);
  EXPECT_EQ(answer.sum_of_costs, 6);
  EXPECT_EQ(answer.lower_bound, 5);
}

TEST(Fleet, KeepsClearOfAReservedPathThatComesLate) {
  FleetRequest request = FleetOf({{{2, 1}, {2, 0}}});
  request.reserved = {Driving({{0, 0}, {0, 0}, {0, 0}, {1, 0}, {2, 0}, {3, 0}})};
  EXPECT_EQ(Checked(Draw("..../##.#"), request).sum_of_costs, 5);
}

TEST(Fleet, SaysWhatStandsInTheWay) {
  const auto why = [](const FleetRequest& request, Outcome outcome) {
    const FleetAnswer answer = Checked(Draw("....#."), request);
    EXPECT_EQ(answer.outcome, outcome);
    return answer.explanation;
  };
  EXPECT_THAT(why(FleetOf({{{0, 0}, {4, 0}}, {{4, 0}, {1, 0}}}), Outcome::kStartBlocked),
              HasSubstr("agents[1], cell (4,0)"));
  EXPECT_THAT(why(FleetOf({{{0, 0}, {4, 0}}}), Outcome::kGoalBlocked), HasSubstr("agents[0]"));
  EXPECT_THAT(why(FleetOf({{{0, 0}, {1, 0}}, {{2, 0}, {5, 0}}}), Outcome::kNoPath),
              HasSubstr("Even alone, agents[1]"));
  FleetRequest request = FleetOf({{{0, 0}, {2, 0}}});
  for (const auto& [cell, words] :
       {std::pair(Cell{0, 0}, "starts where"), {{1, 0}, "no way"}, {{2, 0}, "ends at the goal"}}) {
    request.reserved = {Driving({cell})};
    EXPECT_THAT(why(request, Outcome::kNoPath), HasSubstr(words));
  }
}

TEST(Fleet, AnAgentMayLeaveWhatIsAvoided) {
  FleetRequest request = FleetOf({{{1, 0}, {0, 0}}, {{0, 0}, {2, 0}}});
  request.traveller.avoid = {{1, 0, 1, 1}};
  EXPECT_EQ(Checked(Draw(".../..."), request).lower_bound, 5);
}

TEST(Fleet, GivesWorldPointsForAStartThatIsOne) {
  PlainGrid grid = Draw("...");
  grid.header.frame.cell_size = 2;
  FleetRequest request;
  request.agents = {{Point{0.1, 0.1}, Point{3, 1}}};
  const Path path = PlanFleet(On(MapOf(grid)), request).value().paths.at(0);
  EXPECT_THAT(path.world_x, ElementsAre(1, 3));
  EXPECT_EQ(path.length, 2);
}

TEST(Fleet, FollowsAWayTooLongForItsFloods) {
  PlainGrid snake = FilledGrid(400, 399);
  for (int y = 1; y < 399; y += 2) {
    for (int x = 0; x < 399; ++x) snake.Set({x + (y % 4 == 3), y}, 1);
  }
  EXPECT_EQ(Checked(snake, FleetOf({{{0, 0}, {0, 398}}})).sum_of_costs, 200 * 399 + 398);
}

TEST(Fleet, RefusesByNameWhatItCannotPlan) {
  const MapHandle map = MapOf(FilledGrid(4, 4));
  const auto with = [&](void (*change)(FleetRequest&)) {
    FleetRequest request = FleetOf({{{0, 0}, {1, 1}}, {{2, 2}, {2, 0}}});
    change(request);
    return PlanFleet(On(map), request);
  };
  EXPECT_THAT(with([](FleetRequest& r) { r.traveller.movement.agent = AgentSize{2}; }),
              IsRefused("agent_size"));
  EXPECT_THAT(with([](FleetRequest& r) { r.traveller.penalties = {{}}; }), IsRefused("penalties"));
  EXPECT_THAT(with([](FleetRequest& r) { r.traveller.avoid_edges = {0}; }),
              IsRefused("avoid_edges"));
  EXPECT_THAT(with([](FleetRequest& r) { r.agents.clear(); }), IsRefused("agents has 0"));
  EXPECT_THAT(with([](FleetRequest& r) { r.agents.resize(10'001); }), IsRefused("1 to 10000"));
  EXPECT_THAT(with([](FleetRequest& r) { r.agents[1].start = Point{0.5, 0.5}; }),
              IsRefused("agents[0].start and agents[1].start are both cell (0,0)"));
  EXPECT_THAT(with([](FleetRequest& r) { r.agents[1].goal = Cell{1, 1}; }),
              IsRefused("agents[1].goal are both"));
  EXPECT_THAT(with([](FleetRequest& r) { r.agents[1].goal = Cell{4, 1}; }),
              IsRefused("agents[1].goal is cell (4,1)"));
  EXPECT_THAT(with([](FleetRequest& r) { r.reserved = {{}}; }), IsRefused("reserved[0] has 0 x"));
  EXPECT_THAT(with([](FleetRequest& r) { r.reserved = {Driving({{3, 3}, {3, 4}})}; }),
              IsRefused("reserved[0] is cell (3,4)"));
  EXPECT_THAT(with([](FleetRequest& r) { r.reserved = {Driving({{0, 3}, {3, 3}})}; }),
              IsRefused("reserved[0] jumps to cell (3,3) at tick 1"));

  FleetRequest on_roads;
  on_roads.agents = {{NodeId{0}, NodeId{2}}};
  EXPECT_THAT(PlanFleet(On(MapOf(SampleGraph())), on_roads), IsRefused("forbidden turns"));
}

// Two must pass in a corridor with no bay, which the crowd in the other room hides from the search.
std::pair<PlainGrid, FleetRequest> HopelessFleet() {
  PlainGrid grid = FilledGrid(12, 12);
  std::vector<std::pair<Cell, Cell>> trips = {{{0, 0}, {11, 0}}, {{11, 0}, {0, 0}}};
  for (int x = 0; x < 12; ++x) {
    grid.Set({x, 1}, 1);
    trips.push_back({{x, 2}, {x, 11}});
  }
  return {grid, FleetOf(trips)};
}

TEST(Fleet, SaysWhichTimeRanOut) {
  auto [grid, request] = HopelessFleet();
  const FleetAnswer by_server = Checked(grid, request, 0, {.time = std::chrono::milliseconds(5)});
  EXPECT_EQ(by_server.outcome, Outcome::kLimitReached);
  EXPECT_THAT(by_server.explanation, HasSubstr("--max-call-time"));
  request.time_limit = std::chrono::milliseconds(5);
  EXPECT_THAT(Checked(grid, request).explanation, HasSubstr("time_limit"));
}

TEST(Fleet, CountsItsTablesAsScratchUntilItEnds) {
  const auto [grid, request] = HopelessFleet();
  const MapHandle map = MapOf(grid);
  Scratch scratch;
  const auto within_budget = [&] {
    return scratch.bytes() < 1'000'000 ? absl::OkStatus() : absl::ResourceExhaustedError("full");
  };
  EXPECT_THAT(PlanFleet({*map, scratch, within_budget}, request),
              FailsWith(absl::StatusCode::kResourceExhausted, "full"));
  EXPECT_LT(scratch.bytes(), 100'000);
}

TEST(Fleet, DropsItsPlanWhenCancelled) {
  const auto cancelled = [] { return absl::CancelledError("gone"); };
  EXPECT_THAT(PlanFleet(On(MapOf(Draw("..")), cancelled), FleetOf({{{0, 0}, {1, 0}}})),
              FailsWith(absl::StatusCode::kCancelled, "gone"));
}

TEST(Fleet, StopsImprovingAPlanThatCannotBeBettered) {
  FleetRequest request = FleetOf({{{0, 0}, {3, 0}}, {{0, 1}, {3, 1}}});
  request.time_limit = std::chrono::hours(1);
  EXPECT_EQ(Checked(FilledGrid(4, 2), request).sum_of_costs, 6);
}

}  // namespace
}  // namespace pathfinder::test
