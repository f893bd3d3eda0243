#include "tests/client/cli/shell_test.h"

namespace pathfinder::test {
namespace {

using LoadTest = ShellTest;

TEST_F(LoadTest, ScenarioChecksEveryCostAndLeavesNoMap) {
  Write("m.map", "type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n");
  const std::string rows = "version 1\n0 m.map 3 2 0 0 2 0 2\n0 m.map 3 2 0 1 2 1 4\n";
  Write("m.map.scen", rows);
  EXPECT_THAT(Sh("pathfinder scenario m.map.scen"), Exits(0, "2 of 2 rows match"));
  Write("m.map.scen", rows + "0 m.map 3 2 0 1 1 0 1.41\n");
  const Ran wrong = Sh("pathfinder scenario m.map.scen");
  EXPECT_THAT(wrong, Exits(1, "2 of 3 rows match, 1 wrong"));
  EXPECT_THAT(wrong.err, HasSubstr("line 4: expected cost 1.41, got 2"));
  EXPECT_THAT(Sh("pathfinder maps"), Exits(0, "no maps"));

  Upload("walls", "###/###");
  EXPECT_THAT(Sh("pathfinder scenario m.map.scen --id walls"), Exits(1, "0 of 3 rows match"));
  Upload("small", "..");
  EXPECT_THAT(Sh("pathfinder scenario m.map.scen --id small"), FailsSaying("3x2"));
}

TEST_F(LoadTest, BenchMakesTheCallsItIsAskedFor) {
  Upload("m", "..../.##./....");
  const Json single = Ask("pathfinder bench m --calls 50 --callers 2 --in-flight 3");
  EXPECT_EQ(single["calls"], 50);
  EXPECT_EQ(single["found"], 50);
  EXPECT_GT(single["latencyMs"]["p50"], 0);
  EXPECT_LE(single["latencyMs"]["p50"], single["latencyMs"]["p99.9"]);
  EXPECT_EQ(Ask("pathfinder bench m --calls 3 --batch 10")["paths"], 30);
  EXPECT_GT(Ask("pathfinder bench m --duration 0.1")["calls"], 0);
  EXPECT_THAT(Sh("pathfinder bench m --calls 3 --batch 2 --straight-cost -1"),
              FailsSaying("straight_cost"));
}

TEST_F(LoadTest, AFixedRateSpreadsItsCallsOverTime) {
  Upload("m", "..");
  const Json report = Ask("pathfinder bench m --rate 100 --calls 31");
  EXPECT_EQ(report["calls"], 31);
  EXPECT_GE(report["seconds"], 0.3);
}

}  // namespace

}  // namespace pathfinder::test
