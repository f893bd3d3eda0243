// Where tiles and tile objects are drawn.

#include "tests/client/formats/tiled/tiled_test.h"

namespace pathfinder::formats {
namespace {

class TiledOffsetsTest : public TiledTest {
 protected:
  // Its one tile, 20, has `inside`.
  static std::string TilesetWith(const std::string& attributes, const std::string& extra,
                                 const std::string& inside) {
    return absl::Substitute("<tileset firstgid='20' $0>$1<tile id='0'>$2</tile></tileset>",
                            attributes, extra, inside);
  }

  absl::StatusOr<GridFile> ReadObject(const std::string& tileset, const std::string& place) {
    width_ = height_ = 4;
    return ReadLayers(tileset + "<objectgroup name='Things'><object gid='20' " + place +
                      "/></objectgroup>");
  }

  static constexpr char kBox[] = "<objectgroup><object width='10' height='10'/></objectgroup>";
  static constexpr char kCollides[] =
      "<properties><property name='collides' value='true'/></properties>";
};

TEST_F(TiledOffsetsTest, AnOffsetMovesATileToTheNearestCell) {
  for (const char* wall : {kBox, kCollides}) {
    EXPECT_EQ(Drawn(ReadLayers(TilesetWith("", "<tileoffset x='10'/>", wall) +
                               TileLayer("A", "20,0,20"))),
              ".#.");
    EXPECT_EQ(
        Drawn(ReadLayers(TilesetWith("", "<tileoffset x='2'/>", wall) + TileLayer("A", "20,0,0"))),
        "#..");
  }
}

TEST_F(TiledOffsetsTest, AnOffsetGrowsWithItsObject) {
  EXPECT_EQ(Drawn(ReadObject(TilesetWith("", "<tileoffset x='10'/>", kBox),
                             "y='20' width='20' height='20'")),
            "..##/..##/..../....");
}

TEST_F(TiledOffsetsTest, AnIsometricObjectBlocksTheCellsUnderItsShapes) {
  grid_ = "orientation='isometric' tilewidth='20' tileheight='10'";
  const std::string large = "tilewidth='40' tileheight='20'";
  EXPECT_EQ(Drawn(ReadObject(TilesetWith(large, "",
                                         "<objectgroup><object><polygon points='20,0 40,10 20,20 "
                                         "0,10'/></object></objectgroup>"),
                             "x='30' y='30'")),
            "..../.##./.##./....");
  // On a tileset's isometric grid, a square is drawn as a diamond.
  EXPECT_EQ(
      Drawn(ReadObject(TilesetWith("tilewidth='20' tileheight='30'",
                                   "<grid orientation='isometric' width='20' height='10'/>", kBox),
                       "x='30' y='20'")),
      "..../..#./..../....");
}

TEST_F(TiledOffsetsTest, AnIsometricObjectKeepsItsAlignment) {
  grid_ = "orientation='isometric' tilewidth='20' tileheight='10'";
  EXPECT_EQ(Drawn(ReadObject(TilesetWith("", "", kCollides), "x='20' y='20'")),
            "..../.#../..../....");
  EXPECT_EQ(Drawn(ReadObject(TilesetWith("objectalignment='top'", "", kCollides), "x='20' y='20'")),
            "..../..../..#./....");
}

}  // namespace
}  // namespace pathfinder::formats
