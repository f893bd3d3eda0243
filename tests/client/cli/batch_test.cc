#include "tests/client/cli/shell_test.h"

namespace pathfinder::test {
namespace {

using BatchCommandTest = ShellTest;

TEST_F(BatchCommandTest, AnswersEachKindOfQuestionOnALine) {
  Upload("m", "...#.");
  Write("all.json", R"({"queries": [
    {"find_path": {"start": {"cell": {}}, "goal": {"cell": {"x": 2}}}},
    {"checkPath": {"path": {"x": [0, 2], "y": [0, 0]}, "stepByStep": true}},
    {"get_cost_matrix": {"sources": [{"cell": {}}], "targets": [{"cell": {}}, {"cell": {"x": 4}}]}},
    {"get_reachable": {"start": {"cell": {}}, "max_cost": 3}},
    {"get_flow_field": {"goals": [{"cell": {}}]}},
    {"get_random_places": {"start": {"cell": {"x": 4}}, "count": 2}}]})");
  EXPECT_THAT(Sh("pathfinder batch all.json --id m --penalty 2,0=5 --time-limit 1m"),
              Exits(0,
                    "0: found: cost 7, length 2, 3 cells\n"
                    "1: clear: cost 7\n"
                    "2: 1 of 2 pairs have a path\n"
                    "3: 2 cells within cost 3\n"
                    "4: 3 of 5 cells lead to a goal\n"
                    "5: 4,0 4,0\n"));
  EXPECT_THAT(Sh("pathfinder batch - --id m --avoid 1,0 <all.json"), Exits(1, "0: no path"));
  EXPECT_EQ(Ask("pathfinder batch all.json --id m")["answers"][1]["checkPath"]["cost"], 2);
}

TEST_F(BatchCommandTest, ABadQueryFailsAlone) {
  Upload("m", "..");
  Write("some.json", R"({"queries": [
    {"get_reachable": {"map_id": "absent", "start": {"cell": {}}, "max_cost": 1}},
    {},
    {"get_reachable": {"start": {"cell": {}}, "max_cost": 1}}]})");
  const Ran ran = Sh("pathfinder batch some.json --id m");
  EXPECT_THAT(ran, Exits(2, "2: 2 cells within cost 1"));
  EXPECT_THAT(ran.out, ::testing::ContainsRegex("0: error: .*absent.*\n1: error: "));
  EXPECT_THAT(ran.err, HasSubstr("2 of the 3 in the batch failed"));
}

TEST_F(BatchCommandTest, NamesTheFaultInAFile) {
  EXPECT_THAT(Sh("pathfinder batch absent.json"), FailsSaying("absent.json"));
  Write("typo.json", R"({"queries": [{"find_pth": {}}]})");
  EXPECT_THAT(Sh("pathfinder batch typo.json"), FailsSaying("find_pth"));
  Write("empty.json", "{}");
  EXPECT_THAT(Sh("pathfinder batch empty.json"), FailsSaying("empty.json: has no queries"));
}

}  // namespace
}  // namespace pathfinder::test
