#include <cmath>

#include "tests/client/cli/shell_test.h"

namespace pathfinder::test {
namespace {

class UploadWorldsTest : public ShellTest {
 protected:
  UploadWorldsTest() {
    Write("ground.txt", ".#.\n.#.\n");
    Write("attic.txt", "...\n");
    Write("stairs.csv",
          "Stairs\r\n"
          "From level;From X;From Y;To level;To X;To Y;Cost;Two-way\r\n"
          "ground;0;1;attic;0;0;2,5;yes\r\n"
          "attic;2;0;ground;2;1;;\r\n");
  }

  // A Tiled map with no tiles.
  void WriteTiled(const std::string& name, const std::string& attributes,
                  const std::string& objects) {
    Write(name, absl::StrCat("<map ", attributes, "><objectgroup name='Collision'>", objects,
                             "</objectgroup></map>"));
  }

  static constexpr char kRoom[] =
      "orientation='orthogonal' width='2' height='2' tilewidth='10' tileheight='10'";
};

TEST_F(UploadWorldsTest, APathClimbsStairsFromATableAndComesDownOneWay) {
  const Ran ran = Sh("pathfinder upload ground.txt attic.txt --links stairs.csv --id house");
  EXPECT_THAT(ran, Exits(0, "levels    0 ground.txt: 3 x 2\n            1 attic.txt: 3 x 1\n"));
  EXPECT_EQ(ran.err, "");
  EXPECT_EQ(Cost("pathfinder find house 0,1 2,1"), 5.5);
  EXPECT_EQ(Sh("pathfinder find house 2,1 0,1").code, 1);
}

TEST_F(UploadWorldsTest, JsonSaysWhichLevelEachFileBecame) {
  const Json answer = Ask("pathfinder upload ground.txt attic.txt");
  EXPECT_EQ(answer["map"]["levels"], 2);
  EXPECT_EQ(answer["levels"][1], Json::parse(R"(
      {"level": 1, "file": "attic.txt", "name": "attic", "width": 3, "height": 1})"));
  EXPECT_FALSE(Ask("pathfinder upload ground.txt").contains("levels"));
}

TEST_F(UploadWorldsTest, APathGoesRoundAThinWallThroughTheNextMap) {
  WriteTiled("north.tmx", kRoom, "<object x='10'><polyline points='0,0 0,20'/></object>");
  WriteTiled("south.tmx", kRoom, "");
  Write("a.world", R"({"maps": [{"fileName": "north.tmx"}, {"fileName": "south.tmx", "y": 20}]})");
  ASSERT_THAT(Sh("pathfinder upload a.world --id a --straight-cost 10"), Succeeds());
  EXPECT_EQ(Cost("pathfinder find a 0,0 1,0"), 50);
  ASSERT_THAT(Sh("pathfinder upload a.world --id a --no-join --diagonals always"), Succeeds());
  EXPECT_EQ(Sh("pathfinder find a 0,0 1,0").code, 1);
}

TEST_F(UploadWorldsTest, WarpsFollowTheirOptions) {
  Write("room.tmx", absl::StrCat("<map ", kRoom, R"(><objectgroup><object x="5" y="5"><properties>
      <property name="to" value="room"/><property name="x" value="15"/><property name="y" value="15"/>
      </properties></object></objectgroup></map>)"));
  const std::string upload = "pathfinder upload room.tmx --id a --warp-properties to,x,y";
  ASSERT_THAT(Sh(upload + " --link-cost 0.25"), Succeeds());
  EXPECT_EQ(Cost("pathfinder find a 0,0 1,1"), 0.25);
  EXPECT_THAT(Sh(upload + " --warp-units tiles").err, HasSubstr("1 warp with an end off its map"));
}

TEST_F(UploadWorldsTest, PointsOnHexagonsAreTheEditorsPixels) {
  const struct {
    const char* stagger;
    double x;  // The centre of the hexagon under pixel 29,16.
    double y;
  } cases[] = {{"staggeraxis='y' staggerindex='odd'", 28, 15},
               {"staggeraxis='y' staggerindex='even'", 35, 15},
               {"staggeraxis='x' staggerindex='odd'", 27, 18},
               {"staggeraxis='x' staggerindex='even'", 27, 12}};
  for (const auto& [stagger, x, y] : cases) {
    SCOPED_TRACE(stagger);
    WriteTiled("a.tmx",
               absl::StrCat("orientation='hexagonal' width='4' height='4' tilewidth='14' "
                            "tileheight='12' hexsidelength='6' ",
                            stagger),
               "");
    ASSERT_THAT(Sh("pathfinder upload a.tmx --id a"), Succeeds());
    const Json path = Ask("pathfinder find a 8,8 29,16 --world")["path"];
    EXPECT_NEAR(path["worldX"].back(), x, 1e-6);
    EXPECT_NEAR(path["worldY"].back(), y, 1e-6);
  }
}

TEST_F(UploadWorldsTest, ADrawingBecomesHexagons) {
  Upload("a", "#./.#", "--layout hex-odd-rows");
  EXPECT_EQ(Cost("pathfinder find a 1,0 0,1"), 1);
  Upload("a", "#./.#", "--layout hex-even-rows");
  EXPECT_EQ(Sh("pathfinder find a 1,0 0,1").code, 1);
}

TEST_F(UploadWorldsTest, ADownloadedWorldIsRestoredExactly) {
  WriteTiled("hex.tmx",
             "orientation='hexagonal' width='3' height='3' tilewidth='14' tileheight='12' "
             "hexsidelength='6'",
             "<object x='14'><polyline points='0,0 0,12'/></object>");
  for (const std::string source :
       {"ground.txt attic.txt --links stairs.csv --layout hex-even-columns", "hex.tmx hex.tmx"}) {
    const std::string id = Ask("pathfinder upload " + source)["map"]["mapId"];
    ASSERT_THAT(Sh("pathfinder download " + id + " saved.json"), Succeeds());
    EXPECT_EQ(Ask("pathfinder upload saved.json")["map"]["mapId"], id);
  }
  EXPECT_THAT(Read("saved.json"), HasSubstr("\"barred\""));
}

TEST_F(UploadWorldsTest, MisplacedFlagsAreRefused) {
  Write("edges.csv", "from,to,cost\na,b,1\n");
  EXPECT_THAT(Sh("pathfinder upload edges.csv ground.txt"),
              FailsSaying("only grids can be levels"));
  EXPECT_THAT(Sh("pathfinder upload edges.csv --links stairs.csv"),
              FailsSaying("--links does not apply"));
  EXPECT_THAT(Sh("pathfinder upload ground.txt --no-warps"),
              FailsSaying("--no-warps does not apply"));
  EXPECT_THAT(Sh("pathfinder upload a.tmx --warp-properties to"), FailsSaying("MAP,X,Y"));
  EXPECT_THAT(Sh("pathfinder upload ground.txt --links stairs.csv"),
              FailsSaying("stairs.csv: line 3: to_level: no level is named 'attic'"));
}

}  // namespace

}  // namespace pathfinder::test
