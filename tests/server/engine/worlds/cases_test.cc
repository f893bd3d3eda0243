// Small worlds with right answers.

#include <cmath>
#include <map>
#include <numbers>

#include "gtest/gtest.h"
#include "tests/support/engine.h"
#include "tests/support/grid_oracle.h"
#include "tests/support/plain_geometry.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

PlainGrid Linked(absl::string_view drawing, std::vector<Link> links) {
  PlainGrid grid = Draw(drawing);
  grid.links = std::move(links);
  return grid;
}

PlainGrid AsHexagons(PlainGrid grid, Stagger stagger) {
  grid.hexagons = stagger;
  return grid;
}

Movement WithRule(uint32_t terrain, std::optional<double> cost) {
  Movement movement;
  movement.terrain = {{terrain, cost}};
  return movement;
}

Location Upstairs(Cell cell) { return {cell, 1}; }

// Squares are four-way unless the request says otherwise; run with and without an index.
class WorldCases : public ::testing::TestWithParam<bool> {
 protected:
  static MapHandle Load(PlainGrid grid) {
    if (!grid.hexagons) grid.header.movement.diagonals = Diagonals::kNever;
    return GetParam() ? Indexed(MapOf(grid)) : MapOf(grid);
  }
  static PathAnswer Ask(const PlainGrid& grid, const PathRequest& request) {
    return FindPath(On(Load(grid)), request).value();
  }
  static double Cost(const PlainGrid& grid, const PathRequest& request) {
    const PathAnswer answer = Ask(grid, request);
    return answer.outcome == Outcome::kNoPath ? kInfinity : answer.path.value().cost;
  }
  static std::string Why(const PlainGrid& grid, PathRequest request) {
    request.explain = true;
    return Ask(grid, request).explanation;
  }
};

TEST_P(WorldCases, EqualCostsDoNotWander) {
  PathRequest request = Between(Cell{0, 7}, Cell{14, 7}, Moving(Diagonals::kBothSidesOpen));
  request.traveller.movement.diagonal_cost = 1;
  const Path path = *Ask(FilledGrid(15, 15), request).path;
  EXPECT_EQ(path.cost, 14);
  EXPECT_EQ(path.length, 14);
  const FlowField field =
      GetFlowField(On(Load(FilledGrid(15, 15))), {request.traveller, request.goals}).value();
  EXPECT_EQ(field.directions.substr(7 * 15, 14), std::string(14, 0));
}

TEST_P(WorldCases, ATeleporterBehindTheStart) {
  const Path path =
      *Ask(Linked(".........", {{5, Cell{0, 0}, Cell{8, 0}, 0}}), Between(Cell{1, 0}, Cell{7, 0}))
           .path;
  EXPECT_EQ(path.cost, 2);
  EXPECT_EQ(path.length, 2);
  EXPECT_THAT(path.x, ElementsAre(1, 0, 8, 7));
  EXPECT_THAT(path.link_ids, ElementsAre(5));
  EXPECT_THAT(path.link_steps, ElementsAre(1));
}

TEST_P(WorldCases, AOneWayLink) {
  const PlainGrid grid = Linked(".#.", {{1, Cell{0, 0}, Cell{2, 0}, 1}});
  EXPECT_EQ(Cost(grid, Between(Cell{0, 0}, Cell{2, 0})), 1);
  EXPECT_EQ(Cost(grid, Between(Cell{2, 0}, Cell{0, 0})), kInfinity);
}

TEST_P(WorldCases, ALockedDoor) {
  const PlainGrid grid = Linked(".#.", {{1, Cell{0, 0}, Cell{2, 0}, 1, 7}});
  EXPECT_EQ(Cost(grid, Between(Cell{0, 0}, Cell{2, 0}, WithRule(7, 1))), 1);
  EXPECT_EQ(Cost(grid, Between(Cell{0, 0}, Cell{2, 0}, WithRule(7, std::nullopt))), kInfinity);
  EXPECT_EQ(Cost(grid, Between(Cell{0, 0}, Cell{2, 0})), 7);
}

