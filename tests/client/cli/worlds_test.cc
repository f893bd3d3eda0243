// Levels, links, barred steps and hexagons, as the command offers them.

#include "tests/client/cli/shell_test.h"

namespace pathfinder::test {
namespace {

class WorldsTest : public ShellTest {
 protected:
  // The way round the wall of level 0 is over level 1.
  void UploadTower() {
    Write("ground.txt", ".#.\n");
    Write("upstairs.txt", "...\n");
    ASSERT_THAT(Sh("pathfinder upload ground.txt upstairs.txt --id m"), Succeeds());
    ASSERT_THAT(Sh("pathfinder edit m link:5=0,0:0,0@1:two-way link:6=2,0@1:2,0:two-way"),
                Exits(0, "edited m: 3x1 cells, 2 levels, 2 links, version"));
  }
};

TEST_F(WorldsTest, APathShowsItsLevelsAndLinks) {
  UploadTower();
  EXPECT_THAT(Sh("pathfinder find m 0,0 2,0 --png path.png"),
              Exits(0,
                    "level 0   level 1\n"
                    "S#G       <*>\n"
                    "found: cost 4, length 2, 5 cells, 2 links, on 2 levels\n"
                    "0,0 0,0@1 1,0@1 2,0@1 2,0\n"
                    "link 5: 0,0 to 0,0@1\n"
                    "link 6: 2,0@1 to 2,0\n"));
  EXPECT_TRUE(IsPng("path.png"));
  EXPECT_THAT(Sh("pathfinder find m 0,0 2,0 --draw-level 1"), Exits(0, "level 1\n<*>\nfound"));
  EXPECT_THAT(Sh("pathfinder find m 0.5,0.5 '(1, 0)@1'"),
              Exits(0, "0.5,0.5 0.5,0.5@1 1.5,0.5@1\n"));
  const Json path = Ask("pathfinder find m 0,0 1,0@1")["path"];
  EXPECT_EQ(path["levels"], Json({0, 1, 1}));
  EXPECT_EQ(path["linkIds"], Json({5}));
}

TEST_F(WorldsTest, RectanglesLieOnALevel) {
  UploadTower();
  EXPECT_EQ(Cost("pathfinder find m 0,0 2,0 --penalty 1,0=9 --penalty 0,0,2,1@1=0.5"), 5);
  EXPECT_THAT(Sh("pathfinder find m 0,0 2,0 --avoid 1,0@1"), Exits(1, "no path"));
  ASSERT_THAT(Sh("pathfinder edit m 1,0@1=7"), Succeeds());
  EXPECT_EQ(Cost("pathfinder find m 0,0 2,0"), 10);
  Write("patch.txt", "3\n");
  ASSERT_THAT(Sh("pathfinder edit m 1,0@1=@patch.txt"), Succeeds());
  EXPECT_EQ(Cost("pathfinder find m 0,0 2,0"), 6);
}

TEST_F(WorldsTest, EveryQuestionNamesLevels) {
  UploadTower();
  EXPECT_THAT(Sh("pathfinder check m 0,0 0,0@1 2,0@1 --step-by-step"),
              Exits(0, "S#>       <*G\nclear: cost 3\n"));
  EXPECT_THAT(Sh("pathfinder check m 0,0@1 2,0@1 --avoid 1,0@1"),
              Exits(1, "SXG\nblocked at cell 1,0@1 in segment 0"));
  EXPECT_THAT(Sh("pathfinder reach m 0,0 --max-cost 2"),
              Exits(0, "S#>       >o>\n3 cells within cost 2, on 2 levels"));
  EXPECT_THAT(Sh("pathfinder flow m 2,0"),
              Exits(0, ">#G\n2 of 3 cells lead to a goal, taking 1 link"));
  EXPECT_THAT(Sh("pathfinder flow m 2,0 --region @1 --draw-level 1"),
              Exits(0, "→→>\n3 of 3 cells on level 1 lead to a goal, taking 1 link"));
  EXPECT_EQ(Ask("pathfinder matrix m --from 0,0 --to 2,0@1 2,0")["costs"], Json({3, 4}));
  EXPECT_THAT(Sh("pathfinder random m 1,0@1 --max-cost 0 --count 2"), Exits(0, "\n1,0@1 1,0@1\n"));
  EXPECT_THAT(Sh("pathfinder bench m --calls 50"), Exits(0, "50 of 50 random starts"));
}

TEST_F(WorldsTest, DescribesKindLevelsAndLinks) {
  UploadTower();
  EXPECT_THAT(Sh("pathfinder maps").out,
              ::testing::ContainsRegex("KIND +LEVELS +LINKS +SOURCE\nm .* grid +2 +2\n"));
  EXPECT_THAT(Sh("pathfinder show m --list-links --no-draw"),
              Exits(0,
                    "LINK  START  END    COST  TERRAIN  TWO-WAY\n"
                    "5     0,0    0,0@1  1     0        yes\n"
                    "6     2,0@1  2,0    1     0        yes\n"
                    "kind: grid\n"
                    "m: 3x1 cells, 2 levels, 2 links, version"));
  EXPECT_EQ(Ask("pathfinder show m --list-links")["grid"]["links"][1]["id"], 6);
}

TEST_F(WorldsTest, PutsReplacesAndRemovesALink) {
  Upload("m", ".#.");
  ASSERT_THAT(Sh("pathfinder edit m link:0=0,0:2,0"), Succeeds());
  EXPECT_EQ(Cost("pathfinder find m 0,0 2,0"), 1);
  EXPECT_THAT(Sh("pathfinder find m 2,0 0,0"), Exits(1, "no path"));
  ASSERT_THAT(Sh("pathfinder edit m link:0=2.5,0.5:0,0:terrain=7:cost=0.5"), Succeeds());
  EXPECT_EQ(Cost("pathfinder find m 2,0 0,0"), 3.5);
  EXPECT_THAT(Sh("pathfinder find m 0,0 2,0"), Exits(1, "no path"));
  EXPECT_THAT(Sh("pathfinder edit m link:0=none"), Exits(0, "3x1 cells, version"));
  EXPECT_THAT(Sh("pathfinder find m 2,0 0,0"), Exits(1, "no path"));
}

TEST_F(WorldsTest, BarsStepsAndFreesThem) {
  Upload("m", "../..");
  ASSERT_THAT(Sh("pathfinder edit m 0,1,2,1=barred:nw,N,ne"), Succeeds());
  EXPECT_THAT(Sh("pathfinder show m"), Exits(0, "..\n┬┬\n"));
  EXPECT_EQ(Cost("pathfinder find m 0,0 0,1"), 1);
  EXPECT_THAT(Sh("pathfinder find m 0,1 0,0"), Exits(1, "no path"));
  ASSERT_THAT(Sh("pathfinder edit m 1,1=barred:none 0,0=barred:all"), Succeeds());
  EXPECT_EQ(Cost("pathfinder find m 0,1 1,0"), 2);
  EXPECT_THAT(Sh("pathfinder find m 0,0 1,0"), Exits(1, "no path"));
}

TEST_F(WorldsTest, ARouteSurvivesUnderItsOwnMovement) {
  Upload("m", "..../..../....");
  const std::string edit = "pathfinder edit m 2,0,1,2=wall link:1=0,0:1,0 --keep-connected 0,0:3,0";
  EXPECT_THAT(Sh(edit + " 1,2=9 --route-terrain 9=blocked"), FailsSaying("keep_connected"));
  EXPECT_THAT(Sh(edit + " 1,2=9"), Succeeds());
}

TEST_F(WorldsTest, APointIsDrawnInTheHexagonThatHoldsIt) {
  Upload("m", ".../...", "--layout hex-odd-rows");
  EXPECT_THAT(Sh("pathfinder find m 0.5,0.5 2.2,1.4"), Exits(0, " G .\nfound: cost 2"));
}

TEST_F(WorldsTest, NamesABadArgumentAndChangesNothing) {
  UploadTower();
  const Json before = Ask("pathfinder show m")["map"]["version"];
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"find m 0,0 0,0@2", "0,0@2: there is no level 2; m has levels 0 to 1"},
           {"find m 0,0 0,0@-1", "'0,0@-1' does not end in a level"},
           {"find m 0,0 0,0,1", "'0,0,1' is not a cell"},
           {"find m 0,0 2,0 --avoid 1,0@", "--avoid: '1,0@' does not end in a level"},
           {"find m 0,0 2,0 --draw-level 2", "--draw-level: there is no level 2"},
           {"flow m 0,0 --region @2", "region"},
           {"edit m 0,0@2=wall", "level"},
           {"edit m 0,0=barred:up", "'up' is not a direction"},
           {"edit m 0,0,99999,99999=barred:n", "larger than any map"},
           {"edit m link:door=none", "'door' is not a link's ID"},
           {"edit m link:1=0,0", "START:END"},
           {"edit m link:1=0,0:2,0:cost=x", "'cost=x' is not part of a link"},
           {"edit m link:1=0,0:3,0", "outside the map"},
           {"edit m link:5=none link:9=none", "remove_link"},
           {"edit m --route-agent-size 2", "requires --keep-connected"}}) {
    EXPECT_THAT(Sh("pathfinder " + arguments), FailsSaying(cause)) << arguments;
  }
  EXPECT_EQ(Ask("pathfinder show m")["map"]["version"], before);
}

}  // namespace
}  // namespace pathfinder::test
