#include "tests/client/cli/shell_test.h"

namespace pathfinder::test {
namespace {

using QuestionsTest = ShellTest;

TEST_F(QuestionsTest, Check) {
  Upload("m", ".#./...");
  EXPECT_THAT(Sh("pathfinder check m 0,0 0,1 2,1 --png line.png"), Exits(0, "clear"));
  EXPECT_TRUE(IsPng("line.png"));
  EXPECT_THAT(Sh("pathfinder check m 0,1 0,0 2,0"), Exits(1, "blocked at cell 1,0 in segment 1"));
  EXPECT_EQ(Ask("pathfinder check m 0,1 2,1 --avoid 1,1")["clear"], false);
}

TEST_F(QuestionsTest, CheckStepByStep) {
  Upload("m", ".3./...", "--diagonals never");
  EXPECT_THAT(Sh("pathfinder check m 0,0 2,0 2,1 --step-by-step --penalty 2,1=2"),
              Exits(0, "clear: cost 7\n"));
  EXPECT_THAT(Sh("pathfinder check m 0,0 1,0 2,1"), Exits(0, "clear\n"));
  EXPECT_THAT(Sh("pathfinder check m 0,0 1,0 2,1 --step-by-step"),
              Exits(1, "blocked at cell 2,1 in segment 1, after cost 3\n"));
}

TEST_F(QuestionsTest, Random) {
  Upload("m", "....#.");
  const std::string many = "pathfinder random m 0,0 --count 99";
  EXPECT_THAT(Sh(many + " --seed 1 --png places.png"), Exits(0, "S???#.\n"));
  EXPECT_TRUE(IsPng("places.png"));
  EXPECT_THAT(Sh(many + " --seed 1 --max-cost 1"), Exits(0, "S?..#.\n"));
  EXPECT_EQ(Ask(many + " --seed 7"), Ask(many + " --seed 7"));
  EXPECT_NE(Ask(many), Ask(many));
  EXPECT_THAT(Sh("pathfinder random m 5,0"), Exits(0, "\n5,0\n"));
  EXPECT_THAT(Sh("pathfinder random m 4,0"), Exits(1, "the start is blocked"));
  EXPECT_THAT(Sh("pathfinder random m 0,0 --count 0"), FailsSaying("--count"));
  Write("edges.csv", "from,to\n0,1\n");
  ASSERT_THAT(Sh("pathfinder upload edges.csv --id g"), Succeeds());
  EXPECT_EQ(Sh("pathfinder random g 1 --count 2").out, "1 1\n");
}

TEST_F(QuestionsTest, Reach) {
  Upload("m", "..3.#");
  EXPECT_THAT(Sh("pathfinder reach m 0,0 --max-cost 4 --png range.png"),
              Exits(0, "3 cells within cost 4"));
  EXPECT_TRUE(IsPng("range.png"));
  EXPECT_EQ(Ask("pathfinder reach m 1,0 --max-cost 0")["x"], Json({1}));
  EXPECT_THAT(Sh("pathfinder reach m 4,0 --max-cost 4"), Exits(1, "the start is blocked"));
  EXPECT_THAT(Sh("pathfinder reach m 0,0"), FailsSaying("--max-cost is required"));
}

TEST_F(QuestionsTest, Flow) {
  Upload("m", "...#.");
  EXPECT_THAT(Sh("pathfinder flow m 1,0 --png flow.png"), Exits(0, "3 of 5 cells lead to a goal"));
  EXPECT_TRUE(IsPng("flow.png"));
  EXPECT_EQ(Ask("pathfinder flow m 1,0 --region 0,0,3,1")["directions"], "AAgE");  // 0, 8, 4
  EXPECT_THAT(Sh("pathfinder flow m 1,0 --region 4,0"), Exits(1, "0 of 1 cell"));
}

TEST_F(QuestionsTest, Matrix) {
  Upload("m", ".3.#.");
  EXPECT_THAT(Sh("pathfinder matrix m --from 0,0 2,0 --to 1,0 2,0 4,0"),
              Exits(0,
                    "from \\ to  1,0  2,0  4,0\n"
                    "0,0        3    4    -\n"
                    "2,0        3    0    -\n"));
  EXPECT_EQ(Ask("pathfinder matrix m --from 0,0 1,0")["costs"], Json({0, 3, 1, 0}));
  EXPECT_THAT(Sh("pathfinder matrix m --from 0,0 --to 4,0 --json"), Exits(1, R"(["Infinity"])"));
}

}  // namespace

}  // namespace pathfinder::test