TEST_P(WorldCases, UpAndDownAgain) {
  const PlainGrid grid = Linked(".#.|...", {{1, Cell{0, 0}, Upstairs({0, 0}), 1, 0, true},
                                            {2, Cell{2, 0}, Upstairs({2, 0}), 1, 0, true}});
  const Path path = *Ask(grid, Between(Cell{0, 0}, Cell{2, 0})).path;
  EXPECT_EQ(path.cost, 4);
  EXPECT_THAT(path.levels, ElementsAre(0, 1, 1, 1, 0));
  EXPECT_THAT(path.link_ids, ElementsAre(1, 2));
  EXPECT_THAT(path.link_steps, ElementsAre(0, 3));

  const FlowField field = GetFlowField(On(Load(grid)), {{}, {Cell{2, 0}}}).value();
  EXPECT_EQ(Crop(field, {0, 0, 3, 1}).value().directions, "\x09\xff\x08");
  const FlowField part = Crop(field, {1, 0, 2, 1, 1}).value();
  EXPECT_THAT(part.directions, ElementsAre(0, 9));
  EXPECT_THAT(part.links, ElementsAre(::testing::FieldsAre(1, 2)));
}

TEST_P(WorldCases, ALedge) {
  PlainGrid grid = Draw("./.");
  grid.Bar(Cell{0, 1}, 6);
  EXPECT_EQ(Cost(grid, Between(Cell{0, 0}, Cell{0, 1})), 1);
  EXPECT_EQ(Cost(grid, Between(Cell{0, 1}, Cell{0, 0})), kInfinity);
}

TEST_P(WorldCases, WhichRowsOrColumnsAreShifted) {
  for (const auto& [stagger, falling] : {std::pair(Stagger::kOddRows, 2),
                                         {Stagger::kEvenRows, 1},
                                         {Stagger::kOddColumns, 2},
                                         {Stagger::kEvenColumns, 1}}) {
    const PlainGrid grid = AsHexagons(Draw("../.."), stagger);
    EXPECT_EQ(Cost(grid, Between(Cell{0, 0}, Cell{1, 1})), falling);
    EXPECT_EQ(Cost(grid, Between(Cell{1, 0}, Cell{0, 1})), 3 - falling);
  }
}

TEST_P(WorldCases, InRangeBehindAWall) {
  const PlainGrid grid = Draw("...../.###./.....");
  PathRequest request = Between(Cell{2, 0}, Cell{2, 2});
  request.goal_radius = 2;
  EXPECT_EQ(Cost(grid, request), 0);
  request.goal_sight = true;
  EXPECT_EQ(Cost(grid, request), 4);
  request.sight = WithRule(1, 1);
  EXPECT_EQ(Cost(grid, request), 0);
}

TEST_P(WorldCases, NowhereToRun) {
  PathRequest request = Between(Cell{2, 0}, Cell{3, 0});
  request.flee_radius = 3;
  EXPECT_THAT(Ask(Draw("......."), request).path->x, ElementsAre(2, 1, 0));
  request.flee_radius = 4;
  request.allow_partial = true;
  const PathAnswer answer = Ask(Draw("......."), request);
  EXPECT_EQ(answer.outcome, Outcome::kNoPath);
  EXPECT_THAT(answer.path->x, ElementsAre(2, 1, 0));
}

TEST_P(WorldCases, ACrowdIsNotAWall) {
  PathRequest request = Between(Cell{0, 0}, Cell{2, 0});
  request.traveller.penalties = {{{1, 0, 1, 1}, 1}};
  EXPECT_EQ(Cost(Draw(".../..."), request), 3);
  request.traveller.penalties[0].cost = 5;
  EXPECT_EQ(Cost(Draw(".../..."), request), 4);
}

TEST_P(WorldCases, SnappingIntoAPocket) {
  PathRequest request = Between(Cell{0, 0}, Cell{4, 0});
  request.snap_radius = 3;
  EXPECT_EQ(Cost(Draw("..###."), request), kInfinity);
  request.snap_reachable = true;
  EXPECT_THAT(Ask(Draw("..###."), request).path->x, ElementsAre(0, 1));
}

