#include "tests/client/formats/tiled/tiled_test.h"

#include <zlib.h>

#include "absl/strings/escaping.h"

namespace pathfinder::formats {
namespace {

TEST_F(TiledTest, FlipFlagsDoNotHideATile) {
  for (const char* gids :
       {"1,2147483650,1", "1,268435458,1", "1,4026531842,1", "1,-2147483646,1"}) {
    EXPECT_EQ(Drawn(ReadLayers(TileLayer("Ground", gids))), ".#.") << gids;
  }
}

TEST_F(TiledTest, AnyTileOnACollisionLayerOrInSuchAGroupIsAWall) {
  EXPECT_EQ(Drawn(ReadLayers(TileLayer("COLLISIONS", "0,4,1"))), ".##");
  EXPECT_EQ(
      Drawn(ReadLayers(R"(<group name="Colliders">)" + TileLayer("Rocks", "0,4,0") + "</group>")),
      ".#.");
  EXPECT_EQ(Drawn(ReadLayers(TileLayer("No collision", "0,1,0"))), "...");
}

TEST_F(TiledTest, ATileWithAShapeBlocksItsOwnCellOnly) {
  EXPECT_EQ(Drawn(ReadLayers(TileLayer("Ground", "1,3,1"))), ".#.");
}

TEST_F(TiledTest, ALargeTileBlocksTheCellsUnderItsShapes) {
  height_ = 2;
  EXPECT_EQ(Drawn(ReadLayers(TileLayer("Trees", "0,0,0,10,0,0"))), ".#./...");
  EXPECT_EQ(Drawn(ReadLayers(TileLayer("Trees", "0,0,0,2147483658,0,0"))), "#../...");
}

TEST_F(TiledTest, TheTopCostHoldsAndAWallStays) {
  const auto file = ReadLayers(TileLayer("Below", "4,4,2") + TileLayer("Above", "1,5,4"));
  ASSERT_EQ(Drawn(file), "4[255]#");
  EXPECT_THAT(file->map.movement.terrain, ElementsAre(TerrainRule{255, 0.5}));
}

TEST_F(TiledTest, OptionsNameOtherLayersPropertiesAndTiles) {
  const std::string layers = TileLayer("Ground", "2,6,1") + TileLayer("Rocks", "0,0,1");
  options_.wall_layers = {"rocks"};
  EXPECT_EQ(Drawn(ReadLayers(layers)), "#.#");
  options_ = {};
  options_.wall_properties = {"Solid"};
  EXPECT_EQ(Drawn(ReadLayers(layers)), ".#.");
  options_ = {};
  options_.cost_property = "mud";
  EXPECT_EQ(Drawn(ReadLayers(layers)), "#7.");
  options_ = {};
  options_.wall_values = {6};
  EXPECT_EQ(Drawn(ReadLayers(layers)), "##.");
  EXPECT_EQ(Drawn(ReadLayers(TileLayer("Collision", "1,6,1"))), ".#.");
}

TEST_F(TiledTest, AMisspeltOptionIsNoticed) {
  options_.wall_properties = {"soild"};
  EXPECT_THAT(ReadLayers(TileLayer("Ground", "1,6,3"))->warnings,
              ElementsAre(HasSubstr("'soild'")));
  options_.wall_layers = {"Rokcs"};
  EXPECT_THAT(ReadLayers(TileLayer("Rocks", "0,0,0")),
              IsRefused("no layer 'Rokcs'; the layers are 'Rocks'"));
}

TEST_F(TiledTest, SaysWhenNothingMarksAWall) {
  EXPECT_THAT(ReadLayers(TileLayer("Ground", "1,1,1") + TileLayer("Roof", "0,0,0"))->warnings,
              ElementsAre(::testing::AllOf(HasSubstr("nothing marks a wall"),
                                           HasSubstr("'Ground', 'Roof'"))));
}

TEST_F(TiledTest, ShapesBlockTheCellsThatTheyReachInto) {
  EXPECT_EQ(Drawn(ReadShapes(R"(<object x="10" y="10" width="20" height="10"/>)")),
            "..../.##./..../....");
  EXPECT_EQ(Drawn(ReadShapes(R"(<object x="-50" y="12" width="65" height="1"/>)")),
            "..../##../..../....");
  EXPECT_EQ(Drawn(ReadShapes(R"(<object x="20" y="10" width="30" height="10" rotation="90"/>)")),
            "..../.#../.#../.#..");
  EXPECT_EQ(
      Drawn(ReadShapes(R"(<object x="6.5" y="6.5" width="27" height="27"><ellipse/></object>)")),
      ".##./####/####/.##.");
  EXPECT_EQ(Drawn(ReadShapes(R"(<object><polygon points="0,0 40,0 0,40"/></object>)")),
            "####/###./##../#...");
  EXPECT_EQ(
      Drawn(ReadShapes(R"(<object x="5" y="5"><polyline points="0,0 30,0 30,30"/></object>)")),
      "####/...#/...#/...#");
  EXPECT_EQ(Drawn(ReadShapes(R"(<object gid="1" x="10" y="30" width="10" height="20"/>)")),
            "..../.#../.#../....");
}

TEST_F(TiledTest, WarnsOfShapesThatBlockNoCell) {
  const auto file = ReadShapes(
      R"(<object x="10"><polyline points="0,0 0,4"/></object><object x="5" y="5"><point/></object>)");
  EXPECT_THAT(file->warnings, Contains(HasSubstr("2 wall objects")));
}

TEST_F(TiledTest, TemplatesGiveObjectsTheirShapeAndTile) {
  EXPECT_THAT(ReadShapes(R"(<object id="7" template="bar.tx"/>)"),
              IsRefused("object '7': template 'bar.tx': no file"));
  Write("bar.tx", R"(<template><object width="20" height="10"/></template>)");
  EXPECT_EQ(Drawn(ReadShapes(R"(<object template="bar.tx" x="10" y="30"/>)")),
            "..../..../..../.##.");
  std::filesystem::copy(Sample("stones.tsx"), folder_.path());
  Write("props/stone.tx",
        R"(<template><tileset firstgid="5" source="../stones.tsx"/><object gid="6"/></template>)");
  EXPECT_EQ(
      Drawn(ReadLayers(
          R"(<objectgroup name="Props"><object template="props/stone.tx" y="16"/></objectgroup>)")),
      "##../##../..../....");
}

TEST_F(TiledTest, IsometricObjectsAreMeasuredInTileHeights) {
  grid_ = R"(orientation="isometric" tilewidth="20" tileheight="10")";
  const auto file = ReadShapes(R"(<object x="10" y="20" width="20" height="10"/>)");
  ASSERT_EQ(Drawn(file), "..../..../.##./....");
  EXPECT_EQ(file->map.frame.cell_size, 10);
}

TEST_F(TiledTest, AnInfiniteMapKeepsTiledsPixelCoordinates) {
  EXPECT_EQ(ReadGridFile(Sample("chunks.tmj"))->map.frame, (Frame{16, -32, -16, 0}));
}

TEST_F(TiledTest, ReadsTheJsonOfOldVersions) {
  EXPECT_EQ(
      Drawn(Read(
          "a.json",
          R"({"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
      "tilesets": [{"firstgid": 1, "tileproperties": {"1": {"collides": "true"}},
                    "tiles": {"2": {"objectgroup": {"objects": [{"width": 4, "height": 4}]}}}}],
      "layers": [{"name": "Ground", "width": 3, "height": 1, "data": [1, 2.0, "3"]}]})")),
      ".##");
}

TEST_F(TiledTest, RefusesOtherGridsByName) {
  for (const std::string orientation : {"oblique", "staggered"}) {
    grid_ = "orientation='" + orientation + "'";
    EXPECT_THAT(ReadLayers(""), IsRefused(orientation));
  }
}

TEST_F(TiledTest, ErrorsNameThePlace) {
  EXPECT_THAT(ReadLayers(TileLayer("Ground", "1,1")), IsRefused("layer 'Ground': holds 2 tiles"));
  EXPECT_THAT(ReadLayers(TileLayer("Ground", "1,x,1")), IsRefused("layer 'Ground': tile 2 is 'x'"));
  EXPECT_THAT(
      ReadLayers(
          R"(<layer name="Ground" width="3" height="1"><data><tile/><tile gid="x"/><tile/></data></layer>)"),
      IsRefused("layer 'Ground': tile 2 is 'x'"));
  EXPECT_THAT(ReadLayers(R"(<tileset firstgid="20" source="gone.tsx"/>)"),
              IsRefused("tileset 'gone.tsx': no file at"));
  EXPECT_THAT(Read("a.tmx", "<map>\n<layer>\n<data>1,1"), IsRefused("line 3"));
}

TEST_F(TiledTest, ASmallFileCannotMultiplyItself) {
  std::string group = "<group><properties><property name='a' value='" + std::string(1 << 20, 'x') +
                      "'/></properties>";
  for (int i = 0; i < 600; ++i) group += "<group/>";
  EXPECT_THAT(ReadLayers(group + "</group>"), IsRefused("would take over 512 MiB"));
}

TEST_F(TiledTest, InflatesNoMoreThanTheLayerHolds) {
  const std::string zeros(8'000'000, '\0');
  std::string packed(zeros.size() / 100, '\0');
  uLongf size = packed.size();
  ASSERT_EQ(compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                     reinterpret_cast<const Bytef*>(zeros.data()), zeros.size()),
            Z_OK);
  EXPECT_THAT(ReadLayers(TileLayer("Bomb", absl::Base64Escape(packed.substr(0, size)),
                                   R"(encoding="base64" compression="zlib")")),
              IsRefused("more than the 3 tiles"));
  width_ = height_ = 100'000;
  EXPECT_THAT(ReadLayers(TileLayer("Vast", "0")), IsRefused("1 to 8192"));
}

TEST_F(TiledTest, ALineMayBlockSomeCellsAndRunBetweenOthers) {
  const auto file =
      ReadShapes(R"(<object x="20"><polyline points="0,0 0,25 10,25 10,40"/></object>)");
  ASSERT_EQ(Drawn(file), "..../..../..#./....");
  for (const size_t cell : {file->map.Index(1, 0), file->map.Index(2, 3)}) {
    EXPECT_NE(file->map.barred.at(cell) & SideBit(0), 0);
  }
}

}  // namespace

}  // namespace pathfinder::formats
