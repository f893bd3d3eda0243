#include "tests/client/formats/world_test.h"

namespace pathfinder::formats {
namespace {

using WarpsTest = WorldTest;

// `box` is the object's attributes.
std::string WarpTo(const std::string& map, int x, int y, const std::string& box = "x='5' y='5'") {
  return ObjectLayer(
      "Objects", absl::Substitute(
                     "<object id='9' $0>$1</object>", box,
                     PropertyList(absl::Substitute("DEST_MAP=$0;dest_x=$1;dest_y=$2", map, x, y))));
}

TEST_F(WarpsTest, EachOpenCellOfAWideWarpLeadsToItsTarget) {
  WriteMap("town.tmx", "..../.#..", WarpTo("cave", 1, 0, "x='1' y='9' width='30' height='13'"));
  WriteMap("cave.tmx", "#..", WarpTo("town", 3, 0, "x='21' y='1' width='2' height='2'"));
  const auto file = ReadAll({"town.tmx", "cave.tmx"});
  ASSERT_THAT(LinksOf(file), ElementsAre("0:0,1 > 1:1,0", "0:2,1 > 1:1,0", "1:2,0 > 0:3,0"));
  EXPECT_EQ(file->map.links[2], (Link{3, {2, 0, 1}, {3, 0, 0}, 1}));
  EXPECT_THAT(file->warnings, IsEmpty());
  EXPECT_THAT(file->notes, Contains("3 links from 2 warps, with targets in tiles"));
  EXPECT_THAT(Summarize(*file), HasSubstr("regions   1\n"));
}

TEST_F(WarpsTest, AMapIsNamedInManyWays) {
  WriteMap("caves/cave.tmx", "#.");
  for (const char* name :
       {"cave", " CAVE ", "cave.tmx", "cave.json", "caves/cave.tmx", "maps\\cave"}) {
    WriteMap("town.tmx", ".#", WarpTo(name, 1, 0));
    EXPECT_THAT(LinksOf(ReadAll({"town.tmx", "caves"})), ElementsAre("0:0,0 > 1:1,0")) << name;
  }
  EXPECT_THAT(LinksOf(ReadMap(".#.", WarpTo("", 2, 0))), ElementsAre("0:0,0 > 0:2,0"));
}

TEST_F(WarpsTest, ASharedNameNeedsAPath) {
  WriteMap("east/cave.tmx", "#.");
  WriteMap("west/cave.tmx", "#.");
  WriteMap("town.tmx", ".#", WarpTo("west/cave.tmx", 1, 0) + WarpTo("cave", 1, 0));
  const auto file = ReadAll({"town.tmx", "east", "west"});
  EXPECT_THAT(LinksOf(file), ElementsAre("0:0,0 > 2:1,0"));
  EXPECT_THAT(file->warnings,
              ElementsAre("left out 1 warp to a name that several maps have: 'cave'"));
}

TEST_F(WarpsTest, TargetsArePixelsWhenMostFitNoOtherWay) {
  const std::string warps =
      WarpTo("map", 25, 0) + WarpTo("map", 30, 9) + WarpTo("map", 3, 0, "x='25'");
  EXPECT_THAT(LinksOf(ReadMap(".#..", warps)),
              ElementsAre("0:0,0 > 0:2,0", "0:0,0 > 0:3,0", "0:2,0 > 0:0,0"));
  options_.warp_units = WarpUnits::kTiles;
  EXPECT_THAT(LinksOf(ReadMap(".#..", warps)), ElementsAre("0:2,0 > 0:3,0"));
}

TEST_F(WarpsTest, TargetsAreTheEditorsOnAnInfiniteMap) {
  WriteMap("cave.tmx", ".#.", "", "x='-2' y='0'");
  WriteMap("town.tmx", ".#", WarpTo("cave", -2, 0));
  EXPECT_THAT(LinksOf(ReadAll({"town.tmx", "cave.tmx"})), ElementsAre("0:2,0 > 1:0,0"));
  WriteMap("town.tmx", ".#", WarpTo("cave", -15, 5));
  EXPECT_THAT(LinksOf(ReadAll({"town.tmx", "cave.tmx"})), ElementsAre("0:2,0 > 1:0,0"));
}

TEST_F(WarpsTest, EachFaultGetsOneWarning) {
  const auto file = ReadMap(
      ".#.",
      WarpTo("moon", 0, 0) + WarpTo("moon", 1, 1) + WarpTo("mars", 0, 0) + WarpTo("map", 1, 0) +
          WarpTo("map", 2, 0, "x='15' y='5'") + WarpTo("map", 90, 0) +
          WarpTo("map", 2, 0, "x='-50'") +
          ObjectLayer("More", "<object id='4'>" + PropertyList("dest_map=map") + "</object>"));
  EXPECT_THAT(LinksOf(file), ElementsAre("0:0,0 > 0:1,0", "0:1,0 > 0:2,0"));
  EXPECT_THAT(
      file->warnings,
      ElementsAre(
          "left out 1 warp without numbers in 'dest_x' and 'dest_y': object 4",
          "left out 3 warps to maps that are not in this upload: 'moon', 'mars'",
          "left out 2 warps with an end off its map, reading targets as tiles: map.tmx object 9",
          "no path can take 2 warps with an end on a wall: map.tmx object 9"));
}

TEST_F(WarpsTest, OptionsNameThePropertiesAndTheCost) {
  const std::string doors =
      ObjectLayer("Doors", "<object>" + PropertyList("to=map;toX=2;toY=0") + "</object>");
  EXPECT_THAT(LinksOf(ReadMap(".#.", doors)), IsEmpty());
  options_.warp_properties = {"To", "tox", "toy"};
  link_options_.straight_cost = 10;
  EXPECT_THAT(ReadMap(".#.", doors)->map.links, ElementsAre(Link{1, {0, 0}, {2, 0}, 10}));
  link_options_.cost = 0;
  EXPECT_THAT(ReadMap(".#.", doors)->map.links, ElementsAre(Link{1, {0, 0}, {2, 0}, 0}));
  EXPECT_THAT(ReadMap(".#.")->warnings, ElementsAre("no warp has the property 'To'"));
  link_options_.cost = -1;
  EXPECT_THAT(ReadMap(".#."), IsRefused("--link-cost: -1 is neither"));
}

TEST_F(WarpsTest, TheyCanBeLeftOut) {
  options_.no_warps = true;
  EXPECT_THAT(LinksOf(ReadMap(".#.", WarpTo("map", 2, 0))), IsEmpty());
}

TEST_F(WarpsTest, AVastWarpIsRefused) {
  Write("a.tmx", absl::StrCat("<map width='400' height='400' ", kSquareTiles, ">",
                              WarpTo("a", 0, 0, "width='4000' height='4000'"), "</map>"));
  EXPECT_THAT(ReadAll({"a.tmx"}), IsRefused("a.tmx: warps: more than 100000 links"));
}

}  // namespace

}  // namespace pathfinder::formats
