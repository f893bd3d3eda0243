// Every method on grids against brute force, on seeded random maps.

#include <map>
#include <random>

#include "gtest/gtest.h"
#include "tests/support/engine.h"
#include "tests/support/grid_oracle.h"
#include "tests/support/random_requests.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

// Counts the methods that found paths, to show that a test reached them.
using MethodCounts = std::map<std::string_view, int>;

void ExpectRightPath(const PlainGrid& grid, const MapHandle& map, const PathRequest& request,
                     MethodCounts& methods) {
  const auto answer = FindPath(On(map), request);
  ASSERT_OK(answer);
  ASSERT_OK(Judge(grid, request, *answer)) << answer->method << " on " << DrawingOf(grid);
  methods[answer->method] += answer->outcome == Outcome::kFound;
}

// A map as the server may hold it: just uploaded, indexed, or indexed and then edited.
struct World {
  World(std::mt19937& random, int max_side)
      : weighted(OneIn(random, 3)), grid(RandomGrid(random, max_side, weighted)), map(MapOf(grid)) {
    if (OneIn(random, 3)) {
      grid.header.movement = RandomMovement(random);
      map = MapOf(grid);
    }
    if (!OneIn(random, 4)) map = Indexed(map);
    for (int edits = OneIn(random, 3) ? Between(random, 1, 3) : 0; edits > 0; --edits) {
      const Edit edit = RandomEdit(random, grid, weighted ? 5 : 1);
      grid.Apply(edit);
      map = map->Edited({&edit, 1}).value();
    }
  }

  bool weighted;
  PlainGrid grid;
  MapHandle map;
};

void ExpectEveryMethodUsed(const MethodCounts& methods) {
  using ::testing::_;
  using ::testing::Gt;
  using ::testing::Pair;
  for (const char* method : {"astar", "astar+landmarks", "jps", "jps+landmarks",
                             "jps+table+landmarks", "tiles+landmarks"}) {
    EXPECT_THAT(methods, ::testing::Contains(Pair(method, Gt(0))));
  }
}

TEST(GridOracle, RejectsWrongAnswers) {
  const PlainGrid grid = Draw(".#./.../...");
  const PathRequest request = Between(Cell{0, 0}, Cell{2, 0});
  const PathAnswer right = FindPath(On(MapOf(grid)), request).value();
  const auto accepts = [&](auto change) {
    PathAnswer answer = right;
    change(answer);
    return Judge(grid, request, answer).ok();
  };
  EXPECT_TRUE(accepts([](PathAnswer&) {}));
  EXPECT_FALSE(accepts([](PathAnswer& a) { a.path->cost *= 1.00001; }));
  EXPECT_FALSE(accepts([](PathAnswer& a) { a.path->y[2] = 0; }));  // Through the wall.
  EXPECT_FALSE(accepts([](PathAnswer& a) { a.path->y[2] = 2; }));  // The long way round.
  EXPECT_FALSE(accepts([](PathAnswer& a) { a = {.outcome = Outcome::kNoPath}; }));
}

class EveryRule : public ::testing::TestWithParam<Diagonals> {};

