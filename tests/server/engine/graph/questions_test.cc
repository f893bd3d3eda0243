// Snapping within reach, explanations and random places on graphs.

#include <algorithm>

#include "gtest/gtest.h"
#include "tests/support/engine.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

// Along the x axis, 10 apart: 0 -> 1 -> 2 <- 3, and 4 alone. 1 -> 5 may not follow 0 -> 1.
MapHandle OneWayStreets() {
  return MapOf(GraphData{.node_count = 6,
                         .x = {0, 10, 20, 30, 40, 10},
                         .y = {0, 0, 0, 0, 0, 8},
                         .tails = {0, 1, 3, 1},
                         .heads = {1, 2, 2, 5},
                         .costs = {1, 2, 1, 1},
                         .no_turn_from = {0},
                         .no_turn_to = {3}});
}

TEST(GraphQuestions, APointSnapsToTheNearestNodeWithinReach) {
  for (const MapHandle& map : {OneWayStreets(), Indexed(OneWayStreets())}) {
    PathRequest request = Between(NodeId{0}, Point{31, 0});
    EXPECT_EQ(FindPath(On(map), request)->outcome, Outcome::kNoPath);
    request.snap_reachable = true;
    EXPECT_THAT(FindPath(On(map), request)->path.value().nodes, ::testing::ElementsAre(0, 1, 2));
    request.snap_radius = 10;
    EXPECT_EQ(FindPath(On(map), request)->outcome, Outcome::kNoPath);
    request.goals = {NodeId{3}, Point{10, 7}};
    const PathAnswer answer = FindPath(On(map), request).value();
    EXPECT_THAT(answer.path.value().nodes, ::testing::ElementsAre(0, 1));
    EXPECT_EQ(answer.goal_index, 1);
  }
}

TEST(GraphQuestions, AnExplanationNamesWhatIsInTheWay) {
  using ::testing::HasSubstr;
  const auto why = [](Location goal, std::optional<double> max_cost = std::nullopt) {
    PathRequest request = Between(NodeId{0}, goal);
    request.max_cost = max_cost;
    request.snap_radius = 5;
    request.explain = true;
    return FindPath(On(OneWayStreets()), request).value().explanation;
  };
  EXPECT_EQ(why(NodeId{2}), "");
  EXPECT_THAT(why(NodeId{3}), HasSubstr("can reach 3 of the map's 6 nodes. One-way"));
  EXPECT_THAT(why(NodeId{4}), HasSubstr("No edge joins"));
  EXPECT_THAT(why(Point{50, 0}), HasSubstr("10 from the nearest node, 4"));
  EXPECT_THAT(why(NodeId{2}, 2), HasSubstr("Without max_cost there is a path, of cost 3"));
}

TEST(GraphQuestions, RandomPlacesAreEvenOverWhatIsInReach) {
  RandomPlacesRequest request = {{}, NodeId{0}, std::nullopt, 9000, 7};
  const std::vector<Location> places = GetRandomPlaces(On(OneWayStreets()), request).value();
  for (NodeId node = 0; node < 6; ++node) {
    EXPECT_NEAR(std::ranges::count(places, Location(node)), node < 3 ? 3000 : 0,
                node < 3 ? 200 : 0);
  }
  EXPECT_TRUE(GetRandomPlaces(On(Indexed(OneWayStreets())), request).value() == places);
  request.max_cost = 1;
  const std::vector<Location> near = GetRandomPlaces(On(OneWayStreets()), request).value();
  EXPECT_NEAR(std::ranges::count(near, Location(NodeId{1})), 4500, 200);
}

TEST(GraphQuestions, WhatOnlyGridsHaveIsRefused) {
  const MapHandle map = OneWayStreets();
  std::vector<PathRequest> requests(4, Between(NodeId{0}, NodeId{1}));
  requests[0].traveller.penalties = {{}};
  requests[1].goal_sight = true;
  requests[2].flee_radius = 1;
  requests[3].start.level = 1;
  const std::array names = {"penalties", "goal_sight", "flee_radius", "start.level"};
  for (size_t i = 0; i < names.size(); ++i)
    EXPECT_THAT(FindPath(On(map), requests[i]), IsRefused(names[i]));
}

}  // namespace
}  // namespace pathfinder::test
