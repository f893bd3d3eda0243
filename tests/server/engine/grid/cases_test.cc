// Small maps with right answers: each a kind of fault that pathfinders are known for.

#include <cmath>
#include <numbers>

#include "gtest/gtest.h"
#include "tests/support/engine.h"
#include "tests/support/grid_oracle.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

using std::numbers::sqrt2;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::Pointwise;

// Four-way unless the request says otherwise; run with and without an index.
class Cases : public ::testing::TestWithParam<bool> {
 protected:
  static MapHandle Load(PlainGrid grid) {
    grid.header.movement.diagonals = Diagonals::kNever;
    return GetParam() ? Indexed(MapOf(grid)) : MapOf(grid);
  }
  static PathAnswer Ask(const PlainGrid& grid, const PathRequest& request) {
    return FindPath(On(Load(grid)), request).value();
  }
  static double Cost(const PlainGrid& grid, Cell start, Cell goal, const Movement& movement = {}) {
    const std::optional<Path> path = Ask(grid, Between(start, goal, movement)).path;
    return path ? path->cost : kInfinity;
  }
  static Movement Pricing(uint32_t terrain, double cost) {
    Movement movement;
    movement.terrain = {{terrain, cost}};
    return movement;
  }
  static Movement Sized(decltype(Movement::agent) agent) {
    Movement movement;
    movement.agent = agent;
    return movement;
  }
};

TEST_P(Cases, TheTextbookGrid) {
  const PlainGrid grid = Draw("...../.###./...../.###./.....");
  const Path path = *Ask(grid, Between(Cell{0, 0}, Cell{4, 4})).path;
  EXPECT_EQ(path.cost, 8);
  EXPECT_EQ(path.x.size(), 9);
  Movement classic = Moving(Diagonals::kAlways);
  classic.straight_cost = 10;
  classic.diagonal_cost = 14;
  EXPECT_EQ(Cost(grid, {0, 0}, {4, 4}, classic), 68);
}

TEST_P(Cases, TerrainCostsItsValueUnlessARuleSaysOtherwise) {
  EXPECT_EQ(Cost(Draw(".3./..."), {0, 0}, {2, 0}), 4);
  EXPECT_EQ(Cost(Draw(".3./..."), {0, 0}, {2, 0}, Pricing(3, 2)), 3);
}

TEST_P(Cases, XIsTheColumn) {
  EXPECT_EQ(Cost(Draw("..../###."), {0, 0}, {3, 1}), 4);
  EXPECT_THAT(FindPath(On(Load(Draw("..../###."))), Between(Cell{0, 0}, Cell{1, 3})),
              FailsWith(absl::StatusCode::kInvalidArgument, "width 4 and height 2"));
}

TEST_P(Cases, StartIsGoal) {
  const Path path = *Ask(Draw("..."), Between(Cell{1, 0}, Cell{1, 0})).path;
  EXPECT_THAT(CellsOf(path), ElementsAre(Cell{1, 0}));
  EXPECT_EQ(path.cost, 0);
}

TEST_P(Cases, ABlockedStartComesFirst) {
  EXPECT_EQ(Ask(Draw("#.."), Between(Cell{0, 0}, Cell{2, 0})).outcome, Outcome::kStartBlocked);
  EXPECT_EQ(Ask(Draw("#.."), Between(Cell{0, 0}, Cell{0, 0})).outcome, Outcome::kStartBlocked);
}

TEST_P(Cases, DiagonalRules) {
  const auto costs = [](const char* drawing) {
    std::vector<double> by_rule;
    for (const Diagonals rule : {Diagonals::kNever, Diagonals::kBothSidesOpen,
                                 Diagonals::kOneSideOpen, Diagonals::kAlways}) {
      by_rule.push_back(Cost(Draw(drawing), {0, 0}, {1, 1}, Moving(rule)));
    }
    return by_rule;
  };
  EXPECT_THAT(costs(".#/#."),
              ElementsAre(kInfinity, kInfinity, kInfinity, DoubleNear(sqrt2, 1e-6)));
  EXPECT_THAT(costs(".#/.."), Pointwise(DoubleNear(1e-6), {2.0, 2.0, sqrt2, sqrt2}));
}

