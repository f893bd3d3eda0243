// Edge lists as OSMnx and pandas write them.

#include "tests/client/formats/roads/graph_file_test.h"

namespace pathfinder::roads {
namespace {

using DataFramesTest = GraphFileTest;

TEST_F(DataFramesTest, AnOsmnxRowIsOneDirectedEdge) {
  const std::string csv =
      "u,v,key,osmid,oneway,reversed,length,travel_time\n"
      "0,1,0,\"[501, 502]\",False,False,125.0,45.0\n"
      "1,0,0,\"[501, 502]\",False,\"[False, True]\",125.0,10.0\n";
  EXPECT_EQ(Edges(Read("a.csv", csv)), "0>1:45 1>0:10");
  EXPECT_EQ(Edges(Read("a.json", R"({"directed": true, "links": [
      {"source": 0, "target": 1, "key": 0, "osmid": 5, "oneway": false, "length": 3}]})")),
            "0>1:3");
  EXPECT_EQ(Edges(Read("a.csv", "u,v,oneway,length\n0,1,False,3\n")), "0>1:3 1>0:3");
}

TEST_F(DataFramesTest, PositionsComeFromTheGeometry) {
  const std::string start = "u,v,key,length,geometry\n7,8,0,9,\"LINESTRING (1 2, 5 5, 3 4)\"\n";
  const Network network =
      Read("a.csv", start + "8,9,0,9,\"LINESTRING Z (3 4 0, 5 6 0)\"\n").value();
  EXPECT_THAT(network.x, ElementsAre(1, 3, 5));
  EXPECT_THAT(network.y, ElementsAre(2, 4, 6));
  EXPECT_TRUE(network.geographic);
  EXPECT_FALSE(
      Read("a.csv", start + "8,9,0,9,\"LINESTRING (3 4, 500000 4800000)\"\n").value().geographic);
  for (const char* row : {"8,9,0,9,\n", "8,9,0,9,\"LINESTRING (5 6, 3 4)\"\n"}) {
    const Network unplaced = Read("a.csv", start + row).value();
    EXPECT_THAT(unplaced.x, ElementsAre());
    EXPECT_THAT(unplaced.warnings, ElementsAre(HasSubstr("--nodes")));
  }
}

TEST_F(DataFramesTest, OtherGeometryIsFlatAndRenumbersNoNode) {
  const std::string rest = ",7,\"LINESTRING (1 2, 3 4)\"\n";
  EXPECT_EQ(Edges(Read("a.csv", "from,to,cost,geometry\n2,1" + rest)), "2>1:7");
  const Network network = Read("a.csv", "from,to,cost,geometry\n1,0" + rest).value();
  EXPECT_THAT(network.x, ElementsAre(3, 1));
  EXPECT_THAT(network.warnings, ElementsAre(HasSubstr("read as flat")));
}

TEST_F(DataFramesTest, PositionsComeFromATableOfNodes) {
  const std::string nodes = "osmid;y;x;street_count\r\n9001;2.0;1.0;1\r\n\r\n9002;4.0;3.0;1\r\n";
  EXPECT_TRUE(IsGraphFile(Write("nodes.csv", nodes)));
  EXPECT_THAT(Edges(Read("nodes.csv", nodes)), HasSubstr("pass this file with --nodes"));
  options_.nodes = Write("nodes.csv", nodes);
  const auto network = Read("a.csv", "u,v,key,length\n9002,9001,0,7\n");
  ASSERT_EQ(Edges(network), "1>0:7");
  EXPECT_THAT(network->x, ElementsAre(1, 3));
  EXPECT_TRUE(network->geographic);
  EXPECT_THAT(Edges(Read("a.csv", "u,v\n9001,5\n")),
              HasSubstr("line 2: node '5' is not in the list"));
  EXPECT_THAT(Edges(Read("a.gr", "p sp 1 0\n")), HasSubstr("--nodes is for edge lists in CSV"));
}

TEST_F(DataFramesTest, AWholeNumberIsOneNodeHoweverItIsWritten) {
  for (const std::string id : {"5000000002.0", "5000000002.00", "5.000000002e+09"}) {
    EXPECT_EQ(Edges(Read("a.csv", "from,to,cost\n5000000001," + id + ",4\n5000000002,3,3\n")),
              "0>1:4 1>2:3");
  }
  EXPECT_EQ(Edges(Read("a.csv", "from,to\n1.1,1.10\n10,100\n")), "0>1:1 2>3:1");
}

TEST_F(DataFramesTest, AnIndexIsNoCost) {
  EXPECT_EQ(Edges(Read("a.csv", ",Unnamed: 0,source,target,oneway\n0,0,0,1,1.0\n")), "0>1:1");
}

TEST_F(DataFramesTest, AFirstRowThatMayBeAHeaderGetsAWarning) {
  EXPECT_THAT(Read("a.csv", "room_a,room_b\nhall,yard\nyard,gate\n").value().warnings,
              ElementsAre(HasSubstr("line 1 is read as an edge")));
  EXPECT_THAT(Read("a.csv", "hall,yard\nyard,gate\n").value().warnings, ElementsAre());
}

TEST_F(DataFramesTest, ASavedGraphsNumbersMayHaveAPointOrQuotes) {
  EXPECT_EQ(Edges(Read("a.json",
                       R"({"nodeCount": 2.0, "tails": ["0"], "heads": [1.0], "costs": ["2.5"]})")),
            "0>1:2.5");
}

}  // namespace
}  // namespace pathfinder::roads
