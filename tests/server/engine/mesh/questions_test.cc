// The options of FindPath on a mesh, and its other questions.

#include <cmath>
#include <numbers>

#include "tests/server/engine/mesh/asking.h"

namespace pathfinder::test {
namespace {

using testing::HasSubstr;

Point EndOf(const PathAnswer& answer) { return PointsOf(answer.path.value()).back(); }

TEST(MeshQuestions, APointMeansTheFloorNearItOrElseTheNearestSpot) {
  MeshData data = MeshBuilder().AddBox(0, 0, 4, 4, 0).AddBox(4.5, 0, 6, 4, 3).data();
  const auto spot = [&](Point point, std::optional<double> snap_radius = {}) {
    PathRequest request = Between(point, point);
    request.snap_radius = snap_radius;
    const PathAnswer answer = Asked(MeshOf(data), request);
    return answer.outcome == Outcome::kStartBlocked ? Point{-1, -1, -1} : EndOf(answer);
  };
  EXPECT_THAT(spot({4, 1, 2}, 0), IsAt(4, 1, 0));
  EXPECT_THAT(spot({4, 1, 2.1}), IsAt(4.5, 1, 3));
  EXPECT_THAT(spot({-3, -4, 0}), IsAt(0, 0, 0));
  EXPECT_THAT(spot({-3, -4, 0}, 5), IsAt(0, 0, 0));
  EXPECT_THAT(spot({-3, -4, 0}, 4.9), IsAt(-1, -1, -1));
  data.snap_height = 3;
  EXPECT_THAT(spot({4, 1, 2.1}), IsAt(4, 1, 0));
  data.obstacles = {BoxObstacle(1, 1, 1, 3, 3)};
  EXPECT_THAT(spot({1.25, 2, 0}), IsAt(-1, -1, -1));
  EXPECT_THAT(spot({1.25, 2, 0}, 1), IsAt(1, 2, 0));
}

TEST(MeshQuestions, TheCheapestGoalWinsAndThenTheFirst) {
  const MapHandle map = MeshOf(DrawnMesh({".....",  //
                                          ".###.",  //
                                          ".....", "#####", "....."}));
  PathRequest request = Between(Point{2.5, 1}, Point{2.5, 4.5});
  request.goals.insert(request.goals.end(), {Point{2.5, 2}, Point{5, 1}, Point{0, 1}});
  EXPECT_EQ(Asked(map, request).goal_index, 2);
  request.goals.insert(request.goals.begin(), 30, Point{2.5, 3});
  EXPECT_EQ(Asked(map, request).goal_index, 32);
}

TEST(MeshQuestions, APartialPathEndsAtTheNearestSpot) {
  const MapHandle map = MeshOf(DrawnMesh({"....#..",  //
                                          "....#.."}));
  PathRequest request = Between(Point{0, 0.5}, Point{6, 0.5});
  EXPECT_FALSE(Asked(map, request).path);
  request.allow_partial = true;
  EXPECT_EQ(Asked(map, request).outcome, Outcome::kNoPath);
  EXPECT_THAT(EndOf(Asked(map, request)), IsAt(4, 0.5, 0));
  request.max_cost = 2.5;
  EXPECT_THAT(EndOf(Asked(map, request)), IsAt(2.5, 0.5, 0));
  EXPECT_LE(Asked(map, request).path->cost, 2.5);
  request.max_cost = 0;
  EXPECT_THAT(EndOf(Asked(map, request)), IsAt(0, 0.5, 0));

  // Of the four sides of a moat, the one that is cheapest to reach.
  const MapHandle moat = MeshOf(DrawnMesh({".....", ".###.", ".#.#.", ".###.", "....."}));
  for (const Point start : {Point{5, 2.5}, Point{0, 2.5}, Point{2.5, 0}, Point{2.5, 5}}) {
    request = Between(start, Point{2.5, 2.5});
    request.allow_partial = true;
    EXPECT_NEAR(Asked(moat, request).path->cost, 1, 1e-9);
  }
}

TEST(MeshQuestions, AGoalCanSnapToWhatIsReachable) {
  const MapHandle map = MeshOf(DrawnMesh({"..###."}));
  PathRequest request = Between(Point{0, 0.5}, Point{4.5, 0.5});
  request.snap_radius = 3;
  EXPECT_EQ(Asked(map, request).outcome, Outcome::kNoPath);
  request.snap_reachable = true;
  EXPECT_EQ(CostOf(Asked(map, request)), 2);
  request.snap_radius = 2;
  EXPECT_EQ(Asked(map, request).outcome, Outcome::kNoPath);
}

TEST(MeshQuestions, LimitsStopASearch) {
  const MapHandle map = MeshOf(DrawnMesh({"......", "#####.", "......"}));
  PathRequest request = Between(Point{0, 1}, Point{0, 2});
  request.max_cost = 11;
  EXPECT_EQ(CostOf(Asked(map, request)), 11);
  request.max_cost = 10.99;
  EXPECT_EQ(Asked(map, request).outcome, Outcome::kLimitReached);
  request.max_cost.reset();
  request.max_expansions = 2;
  request.allow_partial = true;
  const PathAnswer answer = Asked(map, request);
  EXPECT_EQ(answer.outcome, Outcome::kLimitReached);
  EXPECT_THAT(EndOf(answer), IsAt(0, 1, 0));
}

TEST(MeshQuestions, AnExplanationNamesTheCause) {
  const MapHandle map = With(MeshOf(DrawnMesh({"..1.."})), BoxObstacle(1, 4.5, 0, 5, 1));
  const auto explained = [&](Point goal) {
    PathRequest request = Between(Point{0.5, 0.5}, goal);
    request.explain = true;
    return Asked(map, request).explanation;
  };
  EXPECT_EQ(explained({1.5, 0.5}), "");
  EXPECT_THAT(explained({2.5, 0.5}), HasSubstr("polygon 2, whose terrain 1 is blocked"));
  EXPECT_THAT(explained({4.7, 0.5}), HasSubstr("polygon 4, under an obstacle"));
  EXPECT_THAT(explained({3.5, 0.5}), HasSubstr("2 of the 5 polygons"));
  EXPECT_THAT(explained({0.5, 30}), HasSubstr("z is up"));
}

TEST(MeshQuestions, AWalkStopsAtTheWallAndIsPriced) {
  const MapHandle map = MeshOf(DrawnMesh({".5#.",  //
                                          "..##"}));
  EXPECT_EQ(Checked(map, {{0, 0.5}, {2, 0.5}}).cost, 6);
  EXPECT_EQ(Checked(map, {{0, 1}, {2, 1}}).cost, 2);
  for (const double x : {2.1, 3.5}) {
    const SightAnswer answer = Checked(map, {{0, 1.5}, {0, 0.5}, {x, 0.5}});
    EXPECT_EQ(answer.blocked_segment, 1);
    EXPECT_THAT(answer.blocked_point.value(), IsAt(2, 0.5, 0));
  }
  EXPECT_THAT(Checked(map, {{0, 0.5}, {2, 0.5}}, Costing(5, std::nullopt)).blocked_point.value(),
              IsAt(1, 0.5, 0));
}

TEST(MeshQuestions, RandomPlacesAreEvenOverWhatIsReachable) {
  const MapHandle map =
      MeshOf(MeshBuilder().AddBox(0, 0, 1, 8).AddBox(1, 0, 8, 8).AddBox(9, 0, 12, 8).data());
  const auto share = [&](std::optional<double> max_cost, auto holds) {
    const auto places = GetRandomPlaces(On(map), {{}, Point{1, 4}, max_cost, 4000, 1}).value();
    return std::ranges::count_if(
               places, [&](const Location& place) { return holds(std::get<Point>(place)); }) /
           4000.0;
  };
  EXPECT_EQ(share({}, [](Point p) { return p.x <= 8; }), 1);
  EXPECT_NEAR(share({}, [](Point p) { return p.x < 1; }), 0.125, 0.02);
  EXPECT_EQ(share(0.5, [](Point p) { return std::hypot(p.x - 1, p.y - 4) <= 0.5; }), 1);
  EXPECT_NEAR(share(0.5, [](Point p) { return std::hypot(p.x - 1, p.y - 4) <= 0.25; }), 0.25, 0.03);
  EXPECT_EQ(share(0, [](Point p) { return p == Point{1, 4}; }), 1);
}

TEST(MeshQuestions, RandomPlacesAndPartialPathsKeepWithinTheirCost) {
  for (int seed = 0; seed < 20; ++seed) {
    RandomMesh random(seed, 5,
                      seed % 2 == 0 ? std::vector<uint8_t>{0} : std::vector<uint8_t>{0, 0, 3});
    const MapHandle map = MeshOf(random.data());
    PathRequest request = Between(random.AnyPoint(), random.AnyPoint());
    request.max_cost = 3;
    request.allow_partial = true;
    const Point goal = std::get<Point>(request.goals[0]);
    const auto gap = [&](Point p) { return std::hypot(p.x - goal.x, p.y - goal.y, p.z - goal.z); };
    const PathAnswer partial = Asked(map, request);
    EXPECT_LE(partial.path->cost, 3);
    const auto places = GetRandomPlaces(On(map), {{}, request.start, 3, 12, 1}).value();
    for (const Location& place : places) {
      EXPECT_LE(CostOf(FindPath(On(map), Between(request.start, place)).value()), 3.01);
      EXPECT_LE(gap(EndOf(partial)), gap(std::get<Point>(place)) + 1e-9);
    }
  }
}

TEST(MeshQuestions, AnInterruptEndsEveryQuestionAndABuild) {
  std::vector<std::string> rows(70, std::string(70, '.'));
  for (int i = 0; i < 900; ++i) rows[1 + i * 7 % 67][1 + i * i % 61] = i % 2 == 0 ? '#' : '2';
  const MapHandle map = MeshOf(DrawnMesh(rows));
  const auto stop = [] { return absl::DeadlineExceededError("late"); };
  const auto is_late = FailsWith(absl::StatusCode::kDeadlineExceeded, "late");
  PathRequest request = Between(Point{0, 0}, Point{70, 70});
  EXPECT_THAT(FindPath(On(map, stop), request), is_late);
  request.allow_partial = true;
  request.max_cost = 60;
  EXPECT_THAT(FindPath(On(map, stop), request), is_late);
  EXPECT_THAT(GetCostMatrix(On(map, stop), {{}, {request.start}, request.goals}), is_late);
  EXPECT_THAT(GetRandomPlaces(On(map, stop), {{}, request.start, 99, 10}), is_late);
  EXPECT_THAT(GetRandomPlaces(On(map, stop), {{}, request.start, {}, 10}), is_late);
  EXPECT_THAT(CheckPath(On(map, stop), {{}, std::vector<Location>(9000, Point{0.5, 0.5})}),
              is_late);
  for (const int polls : {0, 5, 50, 150}) {
    int left = polls;
    EXPECT_THAT(map->BuildIndex({}, [&] { return left-- > 0 ? absl::OkStatus() : stop(); }),
                is_late);
  }
}

TEST(MeshQuestions, APartialPathSurvivesAnInterruptAtAnyPoll) {
  MeshData data = DrawnMesh({"....", "###.", "...."});
  for (uint32_t id = 0; id < 8200; ++id)
    data.links.push_back({id, Point{3.5, 2.5}, Point{3.6, 2.5}, 1});
  const MapHandle map = MeshOf(data);
  PathRequest request = Between(Point{0, 0.5}, Point{0, 2.5});
  request.allow_partial = true;
  request.max_expansions = 1;
  for (int polls = 0;; ++polls) {
    int left = polls;
    const auto late = [&] { return left-- > 0 ? absl::OkStatus() : absl::CancelledError(); };
    const auto answer = FindPath(On(map, late), request);
    ASSERT_EQ(answer.ok(), left >= 0);
    if (answer.ok()) break;
  }
}

TEST(MeshQuestions, WhatAMeshLacksIsRefusedByName) {
  const MapHandle map = MeshOf(DrawnMesh({".."}));
  const Point here = {0.5, 0.5};
  EXPECT_THAT(FindPath(On(map), Between(Cell{0, 0}, here)), IsRefused("start is a cell"));
  EXPECT_THAT(FindPath(On(map), Between(here, Point{0, 0, std::nan("")})),
              IsRefused("goal.z is nan"));
  EXPECT_THAT(FindPath(On(map), Between(here, Location(here, 1))), IsRefused("goal.level"));
  EXPECT_THAT(FindPath(On(map), Between(here, here, Moving(Diagonals::kNever))),
              IsRefused("movement.diagonals"));
  EXPECT_THAT(FindPath(On(map), Between(here, here, Costing(256, 1))), IsRefused("terrain is 256"));
  EXPECT_THAT(GetFlowField(On(map), {{}, {here}}), IsRefused("GetFlowField"));
}

}  // namespace
}  // namespace pathfinder::test
