#include "tests/client/cli/shell_test.h"

namespace pathfinder::test {
namespace {

using FindTest = ShellTest;

constexpr char kTextbook[] = "...../.###./...../.###./.....";

TEST_F(FindTest, ExitsZeroOnAPathOneOnNoneAndTwoOnAnError) {
  Upload("m", "..#./###.");
  EXPECT_THAT(Sh("pathfinder find m 0,0 1,0"),
              Exits(0, "found: cost 1, length 1, 2 cells\n0,0 1,0"));
  EXPECT_THAT(Sh("pathfinder find m 0,0 3,0"), Exits(1, "no path: the goal cannot be reached"));
  EXPECT_THAT(Sh("pathfinder find m 2,0 3,0"), Exits(1, "the start is blocked"));
  EXPECT_THAT(Sh("pathfinder find m 0,0 2,0 --json"), Exits(1, R"("OUTCOME_GOAL_BLOCKED")"));
  EXPECT_THAT(Sh("pathfinder find m 0,0 1,3"), FailsSaying("width 4 and height 2"));
  EXPECT_THAT(Sh("pathfinder find absent 0,0 1,0"), FailsSaying("absent"));
}

TEST_F(FindTest, DrawsThePathUnlessToldNotTo) {
  Upload("m", ".../##./...");
  EXPECT_THAT(Sh("pathfinder find m 0,0 0,2 --png path.png").out, HasSubstr("##"));
  EXPECT_TRUE(IsPng("path.png"));
  EXPECT_THAT(Sh("pathfinder find m 0,0 0,2 --no-draw").out, Not(HasSubstr("##")));
}

TEST_F(FindTest, SendsEachMovementFlag) {
  Upload("m", kTextbook, "--diagonals never");
  EXPECT_EQ(Cost("pathfinder find m 0,0 4,4"), 8);
  EXPECT_EQ(
      Cost("pathfinder find m 0,0 4,4 --diagonals ALWAYS --straight-cost 10 --diagonal-cost 14"),
      68);
  EXPECT_EQ(Cost("pathfinder find --terrain wall=2 --terrain 0=3 m 2,0 2,2"), 5);
  Upload("gap", "...../...../##.##/...../.....", "--diagonals never");
  EXPECT_THAT(Sh("pathfinder find gap 0,0 0,3"), Exits(0, "cost 7"));
  EXPECT_THAT(Sh("pathfinder find gap 0,0 0,3 --agent-size 2"), Exits(1, "cannot be reached"));
  EXPECT_THAT(Sh("pathfinder find gap 0,0 0,3 --agent-radius 0.6"), Exits(1, "start is blocked"));
}

TEST_F(FindTest, SendsEachSearchFlag) {
  Upload("m", kTextbook, "--diagonals never");
  EXPECT_EQ(Cost("pathfinder find --avoid 1,0,2,1 m 0,0 4,0"), 8);
  EXPECT_THAT(Sh("pathfinder find m 0,0 4,4 2,0 0,4"), Exits(0, "found goal 1: cost 2"));
  EXPECT_EQ(Cost("pathfinder find m 0,0 4,0 --goal-radius 1"), 3);
  EXPECT_EQ(Cost("pathfinder find m 0,0 2,1 --snap-radius 1"), 2);
  EXPECT_THAT(Sh("pathfinder find m 0,0 4,0 --max-cost 0"), Exits(1, "within the limit"));
  EXPECT_THAT(Sh("pathfinder find m 0,0 4,4 --max-expansions 2"), Exits(1, "within the limit"));
  EXPECT_THAT(Sh("pathfinder find m 0,0 4,0 --max-cost 2 --allow-partial"),
              Exits(1, "partial path: cost 2"));
  EXPECT_EQ(Ask("pathfinder find m 0,0 4,0 --form turns --algorithm astar")["path"]["x"],
            Json({0, 4}));
  EXPECT_EQ(Ask("pathfinder find m 0,0 4,0 --form cost_only")["path"]["x"], Json::array());
}

TEST_F(FindTest, GoesRoundAPenaltyWhenThatIsCheaper) {
  Upload("m", ".../...", "--diagonals never");
  EXPECT_EQ(Cost("pathfinder find m 0,0 2,0 --penalty 1,0=1"), 3);
  EXPECT_THAT(Sh("pathfinder find m 0,0 2,0 --penalty 1,0=5"), Exits(0, "S~G\n***\nfound: cost 4"));
}

TEST_F(FindTest, SendsSightAndMinimumRange) {
  Upload("m", "...../.999./.....", "--diagonals never --terrain 9=blocked");
  const std::string archer = "pathfinder find m 2,0 2,2 --goal-radius 2";
  EXPECT_EQ(Cost(archer), 0);
  EXPECT_EQ(Cost(archer + " --goal-sight"), 4);
  EXPECT_EQ(Cost(archer + " --goal-sight --sight-terrain 9=1"), 0);
  EXPECT_EQ(Cost("pathfinder find m 1,0 0,0 --goal-radius 4 --goal-min-radius 3"), 2);
}

TEST_F(FindTest, Flees) {
  Upload("m", ".......");
  EXPECT_THAT(Sh("pathfinder find m 2,0 3,0 6,0 --flee-radius 3"),
              Exits(0, "**S!..!\nfound: cost 2"));
  EXPECT_THAT(Sh("pathfinder find m 2,0 3,0 --flee-radius 4 --allow-partial"),
              Exits(1, "that far from the threats\npartial path: cost 2"));
}

TEST_F(FindTest, SnapsToWhatIsReachableAndExplainsFailure) {
  Upload("m", "..###.");
  const std::string find = "pathfinder find m 0,0 4,0 --snap-radius 3";
  EXPECT_EQ(Cost(find + " --snap-reachable"), 1);
  EXPECT_THAT(Sh(find).out, Not(HasSubstr("explanation")));
  EXPECT_THAT(Sh(find + " --explain"), Exits(1, "from the start\nexplanation: "));
}

TEST_F(FindTest, PointsOutARadiusThatEndsWithinACell) {
  Write("m.json", R"({"width": 4, "height": 1, "cells": "AAAAAQ==", "frame": {"cellSize": 32}})");
  ASSERT_THAT(Sh("pathfinder upload m.json --id m"), Succeeds());
  for (const std::string arguments :
       {"2,0 --goal-radius 5", "2,0 --goal-radius 5 --json", "3,0 --snap-radius 5 --no-draw",
        "0,0 --flee-radius 5", "2,0 --goal-radius 64 --goal-min-radius 5",
        "2,0 --agent-radius 5"}) {
    EXPECT_THAT(Sh("pathfinder find m 0,0 " + arguments).err,
                ::testing::ContainsRegex("radius 5 is in world units, and a cell is 32.*write 160"))
        << arguments;
  }
  EXPECT_EQ(Sh("pathfinder find m 0,0 2,0 --goal-radius 32").err, "");
  EXPECT_EQ(Sh("pathfinder find m 0,0 70,0 --goal-radius 5 --world").err, "");
  Upload("unit", "...");
  EXPECT_EQ(Sh("pathfinder find unit 0,0 2,0 --goal-radius 0.5").err, "");
}

TEST_F(FindTest, TakesNegativeWorldPoints) {
  Write("m.json", R"({"width": 4, "height": 4, "cells": "AAAAAAAAAAAAAAAAAAAAAA==",
                      "frame": {"cellSize": 0.5, "origin": {"x": -1, "y": -1}}})");
  ASSERT_THAT(Sh("pathfinder upload m.json --id m"), Succeeds());
  EXPECT_EQ(Ask("pathfinder find m -0.4,-0.4 -.9,-.4")["path"]["worldX"], Json({-0.25, -0.75}));
  EXPECT_EQ(Ask("pathfinder find m -1,-1 '(0, -1)' --world")["path"]["x"], Json({0, 1, 2}));
  EXPECT_EQ(Ask("pathfinder matrix m --from -0.4,-0.4 --to -0.9,-0.4 -0.4,-0.4")["costs"],
            Json({1, 0}));
  EXPECT_THAT(Sh("pathfinder find m -1,-1 0,0"), FailsSaying("add --world"));
  EXPECT_THAT(Sh("pathfinder find m -1.1,0 0,0"), FailsSaying("outside"));
}

TEST_F(FindTest, ReadsFlagsFromTheEnvironmentUnlessTheyAreGiven) {
  Upload("m", "../..");
  EXPECT_EQ(Cost("PATHFINDER_DIAGONALS=never pathfinder find m 0,0 1,1"), 2);
  EXPECT_LT(Cost("PATHFINDER_DIAGONALS=never pathfinder find m 0,0 1,1 --diagonals always"), 2);
  EXPECT_THAT(Sh("PATHFINDER_JSON=1 pathfinder find m 0,0 1,1"), Exits(0, R"("outcome")"));
  EXPECT_THAT(Sh("PATHFINDER_JSON=false pathfinder find m 0,0 1,1"), Exits(0, "found: "));
  EXPECT_THAT(Sh("PATHFINDER_CALLERS=junk PATHFINDER_VERSION=2 pathfinder find m 0,0 1,1"),
              Exits(0, "found: "));
  EXPECT_THAT(Sh("PATHFINDER_DIAGONALS=junk pathfinder find m 0,0 1,1"), FailsSaying("'junk'"));
}

TEST_F(FindTest, NamesABadArgument) {
  Upload("m", "..");
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"0,0", "GOAL is required"},
           {"0,0 1", "'1' is not a cell"},
           {"0,0 99999999999,0", "is not a cell"},
           {"0,0 'a\nb'", "'a b' is not a cell"},
           {"0,0 1,0 --avoid 1,2,3", "X,Y,WIDTH,HEIGHT"},
           {"0,0 1,0 --penalty 1,0", "X,Y=COST"},
           {"0,0 1,0 --penalty 1,0=-1", "penalties"},
           {"0,0 1,0@1", "m has only level 0"},
           {"0,0 1,0 --sight-terrain 9=1", "requires --goal-sight"},
           {"0,0 1,0 --goal-sight --sight-terrain 9", "--sight-terrain: '9'"},
           {"0,0 1,0 --terrain 300=1", "'300' is not a terrain"},
           {"0,0 1,0 --terrain 3", "TERRAIN=COST"},
           {"0,0 1,0 --max-expansions -1", "'-1' is not a whole number"},
           {"0,0 1,0 --max-cost nan", "max_cost"},
           {"0,0 1,0 --timeout soon", "--timeout is 'soon'"},
           {"0,0 1,0 --png absent/path.png", "absent/path.png"},
           {"0,0 1,0 --colour", "--colour"},
           {"0,0 1,0 >/dev/full", "cannot write"}}) {
    EXPECT_THAT(Sh("pathfinder find m " + arguments), FailsSaying(cause)) << arguments;
  }
}

TEST_F(FindTest, SaysWhenThereIsNoServer) {
  server_->Kill();
  for (const std::string command : {"find m 0,0 1,1", "health", "maps", "delete m", "bench m"}) {
    EXPECT_THAT(Sh("pathfinder " + command), FailsSaying("no server at " + server_->address()));
  }
}

}  // namespace

}  // namespace pathfinder::test