TEST_P(EveryRule, EachMethodGivesALegalPathOfDijkstrasCost) {
  const std::pair<double, std::optional<double>> step_costs[] = {
      {1, std::nullopt}, {10, 14}, {1, 1}, {1, 2}, {0.001, 0.0019999}, {999'999, 1e6}};
  MethodCounts methods;
  for (int seed = 0; seed < 72; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    PlainGrid grid = RandomGrid(random, seed < 60 ? 30 : 150, /*weighted=*/seed / 6 % 2 == 1);
    grid.header.movement = Moving(GetParam());
    std::tie(grid.header.movement.straight_cost, grid.header.movement.diagonal_cost) =
        step_costs[seed % 6];
    if (OneIn(random, 2)) grid.header.movement.terrain = {{2, 0.001}, {3, 1e6}, {4, 1.0 / 3}};
    const MapHandle fresh = MapOf(grid);
    const MapHandle indexed = Indexed(fresh);
    for (int i = 0; i < 8; ++i) {
      PathRequest request = Between(RandomCell(random, grid), RandomCell(random, grid));
      ExpectRightPath(grid, fresh, request, methods);
      ExpectRightPath(grid, indexed, request, methods);
      request.algorithm = Algorithm::kAStar;
      ExpectRightPath(grid, indexed, request, methods);
    }
  }
  EXPECT_GT(methods["tiles+landmarks"], 0);
  EXPECT_EQ(methods["jps+table+landmarks"] > 0, GetParam() <= Diagonals::kBothSidesOpen);
}

INSTANTIATE_TEST_SUITE_P(GridProperties, EveryRule,
                         ::testing::Values(Diagonals::kNever, Diagonals::kBothSidesOpen,
                                           Diagonals::kOneSideOpen, Diagonals::kAlways));

// Runs `check` a few times on each of many worlds, and stops at the first failure. Set
// --gtest_random_seed, with --gtest_shuffle, for other worlds.
template <typename Check>
void ForManyWorlds(int worlds, int max_side, Check check) {
  const int first = GTEST_FLAG_GET(shuffle) ? ::testing::UnitTest::GetInstance()->random_seed() : 0;
  for (int seed = first * worlds; seed < (first + 1) * worlds; ++seed) {
    std::mt19937 random(seed);
    World world(random, max_side);
    for (int i = 0; i < 12; ++i) {
      SCOPED_TRACE(absl::StrCat("seed ", seed, ", request ", i));
      check(random, world);
      if (::testing::Test::HasFailure()) return;
    }
  }
}

void ExpectOptionsCombine(int worlds, int max_side) {
  MethodCounts methods;
  ForManyWorlds(worlds, max_side, [&](std::mt19937& random, World& world) {
    const PathRequest request = RandomPathRequest(random, world.grid);
    if (OneIn(random, 12)) world.map = Indexed(world.map, request.traveller.movement);
    ExpectRightPath(world.grid, world.map, request, methods);
  });
  ExpectEveryMethodUsed(methods);
}

TEST(GridProperties, OptionsCombineOnSmallMaps) { ExpectOptionsCombine(1500, 20); }

// These span several of a bitmap's blocks and a jump search's windows.
TEST(GridProperties, OptionsCombineOnLargeMaps) { ExpectOptionsCombine(40, 220); }

TEST(GridProperties, PlainAStarIsTheSameWithAndWithoutAnIndex) {
  ForManyWorlds(400, 30, [](std::mt19937& random, const World& world) {
    PathRequest request = RandomPathRequest(random, world.grid);
    request.algorithm = request.max_expansions > 0 ? Algorithm::kAuto : Algorithm::kAStar;
    const PathAnswer one = FindPath(On(world.map), request).value();
    const MapHandle other_map = Indexed(MapOf(world.grid), request.traveller.movement);
    const PathAnswer other = FindPath(On(other_map), request).value();
    EXPECT_EQ(one.path.value_or(Path()).x, other.path.value_or(Path()).x);
    EXPECT_EQ(one.path.value_or(Path()).y, other.path.value_or(Path()).y);
    EXPECT_EQ(one.goal_index, other.goal_index);
    if (request.max_expansions == 0) return;
    EXPECT_EQ(one.outcome, other.outcome);
    EXPECT_EQ(one.expanded, other.expanded);
  });
}

TEST(GridProperties, SmoothingNeverTradesARoadForASwamp) {
  size_t points_dropped = 0;
  ForManyWorlds(300, 30, [&](std::mt19937& random, const World& world) {
    PathRequest request = RandomPathRequest(random, world.grid);
    request.form = PathForm::kTurns;
    const std::optional<Path> turns = FindPath(On(world.map), request)->path;
    request.form = PathForm::kSmooth;
    const std::optional<Path> smooth = FindPath(On(world.map), request)->path;
    if (!turns) return;
    EXPECT_OK(JudgeSmoothing(world.grid, request, *turns, *smooth));
    EXPECT_EQ(smooth->cost, turns->cost);
    points_dropped += turns->x.size() - smooth->x.size();
  });
  EXPECT_GT(points_dropped, 100);
}

TEST(GridProperties, OtherQuestionsMatchBruteForce) {
  ForManyWorlds(100, 70, [](std::mt19937& random, const World& world) {
    const PlainGrid& grid = world.grid;
    const Cell start = RandomCell(random, grid);
    const Traveller traveller = RandomTraveller(random, grid, start);

    const ReachableRequest range = {traveller, start, 1.0 * Between(random, 0, 40)};
    EXPECT_OK(Judge(grid, range, GetReachable(On(world.map), range).value()));

    const FlowFieldRequest flow = {traveller, RandomLocations(random, grid, Between(random, 1, 3))};
    EXPECT_OK(Judge(grid, flow, GetFlowField(On(world.map), flow).value()));
  });
}

TEST(GridProperties, MatricesMatchBruteForce) {
  ForManyWorlds(60, 20, [](std::mt19937& random, const World& world) {
    const auto some = [&](int max) {
      return RandomLocations(random, world.grid, Between(random, 1, max));
    };
    MatrixRequest request = {RandomTraveller(random, world.grid, {0, 0}), some(3),
                             some(OneIn(random, 4) ? 300 : 12)};
    if (OneIn(random, 3)) std::swap(request.sources, request.targets);
    EXPECT_OK(Judge(world.grid, request, GetCostMatrix(On(world.map), request).value()));
  });
}

TEST(GridProperties, SightMatchesBruteForce) {
  int clear = 0;
  ForManyWorlds(600, 12, [&](std::mt19937& random, const World& world) {
    SightRequest request = {{}, RandomLocations(random, world.grid, Between(random, 1, 4))};
    request.traveller = RandomTraveller(random, world.grid, std::get<Cell>(request.waypoints[0]));
    const SightAnswer answer = CheckPath(On(world.map), request).value();
    EXPECT_OK(Judge(world.grid, request, answer));
    clear += answer.clear;
  });
  EXPECT_GT(clear, 500);
}

}  // namespace

}  // namespace pathfinder::test