TEST_P(WorldCases, APartialPathTakesNoFreeLinkToAPlaceThatIsNoBetter) {
  const PlainGrid grid = Linked(".#.", {{1, Cell{2, 0}, Cell{0, 0}, 0}});
  PathRequest request = Between(Cell{2, 0}, Cell{1, 0});
  request.allow_partial = true;
  request.max_expansions = 9;
  EXPECT_THAT(Ask(grid, request).path->x, ElementsAre(2));
  request.flee_radius = 5;
  EXPECT_THAT(Ask(grid, request).path->x, ElementsAre(2));
}

TEST_P(WorldCases, ALargeAgentCoversNothingOfAnotherLevel) {
  PlainGrid grid = FilledGrid(5, 5, 0, 2);
  grid.links = {{1, Cell{1, 1}, Upstairs({0, 0}), 1}};
  for (const Cell start : {Cell{4, 0}, Cell{0, 4}}) {
    PathRequest request = Between(start, Upstairs({0, 0}));
    request.traveller = {{}, {{0, 0, 1, 1, 1}}};
    request.traveller.movement.agent = AgentSize{3};
    request.snap_radius = 2;
    EXPECT_EQ(Ask(grid, request).outcome, Outcome::kNoPath);
  }
  PathRequest request = Between(Upstairs({0, 0}), Cell{2, 2});
  request.traveller.movement.agent = AgentRadius{2.4};
  grid.Apply({{0, 0, 5, 5}, 1U});
  EXPECT_THAT(Why(grid, request), HasSubstr("off the map"));
}

// Beside such a cost, those of the steps after it round to nothing.
TEST_P(WorldCases, NoCellIsLostBeyondTheDearestLink) {
  std::mt19937 random(1);
  for (int i = 0; i < 40; ++i) {
    PlainGrid grid = RandomGrid(random, 24, /*weighted=*/false, 2);
    const Cell start = RandomCell(random, grid);
    grid.links = {{1, start, Upstairs(RandomCell(random, grid)), 1e12, 7, true}};
    grid.header.movement = WithRule(7, 1e6);
    grid.header.movement.straight_cost = i % 2 == 0 ? 0.001 : 1;
    const MapHandle map = GetParam() ? Indexed(MapOf(grid)) : MapOf(grid);
    const ReachableRequest range = {{}, start, 1e19};
    ASSERT_OK(Judge(grid, range, GetReachable(On(map), range).value()));
    const PathRequest request = Between(start, Upstairs(RandomCell(random, grid)));
    ASSERT_OK(Judge(grid, request, FindPath(On(map), request).value()));
  }
}

TEST_P(WorldCases, AWalkIsStricterThanSight) {
  const MapHandle map = Load(Draw(".3./..."));
  SightRequest request = {{}, {Cell{0, 0}, Cell{2, 0}, Cell{1, 1}}};
  EXPECT_TRUE(CheckPath(On(map), request)->clear);
  request.step_by_step = true;
  EXPECT_THAT(CheckPath(On(map), request).value(),
              ::testing::FieldsAre(false, 1, Cell{1, 1}, 0, 4, std::nullopt));
}

TEST_P(WorldCases, APointIsInTheHexagonWithTheNearestCentre) {
  std::mt19937 random(1);
  for (int stagger = 0; stagger < 4; ++stagger) {
    PlainGrid grid = AsHexagons(FilledGrid(5, 4, 0, 2), static_cast<Stagger>(stagger));
    grid.header.frame = {32, {100, 200}, std::numbers::pi / 2, 0.5};
    const auto in_world = [](Point at) { return Point{100 - 16 * at.y, 200 + 32 * at.x}; };
    const MapHandle map = Load(grid);
    for (int i = 0; i < 300; ++i) {
      const Point at = {Between(random, -1000, 6000) / 1000.1 + 1e-4,
                        Between(random, -1000, 5000) / 1000.3};
      const auto distance = [&](Cell cell) {
        return std::hypot(CentreOf(grid, cell).x - at.x, CentreOf(grid, cell).y - at.y);
      };
      Cell nearest;
      for (int k = 0; k < 144; ++k)
        nearest = std::ranges::min(nearest, Cell{k % 12 - 3, k / 12 - 3}, {}, distance);
      const Location place = {in_world(at), 1};
      const auto answer = FindPath(On(map), Between(place, place));
      if (!Box{0, 0, 5, 4}.Contains(nearest)) {
        ASSERT_THAT(answer, IsRefused("outside the map"));
        continue;
      }
      const Path path = *answer.value().path;
      ASSERT_TRUE(SitesOf(path)[0] == Site(nearest, 1));
      ASSERT_NEAR(path.world_x.at(0), in_world(CentreOf(grid, nearest)).x, 1e-9);
      ASSERT_NEAR(path.world_y.at(0), in_world(CentreOf(grid, nearest)).y, 1e-9);
    }
  }
}

