#include "tests/client/cli/shell_test.h"

namespace pathfinder::test {
namespace {

using MapsTest = ShellTest;

TEST_F(MapsTest, UploadListShowAndDelete) {
  EXPECT_THAT(Sh("pathfinder health"), Exits(0, "serving"));
  EXPECT_THAT(Sh("pathfinder maps"), Exits(0, "no maps"));
  Write("m.json", "[[0, 1, 0], [0, 0, 0]]");
  EXPECT_THAT(Sh("pathfinder upload m.json --id a"), Exits(0, "uploaded a: 3x2 cells, version"));
  EXPECT_THAT(Sh("pathfinder upload m.json"), Exits(0, "uploaded content:"));
  EXPECT_THAT(Sh("pathfinder upload m.json --id a --expected-version 0"), FailsSaying("version"));
  EXPECT_THAT(Sh("pathfinder show a --png map.png"), Exits(0, "a: 3x2 cells"));
  EXPECT_TRUE(IsPng("map.png"));
  EXPECT_THAT(Sh("pathfinder delete a"), Exits(0, "deleted a"));
  EXPECT_EQ(Ask("pathfinder maps")["maps"].size(), 1);
  EXPECT_THAT(Sh("pathfinder delete a"), FailsSaying("a"));
}

TEST_F(MapsTest, UploadNamesTheFileAndPlaceOfAFault) {
  Write("ragged.csv", "0,0,0\n0,0\n0,0,0\n");
  EXPECT_THAT(Sh("pathfinder upload ragged.csv"), FailsSaying("ragged.csv: line 2"));
  EXPECT_THAT(Sh("pathfinder upload absent.tmx"), FailsSaying("absent.tmx"));
  EXPECT_THAT(Sh("pathfinder upload absent.osm.pbf"), FailsSaying("absent.osm.pbf"));
  Write("grid.csv", "0,0\n");
  Write("edges.csv", "from,to\n0,1\n");
  EXPECT_THAT(Sh("pathfinder upload grid.csv --profile foot"), FailsSaying("--profile"));
  EXPECT_THAT(Sh("pathfinder upload edges.csv --diagonals never"), FailsSaying("--diagonals"));
  EXPECT_THAT(Sh("pathfinder maps"), Exits(0, "no maps"));
}

TEST_F(MapsTest, RowsOfThreeNumbersAreAGridUnlessCalledEdges) {
  Write("rows.csv", "0,1,5\n1,2,7\n2,3,1\n3,0,2\n");
  const Ran as_grid = Sh("pathfinder upload rows.csv");
  EXPECT_THAT(as_grid, Exits(0, "3x4 cells"));
  EXPECT_THAT(as_grid.err, HasSubstr("--edge-list"));
  EXPECT_THAT(Sh("pathfinder upload rows.csv --edge-list --undirected"),
              Exits(0, "4 nodes, 8 edges"));
}

// A derived ID is a hash of everything in the map.
TEST_F(MapsTest, UploadRestoresADownloadExactly) {
  Write("grid.txt", ".#3\n...\n");
  Write("graph.csv", "from,to,cost,lon1,lat1,lon2,lat2\na,b,0.1,7.1234567,43.7,-0.3,1e-7\n");
  for (const std::string source : {"grid.txt --diagonals always --straight-cost 0.1 --terrain "
                                   "3=blocked,0=1.7 --agent-radius 0.3",
                                   "graph.csv"}) {
    const std::string id = Ask("pathfinder upload " + source)["map"]["mapId"];
    ASSERT_THAT(Sh("pathfinder download " + id + " saved.json"), Succeeds());
    EXPECT_EQ(Ask("pathfinder upload saved.json")["map"]["mapId"], id);
    EXPECT_THAT(Sh("pathfinder download " + id + " saved.map"), FailsSaying(".json"));
  }
}

TEST_F(MapsTest, HandlesMapsPastGrpcsDefaultLimit) {
  Write("big.pgm", "P5 2049 2048 255\n" + std::string(2049 * 2048, '\xff'));
  ASSERT_THAT(Sh("pathfinder upload big.pgm --id big"), Succeeds());
  EXPECT_THAT(Sh("pathfinder find big 0,0 2048,0"), Exits(0, "cost 2048"));
}

TEST_F(MapsTest, EditsAForkAndLeavesItsSource) {
  Upload("level", ".../.#.", "--diagonals never");
  EXPECT_THAT(Sh("pathfinder fork level match --ttl 1h"), Exits(0, "expires"));
  EXPECT_THAT(Sh("pathfinder fork level match"), FailsSaying("match"));
  EXPECT_THAT(Sh("pathfinder edit match 1,0=wall --keep-connected 0,0:2,0"),
              FailsSaying("keep_connected"));
  EXPECT_THAT(Sh("pathfinder edit match 0,0,3,2=2 1,0=wall --keep-connected 0,0:2,0"),
              Exits(0, "edited match"));
  EXPECT_EQ(Cost("pathfinder find match 0,0 2,0"), 8);
  EXPECT_EQ(Cost("pathfinder find level 0,0 2,0"), 2);
  Write("patch.txt", "5.\n");
  EXPECT_THAT(Sh("pathfinder edit match 1,0=@patch.txt"), Succeeds());
  EXPECT_EQ(Cost("pathfinder find match 0,0 2,0"), 6);
  EXPECT_THAT(Sh("pathfinder edit match 1,0"), FailsSaying("X,Y=TERRAIN"));
}

TEST_F(MapsTest, AnEditWithARequestIdAppliesOnce) {
  Upload("m", "..");
  const Json first = Ask("pathfinder edit m 1,0=5 --request-id door")["map"]["version"];
  EXPECT_THAT(Sh("pathfinder edit m 1,0=7 --expected-version " + first.get<std::string>()),
              Succeeds());
  EXPECT_THAT(Sh("pathfinder edit m 1,0=9 --expected-version " + first.get<std::string>()),
              FailsSaying("version"));
  EXPECT_EQ(Ask("pathfinder edit m 1,0=5 --request-id door")["map"]["version"], first);
  EXPECT_EQ(Cost("pathfinder find m 0,0 1,0"), 7);
}

TEST_F(MapsTest, OtherWritesWithARequestIdApplyOnce) {
  Upload("m", "..", "--request-id up");
  ASSERT_THAT(Sh("pathfinder edit m 1,0=7"), Succeeds());
  Upload("m", "..", "--request-id up");
  EXPECT_EQ(Cost("pathfinder find m 0,0 1,0"), 7);
  for (int repeat = 0; repeat < 2; ++repeat) {
    EXPECT_THAT(Sh("pathfinder fork m copy --request-id f"), Exits(0, "forked copy"));
    EXPECT_THAT(Sh("pathfinder delete m --request-id d"), Exits(0, "deleted m"));
  }
}

TEST_F(MapsTest, ListsByPrefixAndShowsAForksSource) {
  Upload("level", "..");
  ASSERT_THAT(Sh("pathfinder fork level match_1 && pathfinder fork level match-2"), Succeeds());
  const Json maps = Ask("pathfinder maps --prefix match_")["maps"];
  ASSERT_EQ(maps.size(), 1);
  EXPECT_EQ(maps[0]["sourceMapId"], "level");
  EXPECT_THAT(Sh("pathfinder maps --prefix match"), Exits(0, "level"));
  EXPECT_THAT(Sh("pathfinder maps --prefix %"), Exits(0, "no maps"));
  EXPECT_THAT(Sh("pathfinder show match-2"), Exits(0, "forked from level"));
}

}  // namespace

}  // namespace pathfinder::test
