#include "tests/client/formats/world_test.h"

namespace pathfinder::formats {
namespace {

class SeamsTest : public WorldTest {
 protected:
  // Two Tiled maps, the second at x,y in pixels.
  absl::StatusOr<GridFile> ReadPair(const std::string& first, const std::string& second, int x,
                                    int y, const std::string& more_on_second = "") {
    WriteMap("a.tmx", first);
    WriteMap("b.tmx", second, more_on_second);
    Write("a.world", absl::Substitute(R"({"maps": [{"fileName": "a.tmx", "x": 0, "y": 0},
                                          {"fileName": "b.tmx", "x": $0, "y": $1}]})",
                                      x, y));
    return ReadAll({"a.world"});
  }

  // An LDtk level of one row, with 8-pixel cells.
  static std::string LdtkRow(const std::string& values, const std::string& place) {
    return absl::Substitute(
        R"({$0, "layerInstances": [{"__identifier": "Walls", "__type": "IntGrid",
        "__cWid": $1, "__cHei": 1, "__gridSize": 8, "intGridCsv": [$2]}]})",
        place, std::ranges::count(values, ',') + 1, values);
  }

  absl::StatusOr<GridFile> ReadLdtk(const std::string& members) {
    Write("a.ldtk", R"({"defs": {}, )" + members + "}");
    return ReadAll({"a.ldtk"});
  }
};

TEST_F(SeamsTest, OpenCellsThatFaceEachOtherAreJoined) {
  const auto file = ReadPair("../../.#/..", "#./../../..", 20, 0);
  EXPECT_THAT(LinksOf(file), ElementsAre("0:1,1 <> 1:0,1", "0:1,3 <> 1:0,3"));
  EXPECT_THAT(Summarize(*file), HasSubstr("links     2; 2 two-way\n  regions   1\n"));
  EXPECT_THAT(LinksOf(ReadPair("..#", "#./..", -10, -20)), ElementsAre("0:0,0 <> 1:1,1"));
}

TEST_F(SeamsTest, MapsOutOfLineAreJoinedCellToCell) {
  EXPECT_THAT(LinksOf(ReadPair("./././#", "./././#", 10, 5)),
              ElementsAre("0:0,0 <> 1:0,0", "0:0,1 <> 1:0,1", "0:0,2 <> 1:0,2"));
}

TEST_F(SeamsTest, AGapACornerOrAnOverlapJoinsNothing) {
  EXPECT_THAT(LinksOf(ReadPair("#.", ".#", 30, 0)), IsEmpty());
  EXPECT_THAT(LinksOf(ReadPair("#.", ".#", 20, 10)), IsEmpty());
  const auto file = ReadPair("#..", "..#", 20, 0);
  EXPECT_THAT(LinksOf(file), IsEmpty());
  EXPECT_THAT(file->warnings,
              ElementsAre("did not join 1 pair of levels that overlap: a.tmx with b.tmx"));
  options_.no_join = true;
  EXPECT_THAT(LinksOf(ReadPair("#.", ".#", 20, 0)), IsEmpty());
}

TEST_F(SeamsTest, CrossingCostsWhatTheStepWould) {
  tiles_ = {PropertyList("cost=7")};
  link_options_.straight_cost = 10;
  link_options_.cost = 99;
  EXPECT_THAT(
      ReadPair("#.", "2#", 20, 0)->map.links,
      ElementsAre(Link{1, {1, 0, 0}, {0, 0, 1}, 10, 7}, Link{2, {0, 0, 1}, {1, 0, 0}, 10, 0}));
}

TEST_F(SeamsTest, ClosedSidesHoldAtTheEdge) {
  tiles_ = {PropertyList("ge_collide_left=true")};
  EXPECT_THAT(LinksOf(ReadPair("./.", "2/.", 10, 0,
                               ObjectLayer("Collision", "<object y='10' height='10'/>"))),
              ElementsAre("1:0,0 > 0:0,0"));
}

TEST_F(SeamsTest, PatternsPlaceMapsByTheirNames) {
  for (const char* name : {"x-1y0.tmx", "x00y0.tmx"}) WriteMap(name, ".#.");
  Write("a.world", R"({"patterns": [{"regexp": "x(-?\\d+)y(\\d+)\\.tmx", "multiplierX": 30}]})");
  EXPECT_THAT(LinksOf(ReadAll({"a.world"})), ElementsAre("0:2,0 <> 1:0,0"));
}

TEST_F(SeamsTest, HexagonsInterlock) {
  grid_ = "orientation='hexagonal' tilewidth='14' tileheight='12' hexsidelength='6'";
  EXPECT_THAT(
      LinksOf(ReadPair("#./#.", ".#/.#", 28, 0)),
      ::testing::UnorderedElementsAre("0:1,0 <> 1:0,0", "0:1,1 <> 1:0,1", "0:1,1 <> 1:0,0"));
  EXPECT_THAT(LinksOf(ReadPair("##/.#", "../##", 0, 18)),
              ::testing::UnorderedElementsAre("0:0,1 <> 1:0,0", "0:0,1 <> 1:1,0"));
}

TEST_F(SeamsTest, IsometricMapsTouchAlongTheirSlantedSides) {
  grid_ = "orientation='isometric' tilewidth='20' tileheight='10'";
  EXPECT_THAT(LinksOf(ReadPair("#./..", ".#", 30, 10)), ElementsAre("0:1,0 <> 1:0,0"));
}

TEST_F(SeamsTest, LdtkLevelsTouchWithinOneWorldAndDepth) {
  const std::string west = LdtkRow("1,0", R"("worldX": -16, "worldY": 0)");
  const std::string east = LdtkRow("0,1", R"("worldX": 0, "worldY": 0)");
  const std::string above = LdtkRow("0,1", R"("worldX": 0, "worldY": 0, "worldDepth": 1)");
  const std::string levels = absl::Substitute(R"("levels": [$0, $1, $2])", west, above, east);
  EXPECT_THAT(LinksOf(ReadLdtk(levels)), ElementsAre("0:1,0 <> 2:0,0"));
  EXPECT_THAT(LinksOf(ReadLdtk(R"("worldLayout": "LinearHorizontal", )" + levels)), IsEmpty());
  EXPECT_THAT(LinksOf(ReadLdtk(absl::Substitute(R"("levels": [], "worlds": [
                  {"identifier": "A", "levels": [$0]}, {"identifier": "B", "levels": [$1]}])",
                                                west, east))),
              IsEmpty());
  Write("west.ldtkl", west);
  Write("east.ldtkl", east);
  EXPECT_THAT(LinksOf(ReadAll({"west.ldtkl", "east.ldtkl"})), ElementsAre("0:1,0 <> 1:0,0"));
}

}  // namespace

}  // namespace pathfinder::formats
