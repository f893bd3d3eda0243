#include <cmath>

#include "tests/client/cli/shell_test.h"

namespace pathfinder::test {
namespace {

// The sample's polygons are the north yard, the bridge's three, the south yard, the road, and the
// west and east gates.
class MeshesTest : public ShellTest {
 protected:
  void SetUp() override {
    ASSERT_THAT(Sh("cp \"$SOURCE\"/client/examples/maps/*.obj . && pathfinder upload bridge.obj "
                   "--id bridge"),
                Exits(0, "OBJ: 8 polygons, 1 island, 0 links\n"));
  }

  static constexpr char kAcross[] = "pathfinder find bridge 20,0,2 20,0,22";
};

TEST_F(MeshesTest, FindTellsTheBridgeFromTheRoadBelowIt) {
  const Ran ran = Sh(absl::StrCat(kAcross, " --png a.png"));
  EXPECT_THAT(ran, Exits(0, "found: cost 20, length 21.662"));
  EXPECT_THAT(ran.out,
              HasSubstr("20,0,2 20,0,4 20,3,9 20,3,15 20,0,20 20,0,22\npolygons: 0 1 2 3 4\n"));
  EXPECT_THAT(ran.out, ::testing::ContainsRegex("\\.S\\..*#\\.+\\*\\.+#.*\\.G\\."));
  EXPECT_EQ(ran.err, "");
  EXPECT_TRUE(IsPng("a.png"));
  EXPECT_NEAR(Cost("pathfinder find bridge 20,0,2 20,3,12"), 10, 1e-9);
  EXPECT_NEAR(Cost("pathfinder find bridge 20,0,2 20,0,12"), 2 * std::hypot(17, 2) + 6, 1e-9);
}

TEST_F(MeshesTest, MistakesAreNamed) {
  EXPECT_THAT(Sh("pathfinder find bridge 20,2 20,22"), FailsSaying("write X,Y,Z"));
  EXPECT_THAT(Sh("pathfinder find bridge 20,0,2 10,0,50").err,
              HasSubstr("10,0,50 is 26 from the nearest spot of the mesh, 10,0,24"));
  EXPECT_THAT(Sh(absl::StrCat(kAcross, " --geojson a.json")), FailsSaying("--geojson"));
  EXPECT_THAT(Sh("pathfinder upload plaza.obj"), FailsSaying("add --bake"));
  EXPECT_THAT(Sh("pathfinder upload bridge.obj --agent-radius 1"), FailsSaying("needs --bake"));
  EXPECT_THAT(Sh("pathfinder upload bridge.obj --agent-size 2"), FailsSaying("read as a mesh"));
  EXPECT_THAT(Sh("pathfinder upload bridge.obj --threshold 2"), FailsSaying("read as a mesh"));
  EXPECT_THAT(Sh("echo .. >a.txt; pathfinder upload a.txt --up z"), FailsSaying("read as a grid"));
  EXPECT_THAT(Sh("pathfinder upload a.txt --cell-size 32"), FailsSaying("read as a grid"));
  EXPECT_THAT(Sh("pathfinder upload bridge.obj --cell-size 1"), FailsSaying("needs --bake"));
  EXPECT_THAT(Sh("echo 1,1,2,2 >a.csv; pathfinder fleet bridge a.csv"),
              FailsSaying("not supported on this map, which is a mesh"));
  EXPECT_THAT(Sh("pathfinder upload a.txt --bake"), FailsSaying("is not a mesh"));
  EXPECT_THAT(Sh("pathfinder edit bridge obstacle:1=1,2,3"), FailsSaying("is not an obstacle"));
  EXPECT_THAT(Sh("pathfinder edit bridge polygon:a=1"), FailsSaying("is not a polygon"));
}

TEST_F(MeshesTest, DoorsObstaclesAndLinksAreEdited) {
  const double by_road = 2 * std::hypot(17, 2) + 12 + std::hypot(34, 4);
  for (const auto& [block, clear] :
       {std::pair("polygon:2=wall", "polygon:2=open"),
        std::pair("obstacle:7=17,2,11:23,4,13", "obstacle:7=none"),
        std::pair("obstacle:7=17,2,11:23,2,11:23,4,12:17,4,13", "obstacle:7=none")}) {
    ASSERT_THAT(Sh(absl::StrCat("pathfinder edit bridge ", block)), Exits(0, "8 polygons"));
    EXPECT_NEAR(Cost(kAcross), by_road, 1e-6) << block;
    ASSERT_THAT(Sh(absl::StrCat("pathfinder edit bridge ", clear)), Succeeds());
    EXPECT_NEAR(Cost(kAcross), 20, 1e-9) << clear;
  }
  EXPECT_THAT(
      Sh("pathfinder edit bridge polygon:6=wall polygon:7=wall --keep-connected 1,0,1:9,0,12"),
      FailsSaying("keep_connected"));
  ASSERT_THAT(Sh("pathfinder edit bridge link:4=20,3,12:20,0,12:cost=2 obstacle:1=30,-1,0:31,1,1"),
              Succeeds());
  EXPECT_THAT(Sh("pathfinder find bridge 20,0,2 20,0,12"),
              Exits(0, "link 4: 20,3,12 to 20,0,12\n"));
  const Ran shown = Sh("pathfinder show bridge --list-links --list-obstacles");
  EXPECT_THAT(shown, Exits(0, "Mesh: 8 polygons, 1 island, 1 link\n"));
  EXPECT_THAT(shown.out,
              ::testing::ContainsRegex("4 +20,3,12 +20,0,12 +2 +0 +no\n.*\n1 +-1 +1 +30,"));
  EXPECT_THAT(Sh("pathfinder maps").out, ::testing::ContainsRegex("8 polygons .* mesh"));
}

TEST_F(MeshesTest, ADownloadIsUploadedExactly) {
  ASSERT_THAT(Sh("pathfinder upload bridge.obj --id bridge --terrain 9=2.5 --snap-height 0.75 &&"
                 "pathfinder edit bridge polygon:1=9 link:4=20,3,12:20,0,12:two-way "
                 "obstacle:1=30,-1,0:31.1,1,1 && pathfinder download bridge a.json"),
              Succeeds());
  EXPECT_THAT(Sh("pathfinder upload a.json --id copy"), Exits(0, "terrain 9: 1 polygon, cost 2.5"));
  ASSERT_THAT(Sh("pathfinder download copy b.json"), Succeeds());
  EXPECT_EQ(Read("a.json"), Read("b.json"));
  const Json mesh = Json::parse(Read("b.json"));
  EXPECT_EQ(mesh["snapHeight"], 0.75);
  EXPECT_EQ(mesh["obstacles"].size(), 1);
  EXPECT_NEAR(Cost("pathfinder find copy 20,0,2 20,3,10"), 2 + 5 * 2.5 + 1, 0.1);
  Write("cut.json", Read("a.json").substr(0, Read("a.json").size() - 9));
  EXPECT_THAT(Sh("pathfinder upload cut.json"), FailsSaying("not a Mesh in JSON"));
}

TEST_F(MeshesTest, TheOtherQuestions) {
  EXPECT_THAT(Sh("pathfinder check bridge 20,0,2 20,0,22"), Exits(0, "clear"));
  EXPECT_THAT(Sh("pathfinder check bridge 10,0,2 10,0,12 --png a.png"),
              Exits(1, "blocked at 10,0,4 in segment 0"));
  EXPECT_TRUE(IsPng("a.png"));
  EXPECT_THAT(Sh("pathfinder matrix bridge --from 20,0,2 --to 20,3,12 30,0,2").out,
              ::testing::ContainsRegex("20,0,2 +10 +10\n"));
  EXPECT_THAT(Sh("pathfinder random bridge 20,0,12 --max-cost 5 --count 2 --no-draw").out,
              ::testing::MatchesRegex("[0-9.]+,0,[0-9.]+ [0-9.]+,0,[0-9.]+\n"));
  Write("tick.json", R"({"queries": [
      {"findPath": {"start": {"point": {"x": 1, "z": 1}}, "goal": {"point": {"x": 8, "z": 1}}}},
      {"checkPath": {"waypoints": [{"point": {"x": 9, "z": 1}}, {"point": {"x": 9, "z": 12}}]}}]})");
  EXPECT_THAT(Sh("pathfinder batch tick.json --id bridge"),
              Exits(1, "0: found: cost 7, length 7, 2 points\n1: blocked at 9,0,4 in segment 0\n"));
  EXPECT_THAT(Sh("pathfinder bench bridge --calls 50"), Exits(0, "50 of 50 random"));
}

