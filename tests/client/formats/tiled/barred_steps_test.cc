#include "tests/client/formats/world_test.h"

namespace pathfinder::formats {
namespace {

using BarredStepsTest = WorldTest;

bool Bars(const GridMap& map, int x, int y, int direction) {
  return !map.barred.empty() && (map.barred[map.Index(x, y)] & SideBit(direction)) != 0;
}

// Cells with what lies between them: an arrow where only that way is open, a bar where neither is,
// and at a corner the number of barred diagonals.
std::vector<std::string> DrawnSides(const absl::StatusOr<GridFile>& file) {
  if (!file.ok()) return {std::string(file.status().message())};
  const GridMap& map = file->map;
  std::vector<std::string> rows(2 * map.height - 1, std::string(2 * map.width - 1, ' '));
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      const auto bars = [&](int dx, int dy, int direction) {
        return Bars(map, x + dx, y + dy, direction) ? 1 : 0;
      };
      const bool right = x + 1 < map.width;
      const bool below = y + 1 < map.height;
      rows[2 * y][2 * x] = map.At(x, y) == kWall ? '#' : '.';
      if (right) rows[2 * y][2 * x + 1] = " <>|"[bars(0, 0, 0) + 2 * bars(1, 0, 4)];
      if (below) rows[2 * y + 1][2 * x] = " ^v-"[bars(0, 0, 2) + 2 * bars(0, 1, 6)];
      if (right && below) {
        rows[2 * y + 1][2 * x + 1] =
            " 1234"[bars(0, 0, 1) + bars(1, 0, 3) + bars(1, 1, 5) + bars(0, 1, 7)];
      }
    }
  }
  return rows;
}

TEST_F(BarredStepsTest, GridEngineClosesOnlyTheWayIn) {
  options_.empty_cells = Reading::kAsOpen;
  tiles_ = {PropertyList("ge_collide_left=true;ge_collide_up=false")};
  const auto file = ReadMap(".../.2./...");
  EXPECT_THAT(DrawnSides(file), ElementsAre(". . .",  //
                                            " 2   ",  //
                                            ".<. .",  //
                                            " 2   ",  //
                                            ". . ."));
  EXPECT_TRUE(Bars(file->map, 0, 0, 1));
  EXPECT_TRUE(Bars(file->map, 0, 1, 7));
  EXPECT_THAT(file->warnings, IsEmpty());
}

TEST_F(BarredStepsTest, GridEngineNamesCornersAndAddsLayersUp) {
  tiles_ = {PropertyList("ge_collide_up-left=true"), PropertyList("ge_collide_left=true"),
            PropertyList("ge_collide_right=true")};
  EXPECT_EQ(ReadMap("../.2")->map.barred, std::string("\2\0\0\0", 4));
  EXPECT_THAT(DrawnSides(ReadMap(".3.", DrawnLayer(".4."))), ElementsAre(".<.>."));
}

TEST_F(BarredStepsTest, TuxemonListsTheSidesThatAreOpen) {
  tiles_ = {PropertyList("enter_from=Left, down;exit_from=down,right")};
  EXPECT_THAT(DrawnSides(ReadMap("#.#/.2./#.#")), ElementsAre("# . #",  //
                                                              " 2-2 ",  //
                                                              ".>.>.",  //
                                                              " 1 1 ",  //
                                                              "# . #"));
}

TEST_F(BarredStepsTest, TuxemonFillsInWhatIsLeftUnsaid) {
  const auto read = [&](const std::string& properties) {
    tiles_ = {PropertyList(properties)};
    return DrawnSides(ReadMap(".2."))[0];
  };
  EXPECT_EQ(read("enter_from=left"), ". .>.");
  EXPECT_EQ(read("exit_from=left"), ".<.<.");
  EXPECT_EQ(read("enter_from=left,right;exit_from=left,right;endure=right"), ".>. .");
  EXPECT_EQ(read("enter_from=left,right;exit_from=left,right;endure=left,right"), ". . .");
  EXPECT_EQ(read("enter_from="), ". # .");
}

