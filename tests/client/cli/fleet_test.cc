#include "absl/strings/str_split.h"
#include "tests/client/cli/shell_test.h"
#include "tests/support/fleet_oracle.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

using FleetCommandTest = ShellTest;

// The rows of `csv`, which are agent, tick, x and y, less each agent's last waits.
std::vector<Path> PathsInCsv(const std::string& csv) {
  std::vector<Path> paths;
  for (const absl::string_view line : absl::StrSplit(csv, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> fields = absl::StrSplit(line, ',');
    if (fields.at(0) == "agent") continue;
    paths.resize(std::max<size_t>(paths.size(), std::stoi(fields[0]) + 1));
    Path& path = paths[std::stoi(fields[0])];
    EXPECT_EQ(path.x.size(), std::stoi(fields.at(1)));
    path.x.push_back(std::stoi(fields.at(2)));
    path.y.push_back(std::stoi(fields.at(3)));
  }
  for (Path& path : paths) {
    size_t size = path.x.size();
    while (size > 1 && path.x[size - 2] == path.x.back() && path.y[size - 2] == path.y.back())
      --size;
    path.x.resize(size);
    path.y.resize(size);
  }
  return paths;
}

// Whether the paths keep the rules, with 4-way moves.
absl::Status JudgePaths(const std::string& drawing, std::vector<Path> paths,
                        std::vector<Path> reserved = {}) {
  FleetRequest request;
  request.traveller.movement.diagonals = Diagonals::kNever;
  request.reserved = std::move(reserved);
  FleetAnswer answer = {.outcome = Outcome::kFound, .paths = std::move(paths)};
  for (Path& path : answer.paths) {
    request.agents.push_back({Cell{path.x[0], path.y[0]}, Cell{path.x.back(), path.y.back()}});
    path.cost = path.x.size() - 1;
    answer.sum_of_costs += path.x.size() - 1;
    answer.makespan = std::max<uint32_t>(answer.makespan, path.x.size() - 1);
  }
  return FleetOracle(Draw(drawing), request).JudgePlan(answer);
}

TEST_F(FleetCommandTest, NamesTheColumnOfALevelThatTheMapLacks) {
  Upload("bay", "...");
  Write("a.csv", "name,level,start_x,start_y,goal_x,goal_y\nknight,12,0,0,2,0\n");
  EXPECT_THAT(
      Sh("pathfinder fleet bay a.csv"),
      FailsSaying("line 2: column 'level' is read as a level, but the map has no level 12"));
}

TEST_F(FleetCommandTest, WritesAPlanAsCsvAndSvg) {
  Upload("bay", ".../#.#", "--diagonals never");
  Write("swap.csv", "start_x,start_y,goal_x,goal_y\n0,0,2,0\n2,0,0,0\n");
  EXPECT_THAT(Sh("pathfinder fleet bay swap.csv --time-limit 100ms --csv plan.csv --svg plan.svg"),
              Exits(0, "planned 2 agents in 4 ticks: sum of costs 7, against a lower bound of 4"));
  const std::vector<Path> paths = PathsInCsv(Read("plan.csv"));
  EXPECT_OK(JudgePaths(".../#.#", paths));
  EXPECT_EQ(paths.at(0).x.back(), 2);
  EXPECT_THAT(Sh("python3 -c 'import xml.dom.minidom as m; "
                 "print(len(m.parse(\"plan.svg\").getElementsByTagName(\"animateTransform\")))'"),
              Exits(0, "2"));
}

TEST_F(FleetCommandTest, PlansRoundAnEarlierPlan) {
  Upload("cross", "#.#/.../#.#", "--diagonals never");
  Write("two.scen", "version 1\n0\tm\t3\t3\t0\t1\t2\t1\t2\n0\tm\t3\t3\t0\t0\t0\t0\t0\n");
  Write("next.csv", "1,0,1,2\n");
  ASSERT_THAT(Sh("pathfinder fleet cross two.scen --agents 1 --csv first.csv --json >first.json"),
              Succeeds());
  EXPECT_THAT(Sh("pathfinder fleet cross next.csv --reserved first.json --csv next-plan.csv"),
              Exits(0, "sum of costs 3"));
  EXPECT_OK(
      JudgePaths("#.#/.../#.#", PathsInCsv(Read("next-plan.csv")), PathsInCsv(Read("first.csv"))));
}

TEST_F(FleetCommandTest, PlansOnAGraph) {
  Write("edges.csv", "from,to,cost\n0,1,5\n1,2,5\n");
  ASSERT_THAT(Sh("pathfinder upload edges.csv --id line"), Succeeds());
  Write("agents.csv", "start,goal\n0,2\n");
  ASSERT_THAT(Sh("pathfinder fleet line agents.csv --csv plan.csv"), Exits(0, "least possible"));
  EXPECT_EQ(Read("plan.csv"), "agent,tick,node\n0,0,0\n0,1,1\n0,2,2\n");
  const Ran undrawn = Sh("pathfinder fleet line agents.csv --svg plan.svg --json");
  EXPECT_THAT(undrawn, Exits(2, "OUTCOME_FOUND"));
  EXPECT_THAT(undrawn.err, HasSubstr("coordinates"));
}

TEST_F(FleetCommandTest, NamesTheLineAtFault) {
  Upload("line", "...#");
  const auto plan = [&](const std::string& rows, const std::string& flags = "") {
    Write("a.csv", "sx,sy,gx,gy\n" + rows);
    return Sh("pathfinder fleet line a.csv " + flags);
  };
  EXPECT_THAT(plan("0,0,2,0\n2,0,0,0\n"), Exits(1, "no plan: Each agent can reach a goal alone"));
  EXPECT_THAT(plan("0,0,2,0\n2,0,0,0\n", "--any-goal"), Exits(0, "sum of costs 0"));
  EXPECT_THAT(plan("0,0,1,0\n1,0,3,0\n"), Exits(1, "cell (3,0), is blocked. (line 3)"));
  EXPECT_THAT(plan("0,0,1,0\n\n0,0,2,0\n"), FailsSaying("(lines 2 and 4)"));
  EXPECT_THAT(plan("0,0,1,0\n1,0,9,0\n"), FailsSaying("a.csv: line 3: cell 9,0 is outside"));
  EXPECT_THAT(plan("0,0,1,0\n", "--agents 2"), FailsSaying("a.csv lists 1"));
  EXPECT_THAT(plan("0,0,1,0\n", "--reserved a.csv"), FailsSaying("a.csv: not a plan"));
  Write("other.scen", "version 1\n0\tm\t3\t3\t0\t0\t1\t0\t1\n");
  EXPECT_THAT(Sh("pathfinder fleet line other.scen"), FailsSaying("is for a map of 3x3"));
}

TEST_F(FleetCommandTest, GroupListsEachUnitsPlace) {
  Upload("room", "....#.");
  const Ran ran = Sh("pathfinder group room 3,0 5,0 --to 0,0");
  EXPECT_THAT(ran, Exits(1, "3,0    0,0    3\n5,0           no path to the goal\nplaced 1 of 2"));
  EXPECT_EQ(Ask("pathfinder group room 3,0 2,0 --to 0,0")["members"].size(), 2);
}

TEST_F(FleetCommandTest, BatchSumsUpFleetsAndGroups) {
  Upload("room", "...");
  Write("batch.json", R"({"queries": [
      {"planFleet": {"agents": [{"start": {"cell": {}}, "goal": {"cell": {"x": 2}}}]}},
      {"findGroupPaths": {"starts": [{"cell": {}}], "goal": {"cell": {"x": 1}}}}]})");
  EXPECT_THAT(Sh("pathfinder batch batch.json --id room"),
              Exits(0, "sum of costs 2, the least possible\n1: placed 1 of 1 unit"));
}

TEST_F(FleetCommandTest, TheWarehousesRobotsKeepWorkingAndNeverCollide) {
  const Ran ran = Sh("warehouse $PATHFINDER_SERVER tracks.csv");
  ASSERT_THAT(ran, Succeeds());
  EXPECT_THAT(ran.out, ::testing::ContainsRegex("20 robots made [12][0-9][0-9] trips"));
  const Ran shown =
      Sh("pathfinder show warehouse/floor | grep '^[.#]*$' | paste -s -d/ | tr -d '\n'");
  EXPECT_OK(JudgePaths(shown.out, PathsInCsv(Read("tracks.csv"))));
}

}  // namespace
}  // namespace pathfinder::test