TEST_F(MeshesTest, ABakedMeshKeepsTheAgentsRadiusFromWalls) {
  const auto round_the_plinth = [&](const std::string& flags) {
    EXPECT_THAT(Sh("pathfinder upload plaza.obj --bake --id plaza " + flags),
                Exits(0, "baked from"));
    return Cost("pathfinder find plaza 3,0,10 17,0,10");
  };
  const double slim = round_the_plinth("--agent-radius 0.2");
  EXPECT_GT(slim, 18);
  EXPECT_LT(slim, 19);
  EXPECT_GT(round_the_plinth("--agent-radius 1 --cell-size 0.25"), slim + 1);
  EXPECT_NEAR(round_the_plinth("--agent-radius 0.2 --agent-climb 1.8"), 14, 1e-6);
}

TEST_F(MeshesTest, ZUpNeedsNoConverting) {
  Write("a.obj", "v 0 0 5\nv 9 0 5\nv 9 9 5\nv 0 9 5\nf 1 2 3 4\n");
  ASSERT_THAT(
      Sh("pathfinder upload a.obj --up z --id z && pathfinder edit z obstacle:1=4,-1,4:5,5,6"),
      Succeeds());
  EXPECT_THAT(Sh("pathfinder find z 1,1,5 8,1,5 --form turns"),
              Exits(0, "1,1,5 4,5,5 5,5,5 8,1,5\n"));
}

