#include "client/formats/fleets/agents.h"

#include <fstream>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "tests/support/temporary_folder.h"

namespace pathfinder::formats {
namespace {

using ::testing::HasSubstr;

// "start>goal ...", or the error.
std::string AgentsIn(const std::string& text, const char* name = "agents.csv") {
  const test::TemporaryFolder folder;
  std::ofstream(folder.File(name), std::ios::binary) << text;
  const absl::StatusOr<AgentList> list = ReadAgents(folder.File(name));
  if (!list.ok()) return std::string(list.status().message());
  std::string agents;
  for (const AgentRow& row : list->rows)
    absl::StrAppend(&agents, agents.empty() ? "" : " ", row.start, ">", row.goal);
  return agents;
}

TEST(ReadAgents, TakesATableHoweverItIsSaved) {
  for (const char* text : {
           "start_x,start_y,goal_x,goal_y\n1,2,3,4\n5,6,7,8\n",
           "1,2,3,4\r\n5,6,7,8",
           "1 2 3 4\n5  6 7 8\n",
           "Shift 2\n\n1,2,3,4,\n,,,,\n5,6,7,8,\n",
           "# sx,sy,gx,gy\n1,2,3,4\n# the next\n5,6,7,8\n",
           "\xEF\xBB\xBFRobots;;;;\nName;Start X;START Y;Goal X (m);gy\na;1;2;3;4\nb;5;6;7;8",
           "to_y\tto_x\tfrom_y\tfrom_x\r4\t3\t2\t1\r8\t7\t6\t5\r",
           ",x1,y1,x2,y2\n0,1.0,2.0,3.0,4.0\n1,5.0,6.0,7.0,8.0\n",
           "start,goal\n\"1,2\",\"3,4\"\n\"5,6\",\"7,8\"\n",
           "name,sx,sy,gx,gy\na,1,2,3,4\nb,5,6,7,8\nTotal,6,8,10,12\n",
           "1,2;3,4\n5,6;7,8\n",
           "version 1\n0\tm.map\t9\t9\t1\t2\t3\t4\t2\n0\tm.map\t9\t9\t5\t6\t7\t8\t2\n",
       }) {
    EXPECT_EQ(AgentsIn(text), "1,2>3,4 5,6>7,8") << text;
  }
}

TEST(ReadAgents, TakesNodesLevelsAndPoints) {
  EXPECT_EQ(AgentsIn("id,start,goal\n7,12,3.0\n"), "12>3");
  EXPECT_EQ(AgentsIn("name,start,goal\n#7,12,3\n# off\n"), "12>3");
  EXPECT_EQ(AgentsIn("sx,sy,start_z,gx,gy,goal_z\n1,2,0,3,4,1\n"), "1,2@0>3,4@1");
  EXPECT_EQ(AgentsIn("12,3\n"), "12>3");
  EXPECT_EQ(AgentsIn("sx,sy,start_level,gx,gy,goal_level\n1,2,0,3,4,1\n"), "1,2@0>3,4@1");
  EXPECT_EQ(AgentsIn("level,x,y,goal_x,goal_y\n2,1,2,3,4\n"), "1,2@2>3,4@2");
  EXPECT_EQ(AgentsIn("sx;sy;gx;gy\n1,5;2;-3,25;4\n"), "1.5,2>-3.25,4");
}

TEST(ReadAgents, ExactHeadingsWinOverOtherWords) {
  EXPECT_EQ(AgentsIn("name,x,y,start_x,start_y,goal_x,goal_y\na,9,9,1,2,3,4\n"), "1,2>3,4");
  EXPECT_EQ(AgentsIn("start,goal,x,y\n1,2,9,9\n"), "1>2");
  EXPECT_EQ(AgentsIn("source,start,goal\n9,1,2\n"), "1>2");
  EXPECT_THAT(AgentsIn("from,to,start\n1,2,9\n"), HasSubstr("'start' and 'from' mean the same"));
  EXPECT_EQ(AgentsIn("sx,sy,start_z,start_level,gx,gy\n1,2,0.1,1,3,4\n"), "1,2@1>3,4@1");
  EXPECT_THAT(AgentsIn("sx,sy,start_z,gx,gy,goal_z\n1.5,1.5,0.1,5.5,1.5,0.1\n"),
              HasSubstr("line 2: column 'start_z' is read as a level, but holds '0.1'"));
}

TEST(ReadAgents, TellsCommentsFromNamesAndErrorValues) {
  for (const std::string bad : {"#REF!", "#N/A", "#DIV/0!", "#NAME?", "#N/D", "Err:502", "NaN"}) {
    for (const char* above : {"sx,sy,gx,gy\n", "1,2,3,4\n", "\n"}) {
      EXPECT_THAT(AgentsIn(above + bad + ",4,29,16\n1,2,3,4\n"), HasSubstr("line 2: '" + bad));
    }
    EXPECT_THAT(AgentsIn("start,goal\n1,2\n" + bad), HasSubstr("line 3: '" + bad));
  }
  const std::string named = "name,sx,sy,gx,gy\na,1,2,3,4\n";
  EXPECT_EQ(AgentsIn(named + "# south,29,16,28,4\n#note, on this\n#wow!\n"), "1,2>3,4");
  EXPECT_THAT(AgentsIn(named + "#1,5,6,,\n"), HasSubstr("line 3: has no goal"));
  EXPECT_THAT(AgentsIn(named + "#1,,,,\n"), HasSubstr("line 3: has no start"));
  EXPECT_THAT(AgentsIn(named + "#south,5,6,7,8\n"), HasSubstr("could be a name or a comment"));
  EXPECT_THAT(AgentsIn(named + "#Éric,5,6,7,8\n"), HasSubstr("could be a name or a comment"));
  for (const std::string prose : {"# from start to goal", "# from A to B", "# start and goal"}) {
    EXPECT_EQ(AgentsIn(prose + "\n1 2 3 4\n"), "1,2>3,4") << prose;
    EXPECT_EQ(AgentsIn(prose + "\nname sx sy gx gy\na 1 2 3 4\n"), "1,2>3,4") << prose;
  }
  EXPECT_EQ(AgentsIn("# id start goal speed\n1 2 3 4\n"), "2>3");
  EXPECT_EQ(AgentsIn("# sx sy gx gy\n1 2 3 4\n#5 6 7 8\n"), "1,2>3,4");
}

TEST(ReadAgents, NamesTheCauseOfWhatIsUnclear) {
  EXPECT_THAT(AgentsIn(""), HasSubstr("agents.csv"));
  EXPECT_THAT(AgentsIn("start,goal\n"), HasSubstr("lists no agents"));
  EXPECT_THAT(AgentsIn("0,1,2,3,4\n"), HasSubstr("line 1: has 5 fields, and no header"));
  EXPECT_THAT(AgentsIn("a,b,c,d\n1,2,3,4\n"), HasSubstr("nor a known header"));
  EXPECT_THAT(AgentsIn("1,2,x,y\n1,2,3,4\n"), HasSubstr("line 2: the row above is neither"));
  EXPECT_THAT(AgentsIn("sx,sy,gx\n1,2,3\n"), HasSubstr("lacks goal_y"));
  EXPECT_THAT(AgentsIn("sx,x,sy,gx,gy\n"), HasSubstr("mean the same"));
  EXPECT_THAT(AgentsIn("sx,sy,gx,gy\n1,2,3\n"), HasSubstr("line 2: has no goal"));
  EXPECT_THAT(AgentsIn("1,2,3,4\n1,2,3,4,5\n"), HasSubstr("line 2: has 5 fields"));
  EXPECT_THAT(AgentsIn("1,2,3,x\n1,2,3,4\n"), HasSubstr("line 1: 'x' is not a number"));
  EXPECT_THAT(AgentsIn("1 2 3 4\n", "a.scen"), HasSubstr("a scenario row has 9"));
}

}  // namespace
}  // namespace pathfinder::formats