TEST_F(BarredStepsTest, TuxemonsTopLayerHolds) {
  tiles_ = {PropertyList("enter_from="), PropertyList("enter_from=left"), PropertyList("key=slide"),
            ""};
  EXPECT_THAT(DrawnSides(ReadMap(".2.2.2", DrawnLayer(".3.4.5"))), ElementsAre(". .>. . . #"));
}

TEST_F(BarredStepsTest, ALedgeOnACollisionLayerIsNoWall) {
  const std::string ledge = "<object x='10' width='10' height='10'>" +
                            PropertyList("enter_from=left;exit_from=right") + "</object>";
  EXPECT_THAT(DrawnSides(ReadMap("...", ObjectLayer("Collisions", ledge))), ElementsAre(".>.>."));
}

TEST_F(BarredStepsTest, AWallPropertyWinsOverSides) {
  tiles_ = {PropertyList("ge_collide_left=true")};
  options_.wall_properties = {"ge_collide_left"};
  EXPECT_THAT(DrawnSides(ReadMap(".2.")), ElementsAre(". # ."));
}

TEST_F(BarredStepsTest, AnUnknownSideIsIgnoredWithAWarning) {
  options_.empty_cells = Reading::kAsOpen;
  tiles_ = {PropertyList("enter_from=north")};
  const auto file = ReadMap(".2#");
  EXPECT_THAT(DrawnSides(file), ElementsAre(". . #"));
  EXPECT_THAT(file->warnings, ElementsAre(HasSubstr("ignored values of 'enter_from'")));
  EXPECT_THAT(file->map.barred, IsEmpty());
}

TEST_F(BarredStepsTest, ALineAlongEdgesIsAThinWallThatNoDiagonalCrosses) {
  const auto file = ReadMap(
      "..../..../....",
      ObjectLayer("Collision", "<object x='10'><polyline points='0,0 0,20 12,20'/></object>"));
  EXPECT_THAT(DrawnSides(file), ElementsAre(".|. . .",  //
                                            " 4     ",  //
                                            ".|. . .",  //
                                            " 4-4   ",  //
                                            ". . . ."));
  EXPECT_THAT(file->warnings, IsEmpty());
  EXPECT_THAT(Summarize(*file), HasSubstr("barred    18 steps out of 8 cells"));
}

TEST_F(BarredStepsTest, SoIsABoxWithNoWidth) {
  EXPECT_THAT(DrawnSides(ReadMap("...", ObjectLayer("Collision", "<object x='20' height='10'/>"))),
              ElementsAre(". .|."));
}

TEST_F(BarredStepsTest, SoIsATilesOwnLineWhichFlipsWithIt) {
  tiles_ = {"<objectgroup><object><polyline points='0,0 0,10'/></object></objectgroup>",
            "<objectgroup><object><polyline points='0,0 10,10'/></object></objectgroup>"};
  EXPECT_THAT(DrawnSides(ReadMap(".2.3")), ElementsAre(".|. . #"));
  EXPECT_THAT(DrawnSides(ReadMap("...",
                                 "<layer width='3' height='1'><data encoding='csv'>"
                                 "0,2147483650,0</data></layer>")),
              ElementsAre(". .|."));
}

TEST_F(BarredStepsTest, RegionsEndAtThinWallsButNotAtLedges) {
  EXPECT_THAT(
      Summarize(*ReadMap("../..", ObjectLayer("Collision", "<object x='10' height='20'/>"))),
      HasSubstr("regions   2;"));
  tiles_ = {PropertyList("ge_collide_left=true")};
  EXPECT_THAT(Summarize(*ReadMap(".2")), HasSubstr("regions   1\n"));
}

}  // namespace

}  // namespace pathfinder::formats