TEST_F(MeshesTest, ADetourFileKeepsItsAreasAndLinks) {
  EXPECT_THAT(
      Sh("pathfinder upload \"$SOURCE/tests/client/formats/meshes/samples/wide.mset\" --id d"),
      Exits(0, "Detour tile set: 3 polygons, 1 island, 1 link"));
  EXPECT_NEAR(Cost("pathfinder find d 5,0,2 15,0,2"), 10, 1e-9);
  EXPECT_NEAR(Cost("pathfinder find d 5,0,2 15,0,2 --terrain 2=3"), 20, 0.2);
}

TEST_F(MeshesTest, AWallIsATerrainThatTheMeshBlocks) {
  ASSERT_THAT(Sh("pathfinder upload bridge.obj --id bridge --terrain 1=1,255=blocked &&"
                 "pathfinder edit bridge polygon:1=1 polygon:2=wall"),
              Succeeds());
  EXPECT_THAT(Sh("pathfinder show bridge"),
              Exits(0, "terrain 1: 1 polygon, cost 1\n  terrain 255: 1 polygon, blocked"));
  ASSERT_THAT(Sh("pathfinder upload bridge.obj --id bridge --terrain 1=1"), Succeeds());
  EXPECT_THAT(Sh("pathfinder edit bridge polygon:2=wall"), FailsSaying("blocks no terrain"));
}

TEST_F(MeshesTest, TheMobGoesRoundTheCartAndCatchesThePlayer) {
  const Ran ran = Sh("chase $PATHFINDER_SERVER");
  EXPECT_THAT(ran, Exits(0, "caught at tick"));
  EXPECT_THAT(ran.out, ::testing::ContainsRegex("tick 10: player [0-9.,]+, mob [0-9.]+,0.0,4.0\n"));
  EXPECT_EQ(Ask("pathfinder maps")["maps"].size(), 1);
}

using PrepareTest = ShellTest;

TEST_F(PrepareTest, PreparedMovementsAreShownAndSurviveADownload) {
  constexpr char kShown[] =
      "prepared: --agent-size 2 --terrain 3=blocked\nprepared: --diagonals never\n";
  Upload("a", "..3/...",
         "--prepare '--terrain 3=blocked --agent-size 2' --prepare '--diagonals never'");
  EXPECT_THAT(Sh("pathfinder show a"), Exits(0, kShown));
  EXPECT_THAT(
      Sh("pathfinder download a a.json && pathfinder upload a.json --id b && pathfinder show b"),
      Exits(0, kShown));
  EXPECT_THAT(Sh("pathfinder upload a.json --id b --prepare '--agent-size 2' && pathfinder show b"),
              Exits(0, "prepared: --agent-size 2\nkind: grid"));
  EXPECT_THAT(Sh("pathfinder upload a.json --prepare agent-size=2"), FailsSaying("--prepare: "));
}

}  // namespace
}  // namespace pathfinder::test
