#include "client/picture/terminal.h"

#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "tests/client/picture/drawn_map.h"

namespace pathfinder::picture {
namespace {

class TerminalTest : public ::testing::Test {
 protected:
  TerminalTest() { scene_.map = &map_; }

  std::string Draw() const {
    return absl::StrReplaceAll(DrawText(scene_, terminal_), {{"\n", "/"}});
  }

  formats::GridMap map_ = DrawnMap("..../.#3./....");
  GridScene scene_;
  Terminal terminal_;
};

TEST_F(TerminalTest, JoinsWaypointsAndMarksTheEnds) {
  scene_.path = {{0, 0}, {3, 0}, {3, 2}};
  scene_.starts = {{0, 0}};
  scene_.goals = {{3, 2}, {99, -1}};
  EXPECT_EQ(Draw(), "S***/.#3*/...G/");
  scene_.y_up = true;
  EXPECT_EQ(Draw(), "...G/.#3*/S***/");
}

TEST_F(TerminalTest, RulesDecideWhatIsAWall) {
  map_.movement.terrain = {{3, std::nullopt}, {1, 2.0}};
  EXPECT_EQ(Draw(), "..../.1#./..../");
}

TEST_F(TerminalTest, DrawsRangesAvoidedCellsAndFaults) {
  scene_.range = {{{0, 0}, 0}, {{1, 0}, 1}};
  scene_.avoid = {{2, 2, INT_MAX, INT_MAX}};
  scene_.marks = {{1, 1}};
  EXPECT_EQ(Draw(), "oo../.X3./..xx/");
}

TEST_F(TerminalTest, DrawsAFlowFieldAsArrows) {
  scene_.flow = {{2, 0, 2, 3}, {1, 2, 0, 8, 7, '\xFF'}};
  EXPECT_EQ(Draw(), "..↘↓/.#→G/..↗./");
  scene_.y_up = true;
  EXPECT_EQ(Draw(), "..↘./.#→G/..↗↑/");
}

TEST_F(TerminalTest, CropsToTheAnswer) {
  map_ = formats::BlankGrid(500, 500).value();
  terminal_ = {.columns = 5, .rows = 4};
  scene_.path = {{300, 200}, {302, 200}};
  EXPECT_EQ(Draw(), "...../.***./...../x 299-303, y 199-201 of 500 x 500/");
}

TEST_F(TerminalTest, ShrinksAnAnswerThatDoesNotFit) {
  map_ = formats::BlankGrid(2000, 2000).value();
  scene_.starts = {{0, 0}};
  scene_.goals = {{1999, 1999}};
  const std::vector<std::string> lines = absl::StrSplit(Draw(), '/', absl::SkipEmpty());
  ASSERT_LE(lines.size(), terminal_.rows);
  for (const std::string& line : lines) EXPECT_LE(line.size(), terminal_.columns);
  EXPECT_EQ(lines.front().front(), 'S');
  EXPECT_EQ(lines.rbegin()[1].back(), 'G');
  EXPECT_THAT(lines.back(), ::testing::HasSubstr("a character is 26 x 52 cells"));
}

TEST_F(TerminalTest, ShiftsTheRowsOrColumnsOfHexagons) {
  map_ = DrawnMap("234/567");
  map_.layout = formats::Layout::kHexOddRows;
  EXPECT_EQ(Draw(), "2 3 4/ 5 6 7/");
  map_.layout = formats::Layout::kHexEvenRows;
  EXPECT_EQ(Draw(), " 2 3 4/5 6 7/");
  map_.layout = formats::Layout::kHexOddColumns;
  EXPECT_EQ(Draw(), "2   4/  3/5   7/  6/");
  map_.layout = formats::Layout::kHexEvenColumns;
  EXPECT_EQ(Draw(), "  3/2   4/  6/5   7/");
  terminal_.columns = 5;
  EXPECT_EQ(Draw(), "234/567/no room to shift the hexagons/");
}

TEST_F(TerminalTest, LinesAndArrowsFollowHexagons) {
  map_ = DrawnMap(".../.../.../...");
  map_.layout = formats::Layout::kHexOddRows;
  scene_.path = {{0, 0}, {1, 3}};
  EXPECT_EQ(Draw(), "* . ./ * . ./. * ./ . * ./");
  scene_.path = {};
  scene_.flow = {{1, 0, 1, 3}, {2, 2, 8}};
  EXPECT_EQ(Draw(), ". ↘ ./ . ↙ ./. G ./ . . ./");
}

TEST_F(TerminalTest, DrawsTheLevelsThatAPathVisitsInItsOrder) {
  map_ = DrawnLevels({"..../.3..", "5555/5555", "..../...."});
  scene_.path = {{0, 0, 2}, {2, 0, 2}, {3, 1, 0}, {2, 1, 0}};
  scene_.link_steps = {1};
  scene_.starts = {{0, 0, 2}};
  scene_.avoid = {{0, 0, 1, 1, 0}};
  EXPECT_EQ(Draw(), "level 2   level 0/S*>.      x.../....      .3*</");
  terminal_.columns = 16;
  EXPECT_EQ(Draw(), "level 2/S*>./..../level 0/x.../.3*</");
  scene_.level = 1;
  EXPECT_EQ(Draw(), "level 1/5555/5555/");
}

TEST_F(TerminalTest, LeavesOutPaddingAndLevelsPastTheSixteenth) {
  map_ = DrawnLevels({".###/####/####", "..../..../...."});
  EXPECT_EQ(Draw(), "level 0   level 1/.#        ..../##        ..../          ..../");
  map_ = DrawnLevels(std::vector<absl::string_view>(18, "."));
  EXPECT_THAT(Draw(), ::testing::EndsWith("and 2 more levels/"));
}

TEST_F(TerminalTest, MarksLinksAndDrawsNoLineAlongOne) {
  map_ = DrawnMap("...../...../.....");
  map_.links = {{1, {0, 0}, {4, 0}}, {2, {0, 1}, {4, 1}, 1, 0, true}, {3, {0, 2}, {4, 2}, 1, 1}};
  EXPECT_EQ(Draw(), ">...</>...>/=...</");
  scene_.path = {{4, 1}, {0, 1}, {1, 1}};
  scene_.link_steps = {0};
  EXPECT_EQ(Draw(), ">...</<*..>/=...</");
}

TEST_F(TerminalTest, AFlowFieldShowsOnlyTheLinksThatItTakes) {
  map_ = DrawnMap("..#.");
  map_.links = {{1, {1, 0}, {3, 0}, 1, 0, true}};
  scene_.flow = {{0, 0, 4, 1}, {8, 4, '\xFF', 9}};
  EXPECT_EQ(Draw(), "G←#>/");
}

TEST_F(TerminalTest, ShowsTheWaysOutOfABarredCell) {
  map_ = DrawnMap(".....");
  map_.barred = {0, 1 << 6, 1 << 0 | 1 << 4, 1 << 1, '\xFF'};
  EXPECT_EQ(Draw(), ".┬│┼·/");
  scene_.y_up = true;
  EXPECT_EQ(Draw(), ".┴│┼·/");
}

TEST_F(TerminalTest, ShowsWhatALargeAgentSweeps) {
  map_ = DrawnMap("...../...../...../.....");
  map_.movement.agent_size = 2;
  scene_.path = {{1, 1}, {3, 1}};
  EXPECT_EQ(Draw(), "...../.***:/.::::/...../");
  map_.movement.agent_size = std::nullopt;
  map_.movement.agent_radius = 6;
  map_.frame.cell_size = 10;
  EXPECT_EQ(Draw(), ".:::./:***:/.:::./...../");
  map_.movement.agent_radius = 5;
  EXPECT_EQ(Draw(), "...../.***./...../...../");
}

TEST_F(TerminalTest, DrawsPenaltiesThreatsAndRandomPlaces) {
  scene_.penalties = {{0, 1, 3, 1}};
  scene_.threats = {{0, 0}};
  scene_.places = {{3, 2}};
  EXPECT_EQ(Draw(), "!.../~#~./...?/");
}

TEST_F(TerminalTest, ColourEndsWithEachLine) {
  terminal_.colour = true;
  map_ = DrawnMap("..#");
  EXPECT_EQ(Draw(), "\x1b[0;2m..\x1b[0;0m#\x1b[0m/");
}

}  // namespace

}  // namespace pathfinder::picture