TEST_P(WorldCases, RandomPlacesAreEvenAndFollowTheSeed) {
  const MapHandle map = Load(Linked("..#.|#9#.", {{1, Cell{1, 0}, Upstairs({1, 0}), 5}}));
  RandomPlacesRequest request = {{}, Cell{0, 0}, std::nullopt, 9000, 1};
  const std::vector<Location> places = GetRandomPlaces(On(map), request).value();
  std::map<std::string, int> draws;
  for (const Site site : SitesOf(places)) ++draws[NameOf(site)];
  EXPECT_EQ(draws.size(), 3);
  for (const char* name : {"(0,0)@0", "(1,0)@0", "(1,0)@1"}) EXPECT_NEAR(draws[name], 3000, 200);
  EXPECT_TRUE(GetRandomPlaces(On(map), request).value() == places);
  request.seed = 2;
  EXPECT_FALSE(GetRandomPlaces(On(map), request).value() == places);
}

TEST_P(WorldCases, AnExplanationNamesWhatIsInTheWay) {
  const PlainGrid grid = Linked("..#.|.#..", {{4, Cell{1, 0}, Upstairs({2, 0}), 1, 7}});
  EXPECT_EQ(Why(grid, Between(Cell{0, 0}, Cell{1, 0})), "");
  EXPECT_THAT(Why(grid, Between(Cell{2, 0}, Cell{0, 0})),
              HasSubstr("start, (2,0) on level 0, is terrain 1"));
  EXPECT_THAT(Why(grid, Between(Cell{0, 0}, Upstairs({1, 0}))),
              HasSubstr("goal, (1,0) on level 1, is terrain 1"));
  const std::string pocket = Why(grid, Between(Cell{0, 0}, Cell{3, 0}));
  EXPECT_THAT(pocket, HasSubstr("can reach 4 cells"));
  EXPECT_THAT(pocket, HasSubstr("reached from 1 cell."));
  const std::string locked =
      Why(grid, Between(Cell{0, 0}, Upstairs({3, 0}), WithRule(7, std::nullopt)));
  EXPECT_THAT(locked, HasSubstr("Link 4 leads out, but its terrain, 7, is blocked"));
  EXPECT_THAT(locked, HasSubstr("blocks terrain 7 there is a path, of cost 9"));
}

TEST_P(WorldCases, AnExplanationNamesTheOptionWithoutWhichThereIsAPath) {
  PlainGrid grid = Draw("...");
  const auto why_with = [&](absl::FunctionRef<void(PathRequest&)> change) {
    PathRequest request = Between(Cell{0, 0}, Cell{2, 0});
    change(request);
    return Why(grid, request);
  };
  EXPECT_THAT(why_with([](PathRequest& r) { r.max_cost = 1; }), HasSubstr("Without max_cost"));
  EXPECT_THAT(why_with([](PathRequest& r) { r.traveller.avoid = {{1, 0, 1, 1}}; }),
              HasSubstr("Without avoid"));
  EXPECT_THAT(why_with([](PathRequest& r) { r.traveller.movement.agent = AgentSize{2}; }),
              HasSubstr("Without movement.agent_size"));
  EXPECT_THAT(why_with([](PathRequest& r) { r.goal_min_radius = r.goal_radius = 3; }),
              HasSubstr("Without goal_min_radius"));
  grid.header.frame.cell_size = 32;
  EXPECT_THAT(why_with([](PathRequest& r) { r.goal_radius = 5; }),
              HasSubstr("For 5 cells, give 160"));
}

INSTANTIATE_TEST_SUITE_P(Grid, WorldCases, ::testing::Bool(),
                         [](const auto& test) { return test.param ? "Indexed" : "Fresh"; });

}  // namespace
}  // namespace pathfinder::test
