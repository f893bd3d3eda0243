#include "client/formats/fleets/animation.h"

#include "gmock/gmock.h"

namespace pathfinder::formats {
namespace {

using ::testing::HasSubstr;
using Walks = std::vector<std::vector<Place>>;

GridMap OpenMap(int width, int height, int levels = 1) {
  return {width, height, std::string(width * height * levels, kOpen), {}, {}, levels};
}

TEST(AnimateOnGrid, MovesEachAgentTickByTick) {
  GridMap map = OpenMap(3, 2);
  map.Set(0, 1, kWall);
  map.Set(1, 1, kWall);
  // Of ten ticks: two steps, a wait, a step, and six at rest.
  const std::string svg = AnimateOnGrid(
      map, Walks{{{0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 1}}, std::vector<Place>(6, {1, 0})});
  EXPECT_THAT(svg, HasSubstr(R"(values="0.5 0.5;2.5 0.5;2.5 0.5;2.5 1.5;2.5 1.5")"));
  EXPECT_THAT(svg, HasSubstr(R"(keyTimes="0;0.2;0.3;0.4;1")"));
  EXPECT_THAT(svg, HasSubstr(R"(fill="#3b3f46" d="M0 1h2v1h-2z")"));
}

TEST(AnimateOnGrid, ShowsOnlyTheLevelsAndThePartThatAreUsed) {
  const std::string svg =
      AnimateOnGrid(OpenMap(300, 300, 3), Walks{{{100, 100, 0}, {100, 100, 2}}});
  EXPECT_THAT(svg, HasSubstr(R"(viewBox="91.75 91.75 36 17.5")"));
  EXPECT_THAT(svg, HasSubstr("100.5 100.5;119 100.5"));
  EXPECT_THAT(svg, ::testing::Not(HasSubstr("level 1")));
}

TEST(AnimateOnGrid, StaggersHexagons) {
  GridMap map = OpenMap(2, 2);
  map.layout = Layout::kHexOddRows;
  EXPECT_THAT(AnimateOnGrid(map, Walks{{{0, 0}, {0, 1}}}), HasSubstr("0.5 0.57735;1 1.44338"));
}

TEST(AnimateOnGraph, DrawsEdgesWithYUpwards) {
  const std::vector<double> x = {500, 500};
  const std::vector<double> y = {0, 30};
  const std::vector<uint32_t> tails = {0};
  const std::vector<uint32_t> heads = {1};
  const std::vector<std::vector<uint32_t>> walks = {{0, 1}};
  EXPECT_THAT(AnimateOnGraph({x, y, tails, heads}, walks).value(), HasSubstr("M0 0L0 -2"));
  EXPECT_FALSE(AnimateOnGraph({{}, {}, tails, heads}, walks).ok());
}

}  // namespace
}  // namespace pathfinder::formats
