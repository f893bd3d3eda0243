#include "tests/client/formats/roads/graph_file_test.h"

namespace pathfinder::roads {
namespace {

using DimacsTest = GraphFileTest;

constexpr char kTwoArcs[] = "c a comment\r\np sp 3 2\r\n\r\na 1 2 5\r\na\t3  1 0\r\n";

TEST_F(DimacsTest, NumbersNodesFromZero) {
  const auto network = Read("g.gr", kTwoArcs);
  ASSERT_EQ(Edges(network), "0>1:5 2>0:0");
  EXPECT_EQ(network->node_count, 3);
  EXPECT_TRUE(network->x.empty());
}

TEST_F(DimacsTest, ReadsTheChallengesCoordinatesAsDegrees) {
  Write("USA-road-d.NY.co",
        "p aux sp co 3\nv 2 -73500000 41000000\nv 1 -73000000 40500000\nv 3 0 0\n");
  const auto network = Read("USA-road-t.NY.gr", kTwoArcs);
  ASSERT_OK(network);
  EXPECT_TRUE(network->geographic);
  EXPECT_THAT(network->x, ElementsAre(-73, -73.5, 0));
  EXPECT_THAT(network->y, ElementsAre(40.5, 41, 0));
}

TEST_F(DimacsTest, LeavesSmallCoordinatesFlat) {
  Write("g.co", "v 1 0 0\nv 2 1000 0\nv 3 500 900\n");
  const auto network = Read("g.gr", kTwoArcs);
  ASSERT_OK(network);
  EXPECT_FALSE(network->geographic);
  EXPECT_THAT(network->x, ElementsAre(0, 1000, 500));
}

TEST_F(DimacsTest, NamesTheFileAndPlaceOfAFault) {
  EXPECT_THAT(Edges(Read("g.gr", "p sp 2 1\na 1 3 5\n")), HasSubstr("g.gr: line 2: a node is '3'"));
  EXPECT_THAT(Edges(Read("g.gr", "p sp 2 1\na 1 2 -5\n")), HasSubstr("line 2: the cost is '-5'"));
  EXPECT_THAT(Edges(Read("g.gr", "p sp 2 2\na 1 2 5\n")), HasSubstr("ends after 1 of its 2 arcs"));
  EXPECT_THAT(Edges(Read("g.gr", "p sp 2 0\na 1 2 5\n")), HasSubstr("more arcs than the 0"));
  EXPECT_THAT(Edges(Read("g.gr", "a 1 2 5\n")), HasSubstr("line 1: expected 'p sp"));
  EXPECT_THAT(Edges(Read("g.gr", "p sp 4000000000 1\n")), HasSubstr("from 1 to 10000000"));
  Write("g.co", "v 1 0 0\nv 3 0 0\n");
  EXPECT_THAT(Edges(Read("g.gr", kTwoArcs)), HasSubstr("g.co: node 2 is missing"));
}

TEST_F(DimacsTest, ReadsRome) {
  SKIP_WITHOUT_PUBLIC_DATA();
  const auto network = ReadGraphFile(test::PublicDataDir() / "roads/rome99.gr");
  ASSERT_OK(network);
  EXPECT_EQ(network->node_count, 3353);
  EXPECT_EQ(network->edge_count(), 8870);
}

}  // namespace

}  // namespace pathfinder::roads
