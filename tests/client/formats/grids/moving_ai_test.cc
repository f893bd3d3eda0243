#include "client/formats/grids/moving_ai.h"

#include "client/formats/grids/scenario.h"
#include "tests/client/formats/reader_test.h"

namespace pathfinder::formats {
namespace {

using MovingAiTest = ReaderTest;

TEST_F(MovingAiTest, SwampWaterAndTreesKeepTheirOwnTerrains) {
  const auto file = Read("a.map", "type octile\nwidth 7\nheight 1\nmap\n.G@OSWT\n");
  ASSERT_EQ(Drawn(file), "..##234");
  const TerrainCosts costs = CostsOf(file->map.movement);
  EXPECT_EQ(costs[kSwamp], 1);
  EXPECT_EQ(costs[kWater], std::nullopt);
  EXPECT_EQ(costs[kTrees], std::nullopt);
}

TEST_F(MovingAiTest, ErrorsNameThePlace) {
  const std::string header = "type octile\nheight 2\nwidth 2\nmap\n";
  EXPECT_THAT(Read("a.map", header + "..\n.\n"),
              IsRefused("line 6: has 1 cell, but the width is 2"));
  EXPECT_THAT(Read("a.map", header + "..\n"), IsRefused("after 1 of 2 rows"));
  EXPECT_THAT(Read("a.map", header + "..\n..\n..\n"), IsRefused("line 7: more rows"));
  EXPECT_THAT(Read("a.map", header + "..\n.?\n"), IsRefused("line 6, column 2: '?'"));
  EXPECT_THAT(Read("a.map", "type octile\nheight 99999\nwidth 99999\nmap\n"),
              IsRefused("1 to 8192"));
}

TEST_F(MovingAiTest, ReadsAScenarioAndFindsItsMap) {
  const absl::StatusOr<Scenario> scenario = ReadScenario(Sample("moving_ai.map.scen"));
  ASSERT_OK(scenario);
  EXPECT_EQ(scenario->map_width, 5);
  EXPECT_EQ(scenario->map_height, 3);
  EXPECT_THAT(scenario->rows, ElementsAre(::testing::FieldsAre(2, 0, 0, 1, 0, 1),
                                          ::testing::FieldsAre(3, 0, 0, 4, 0, 7.41421356)));
  EXPECT_EQ(FindScenarioMap(Sample("moving_ai.map.scen"), *scenario).value(),
            Sample("moving_ai.map"));
  EXPECT_THAT(FindScenarioMap(folder_.path() / "a.scen", *scenario),
              IsRefused("'maps/moving_ai.map'"));
}

TEST_F(MovingAiTest, ScenarioFieldsMayBeSeparatedBySpaces) {
  const auto scenario =
      ReadScenario(Write("a.scen", "version 1.0\r\n0 my map.map 5 3 1 2 3 0 2.83\r\n"));
  ASSERT_OK(scenario);
  EXPECT_EQ(scenario->map_name, "my map.map");
  EXPECT_THAT(scenario->rows, ElementsAre(::testing::FieldsAre(2, 1, 2, 3, 0, 2.83)));
}

TEST_F(MovingAiTest, ScenarioErrorsNameTheLine) {
  EXPECT_THAT(ReadScenario(Write("a.scen", "version 1\n0 a 5 3 1 2\n")),
              IsRefused("a.scen: line 2: has 6 fields"));
  EXPECT_THAT(ReadScenario(Write("a.scen", "0 a 5 3 0 0 1 1 2\n0 b 5 3 0 0 1 1 2")),
              IsRefused("line 2: is for the map 'b'"));
  EXPECT_THAT(ReadScenario(Write("a.scen", "version 1\n0 a 5 3 0 0 5 0 5")),
              IsRefused("a.scen: line 2: cell 5,0 is outside the map of 5 x 3"));
  EXPECT_THAT(ReadScenario(Write("a.scen", "0 a 5 3 0 3 0 0 3")), IsRefused("line 1: cell 0,3"));
  EXPECT_THAT(ReadScenario(Write("a.scen", "version 1\n")), IsRefused("no scenario rows"));
}

}  // namespace

}  // namespace pathfinder::formats
