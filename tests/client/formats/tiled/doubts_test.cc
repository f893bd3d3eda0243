#include "tests/client/formats/tiled/tiled_test.h"

namespace pathfinder::formats {
namespace {

using ::testing::ContainsRegex;
using TiledDoubtsTest = TiledTest;

TEST_F(TiledDoubtsTest, ANameThatDeniesCollisionMarksNoWall) {
  for (const char* name :
       {"Flowers (no collision)", "decor_NoCollision", "nocollide", "Non-colliding",
        "Collision: off", "Trees w/o collision", "Collisionless", "not collidable",
        "Collision_off_2", "Collision: none (decor)"}) {
    EXPECT_EQ(Drawn(ReadLayers(TileLayer(name, "0,6,0"))), "...") << name;
  }
  for (const char* name : {"Volcano collision", "casinocollision", "Room no. 2 collision",
                           "Collision (no water)", "North colliders"}) {
    EXPECT_EQ(Drawn(ReadLayers(TileLayer(name, "0,6,0"))), ".#.") << name;
  }
  for (const char* name :
       {"NonWalkable_Collision", "No-go collision", "Collision_DropOff", "Collision (not used)"}) {
    const auto file = ReadLayers(TileLayer(name, "0,6,0"));
    ASSERT_EQ(Drawn(file), ".#.") << name;
    EXPECT_THAT(file->warnings, ElementsAre(HasSubstr("its name may deny that")));
  }
  EXPECT_EQ(Drawn(ReadLayers("<group name='Collision'>" + TileLayer("No collision", "0,6,0") +
                             TileLayer("No-go walls", "6,0,0") + "</group>")),
            "#..");
}

TEST_F(TiledDoubtsTest, ALayerNamedLikeWallsThatLeavesCellsOpenGetsAWarning) {
  const std::string ground = TileLayer("Ground", "6,6,2");
  EXPECT_THAT(ReadLayers(ground + TileLayer("Obstacles", "0,6,6")).value().warnings,
              ElementsAre(ContainsRegex("'Obstacles' leaves 1 cell open.*--wall-layer")));
  EXPECT_THAT(ReadLayers(ground + TileLayer("Obstacles", "0,0,6")).value().warnings, IsEmpty());
  EXPECT_THAT(ReadLayers(ground + TileLayer("Wallpaper", "0,6,0")).value().warnings, IsEmpty());
}

TEST_F(TiledDoubtsTest, AMapWithNoWallOrNothingOpenListsWhatItHas) {
  EXPECT_THAT(ReadLayers(TileLayer("Ground", "6,6,6")).value().warnings,
              ElementsAre(ContainsRegex("nothing marks a wall.*'Ground'.*'mud', 'solid'")));
  EXPECT_THAT(ReadLayers(TileLayer("Ground", "2,2,2")).value().warnings,
              ElementsAre(ContainsRegex("every cell is a wall.*'Ground'.*'collides'")));
}

TEST_F(TiledDoubtsTest, ABridgeIsAWallUntilAFlagOpensIt) {
  const std::string layers =
      TileLayer("Water", "2,2,2") + TileLayer("Bridge", "0,1,1") + TileLayer("Crate", "0,0,2");
  const auto file = ReadLayers(layers);
  ASSERT_EQ(Drawn(file), "###");
  EXPECT_THAT(file->warnings, Contains(ContainsRegex("over a wall in 1 cell.*--bridges")));
  options_.bridges = Reading::kAsOpen;
  EXPECT_EQ(Drawn(ReadLayers(layers)), "#.#");
  EXPECT_THAT(ReadLayers(layers)->warnings, IsEmpty());
}

TEST_F(TiledDoubtsTest, ACellWithNoTileIsOpenUntilAFlagClosesIt) {
  const auto file = ReadLayers(TileLayer("Ground", "6,2,0"));
  ASSERT_EQ(Drawn(file), ".#.");
  EXPECT_THAT(file->warnings, ElementsAre(ContainsRegex("1 cell has no tile.*--empty-cells")));
  EXPECT_THAT(ReadLayers(TileLayer("Only walls", "0,2,0")).value().warnings, IsEmpty());
  options_.empty_cells = Reading::kAsWall;
  EXPECT_EQ(Drawn(ReadLayers(TileLayer("Ground", "6,2,0"))), ".##");
  EXPECT_EQ(Drawn(ReadLayers("<tileset firstgid='20' tilewidth='20' tileheight='10'/>" +
                             TileLayer("Ground", "20,0,0"))),
            "..#");
}

}  // namespace
}  // namespace pathfinder::formats