TEST_P(Cases, CostsBelowOne) {
  PlainGrid grid = Draw("...../22222");
  EXPECT_EQ(Cost(grid, {0, 0}, {4, 0}, Pricing(2, 0.1)), 1.5);
  grid.header.movement = Pricing(2, 0.1);
  EXPECT_EQ(Cost(grid, {0, 0}, {4, 0}), 1.5);
}

TEST_P(Cases, JumpsDoNotPassOverTerrain) {
  EXPECT_NEAR(Cost(Draw("..9../....."), {0, 0}, {4, 0}, Moving(Diagonals::kBothSidesOpen)),
              2 + 2 * sqrt2, 1e-6);
}

TEST_P(Cases, TurnsKeepBothEnds) {
  PathRequest request = Between(Cell{0, 0}, Cell{2, 2});
  request.form = PathForm::kTurns;
  EXPECT_THAT(CellsOf(*Ask(Draw(".../##./##."), request).path),
              ElementsAre(Cell{0, 0}, Cell{2, 0}, Cell{2, 2}));
}

TEST_P(Cases, LargeCostsDoNotOverflow) {
  PlainGrid grid = FilledGrid(8192, 1, 2);
  EXPECT_EQ(Cost(grid, {0, 0}, {8191, 0}, Pricing(2, 1e6)), 8'191'000'000);
  grid.header.movement = Pricing(2, 1e6);
  grid.header.movement.straight_cost = 1e6;
  EXPECT_EQ(Cost(grid, {0, 0}, {8191, 0}), 8191e12);
}

TEST_P(Cases, AnUnreachableGoalCostsNoSearch) {
  const int side = GetParam() ? 200 : 1024;
  PlainGrid grid = FilledGrid(side, side);
  grid.Apply({{side - 24, 0, 1, grid.header.height}, 1U});
  PathRequest request = Between(Cell{0, 0}, Cell{side - 1, 0});
  for (const Algorithm algorithm : {Algorithm::kAuto, Algorithm::kAStar}) {
    request.algorithm = algorithm;
    const PathAnswer answer = Ask(grid, request);
    EXPECT_EQ(answer.outcome, Outcome::kNoPath);
    EXPECT_EQ(answer.expanded, 0);
  }
}

TEST_P(Cases, AGoalShutInByAvoidCostsNoSearch) {
  PathRequest request = Between(Cell{0, 0}, Cell{50, 50});
  request.traveller.avoid = {{48, 48, 5, 1}, {48, 52, 5, 1}, {48, 48, 1, 5}, {52, 48, 1, 5}};
  EXPECT_EQ(Ask(FilledGrid(100, 100), request).expanded, 0);
  request.allow_partial = true;
  const PathAnswer partial = Ask(FilledGrid(100, 100), request);
  EXPECT_EQ(partial.outcome, Outcome::kNoPath);
  EXPECT_EQ(CellsOf(*partial.path).back(), (Cell{50, 47}));
  EXPECT_LT(partial.expanded, 100);
}

TEST_P(Cases, PointsMeanCellsAndPathsGiveTheirCentres) {
  PlainGrid grid = FilledGrid(4, 4);
  grid.header.frame = {0.5, {-1, -1}, 0};
  const Path path = *Ask(grid, Between(Point{-0.4, -0.4}, Point{0.9, -0.4})).path;
  EXPECT_THAT(path.x, ElementsAre(1, 2, 3));
  EXPECT_THAT(path.world_x, ElementsAre(-0.25, 0.25, 0.75));
  EXPECT_THAT(path.world_y, ElementsAre(-0.25, -0.25, -0.25));
  EXPECT_EQ(path.length, 1);
  EXPECT_THAT(FindPath(On(Load(grid)), Between(Point{-1.1, 0}, Cell{})),
              FailsWith(absl::StatusCode::kInvalidArgument, "outside the map"));
}

TEST_P(Cases, APointOnAnEdgeIsInTheCellThatStartsThere) {
  PlainGrid grid = FilledGrid(8, 4);
  grid.header.frame.cell_size = 0.1;
  EXPECT_THAT(Ask(grid, Between(Point{0.3, 0}, Point{0.7, 0})).path->x, ElementsAre(3, 4, 5, 6, 7));
  grid.header.frame = {1, {}, std::numbers::pi};
  EXPECT_THAT(CellsOf(*Ask(grid, Between(Point{0, -1}, Point{-1, -1})).path),
              ElementsAre(Cell{0, 1}, Cell{1, 1}));
}

TEST_P(Cases, YawTurnsTheMapAboutItsOrigin) {
  PlainGrid grid = Draw("...");
  grid.header.frame = {2, {10, 20}, std::numbers::pi / 2};
  const Path path = *Ask(grid, Between(Point{9.5, 20.5}, Cell{2, 0})).path;
  EXPECT_THAT(path.world_x, Pointwise(DoubleNear(1e-9), {9, 9, 9}));
  EXPECT_THAT(path.world_y, Pointwise(DoubleNear(1e-9), {21, 23, 25}));
}

TEST_P(Cases, ALargeAgentsPointIsItsCentre) {
  PathRequest request = Between(Point{1.1, 0.9}, Point{3, 1}, Sized(AgentSize{2}));
  const Path path = *Ask(Draw("..../...."), request).path;
  EXPECT_THAT(path.x, ElementsAre(0, 1, 2));
  EXPECT_THAT(path.world_x, ElementsAre(1, 2, 3));
  request.start = Point{0.2, 0.2};
  EXPECT_EQ(Ask(Draw("..../...."), request).outcome, Outcome::kStartBlocked);
  request.snap_radius = 1.5;
  EXPECT_EQ(Ask(Draw("..../...."), request).outcome, Outcome::kFound);
}

TEST_P(Cases, APartialPathEndsAtTheCheapestOfTheNearest) {
  PathRequest request = Between(Cell{0, 0}, Cell{1, 1});
  request.allow_partial = true;
  const PathAnswer answer = Ask(Draw(".9./.#./..."), request);
  EXPECT_EQ(answer.outcome, Outcome::kGoalBlocked);
  EXPECT_THAT(CellsOf(*answer.path), ElementsAre(Cell{0, 0}, Cell{0, 1}));
  EXPECT_EQ(answer.path->cost, 1);
}

TEST_P(Cases, SmoothingDoesNotClipAWall) {
  PathRequest request = Between(Cell{0, 0}, Cell{2, 1}, Moving(Diagonals::kBothSidesOpen));
  request.form = PathForm::kSmooth;
  EXPECT_THAT(CellsOf(*Ask(Draw(".#./..."), request).path),
              ElementsAre(Cell{0, 0}, Cell{0, 1}, Cell{2, 1}));
  EXPECT_THAT(CellsOf(*Ask(Draw(".../..."), request).path), ElementsAre(Cell{0, 0}, Cell{2, 1}));
}

TEST_P(Cases, AUnitDoesNotBlockItself) {
  PathRequest request = Between(Cell{0, 0}, Cell{2, 0});
  request.traveller.avoid = {{0, 0, 1, 1}};
  EXPECT_EQ(Ask(Draw("..."), request).path->cost, 2);
}

TEST_P(Cases, AvoidIsClippedToTheMap) {
  constexpr int32_t kMin = std::numeric_limits<int32_t>::min();
  constexpr uint32_t kMax = std::numeric_limits<uint32_t>::max();
  PathRequest request = Between(Cell{0, 0}, Cell{2, 0});
  request.traveller.avoid = {{-(kMin + 1), 0, kMax, kMax}, {kMin, kMin, 5, 5}, {1, 0, 0, 9}};
  EXPECT_EQ(Ask(Draw("..."), request).outcome, Outcome::kFound);
  request.traveller.avoid = {{kMin, kMin, kMax, kMax}};
  EXPECT_EQ(Ask(Draw("..."), request).outcome, Outcome::kGoalBlocked);
}

TEST_P(Cases, ABigUnitDoesNotFitAGap) {
  const PlainGrid grid = Draw("...../...../##.##/...../.....");
  EXPECT_EQ(Cost(grid, {0, 0}, {0, 3}), 7);
  EXPECT_EQ(Ask(grid, Between(Cell{0, 0}, Cell{0, 3}, Sized(AgentSize{2}))).outcome,
            Outcome::kNoPath);
}

TEST_P(Cases, ARobotMayTouchAWallButNotOverlapIt) {
  PlainGrid grid = Draw("#####/...../#####");
  EXPECT_EQ(Ask(grid, Between(Cell{1, 1}, Cell{3, 1}, Sized(AgentRadius{0.6}))).outcome,
            Outcome::kStartBlocked);
  EXPECT_EQ(Cost(grid, {1, 1}, {3, 1}, Sized(AgentRadius{0.5})), 2);
  grid = FilledGrid(8, 7);
  grid.header.frame.cell_size = 0.1;
  EXPECT_EQ(Cost(grid, {3, 3}, {4, 3}, Sized(AgentRadius{0.1 * 3.5})), 1);
}

TEST_P(Cases, TheLargestAgentsFitWhereTheyShould) {
  PlainGrid grid = FilledGrid(600, 513);
  grid.Set({590, 256}, 1);
  EXPECT_EQ(Cost(grid, {256, 256}, {333, 256}, Sized(AgentRadius{256})), 77);
  EXPECT_EQ(Cost(grid, {256, 256}, {334, 256}, Sized(AgentRadius{256})), kInfinity);
  EXPECT_EQ(Cost(grid, {0, 1}, {344, 1}, Sized(AgentSize{256})), kInfinity);
  EXPECT_EQ(Cost(grid, {0, 1}, {344, 0}, Sized(AgentSize{256})), 345);
}

TEST_P(Cases, MaxCostIsInclusiveAndZeroMeansZero) {
  PathRequest request = Between(Cell{0, 0}, Cell{2, 2}, Moving(Diagonals::kBothSidesOpen));
  for (const auto& [max_cost, outcome] :
       {std::pair(2 * sqrt2, Outcome::kFound), std::pair(2.828, Outcome::kLimitReached),
        std::pair(0.0, Outcome::kLimitReached)}) {
    request.max_cost = max_cost;
    EXPECT_EQ(Ask(Draw(".../.../..."), request).outcome, outcome) << max_cost;
  }
  const Reachable range = GetReachable(On(Load(Draw("..."))), {{}, Cell{1, 0}, 0}).value();
  EXPECT_THAT(range.x, ElementsAre(1));
}

TEST_P(Cases, AnEditIsSeenAtOnce) {
  const Edit door = {{1, 0, 1, 1}, 0U};
  const MapHandle opened = Load(Draw(".#."))->Edited({&door, 1}).value();
  EXPECT_EQ(FindPath(On(opened), Between(Cell{0, 0}, Cell{2, 0}))->path->cost, 2);
}

TEST_P(Cases, OnAnEmptyMapAPathTurnsOnceAtMost) {
  std::mt19937 random(1);
  const PlainGrid grid = FilledGrid(70, 45);
  const MapHandle map = Load(grid);
  for (int i = 0; i < 640; ++i) {
    PathRequest request = Between(RandomCell(random, grid), RandomCell(random, grid),
                                  Moving(static_cast<Diagonals>(i % 4)));
    request.form = PathForm::kTurns;
    request.algorithm = static_cast<Algorithm>(i / 4 % 2);
    request.traveller.movement.diagonal_cost = std::array{1.0, 1.4, sqrt2, 2.0}[i / 8 % 4];
    ASSERT_LE(FindPath(On(map), request)->path->x.size(), 3) << i;
  }
}

TEST_P(Cases, APathDoesNotFollowAStaircaseNeedlessly) {
  for (const Diagonals rule : {Diagonals::kNever, Diagonals::kBothSidesOpen}) {
    PathRequest request = Between(Cell{0, 0}, Cell{11, 3}, Moving(rule));
    request.form = PathForm::kTurns;
    const PlainGrid grid = Draw(
        "............/"
        "##........../"
        "#####......./"
        "########....");
    EXPECT_EQ(Ask(grid, request).path->x.size(), 3);
  }
}

INSTANTIATE_TEST_SUITE_P(Grid, Cases, ::testing::Bool(),
                         [](const auto& test) { return test.param ? "Indexed" : "Fresh"; });

}  // namespace

}  // namespace pathfinder::test
