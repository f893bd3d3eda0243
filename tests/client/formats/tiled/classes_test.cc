#include "tests/client/formats/tiled/tiled_test.h"

namespace pathfinder::formats {
namespace {

class TiledClassesTest : public TiledTest {
 protected:
  // With `tile` in the middle of three cells.
  absl::StatusOr<GridFile> ReadTile(const std::string& tile) {
    return ReadLayers("<tileset firstgid='20'>" + tile + "</tileset>" +
                      TileLayer("Ground", "1,20,1"));
  }

  absl::StatusOr<GridFile> ReadObject(const std::string& attributes) {
    return ReadLayers("<objectgroup name='Things'><object x='10' width='10' height='10' " +
                      attributes + "/></objectgroup>");
  }

  static constexpr char kProject[] = R"({"propertyTypes": [
      {"name": "Side", "type": "enum", "values": ["left"]},
      {"name": "Rock", "type": "class", "members": [{"name": "collides", "value": true}]},
      {"name": "Prop", "type": "class", "members": [{"name": "collides", "value": false}]},
      {"name": "Mud", "type": "class", "members": [{"name": "cost", "value": 3}]},
      {"name": "Statue", "type": "class", "members": [
        {"name": "body", "type": "class", "propertyType": "Rock", "value": {}}]},
      {"name": "Loop", "type": "class", "members": [
        {"name": "again", "type": "class", "propertyType": "Loop", "value": {}}]}]})";
};

TEST_F(TiledClassesTest, DefaultsComeFromTheProject) {
  Write("game.tiled-project", kProject);
  EXPECT_EQ(Drawn(ReadTile("<tile id='0' type='Rock'/>")), ".#.");
  EXPECT_EQ(Drawn(ReadTile("<tile id='0' class='Mud'/>")), ".3.");
  EXPECT_EQ(Drawn(ReadTile("<tile id='0' type='Statue'/>")), ".#.");
  EXPECT_EQ(Drawn(ReadTile("<tile id='0' type='Rock'><properties><property name='collides' "
                           "value='false'/></properties></tile>")),
            "...");
  EXPECT_EQ(Drawn(ReadTile("<tile id='0'><properties><property name='body' type='class' "
                           "propertytype='Rock'/></properties></tile>")),
            ".#.");
  EXPECT_EQ(Drawn(ReadTile("<tile id='0' type='Prop'><objectgroup><object width='9' "
                           "height='9'/></objectgroup></tile>")),
            ".#.");
  EXPECT_EQ(Drawn(ReadObject("type='Rock'")), ".#.");
  EXPECT_EQ(Drawn(ReadObject("type='Rock' gid='1' y='10'")), "...");
  EXPECT_THAT(ReadTile("<tile id='0' type='Loop'/>"), IsRefused("classes are nested too deep"));
  EXPECT_EQ(Drawn(Read("maps/a.tmj", R"({"orientation": "orthogonal", "width": 2, "height": 1,
      "tilewidth": 8, "tileheight": 8, "layers": [
        {"name": "A", "type": "tilelayer", "class": "Rock", "width": 2, "height": 1, "data": [0, 1]}]})")),
            ".#");
}

TEST_F(TiledClassesTest, OlderVersionsKeepThemAsObjectTypes) {
  Write("objecttypes.xml", R"(<objecttypes><objecttype name="Crate">
      <property name="collides" type="bool" default="true"/></objecttype></objecttypes>)");
  EXPECT_EQ(Drawn(ReadObject("type='Crate'")), ".#.");
}

TEST_F(TiledClassesTest, AClassWithNoFileGetsAWarningAndAFlag) {
  EXPECT_THAT(ReadTile("<tile id='0' type='Rock'/>").value().warnings,
              Contains(::testing::ContainsRegex("'Rock'.*--tiled-project")));
  Write("game.tiled-project", "{");
  EXPECT_THAT(ReadTile("<tile id='0' type='Rock'/>").value().warnings,
              Contains(HasSubstr("ignored the classes in 'game.tiled-project'")));
  options_.tiled_project = Write("elsewhere/types.json", kProject);
  EXPECT_EQ(Drawn(ReadTile("<tile id='0' type='Rock'/>")), ".#.");
}

TEST_F(TiledClassesTest, MembersMarkWallsButOnlyANamedOneIsACost) {
  const std::string tile = R"(<tile id="0"><properties><property name="physics" type="class">
      <properties><property name="$0" value="$1"/></properties></property></properties></tile>)";
  EXPECT_EQ(Drawn(ReadTile(absl::Substitute(tile, "collides", "true"))), ".#.");
  EXPECT_EQ(Drawn(ReadTile(absl::Substitute(tile, "cost", "5"))), "...");
  options_.cost_property = "physics.cost";
  EXPECT_EQ(Drawn(ReadTile(absl::Substitute(tile, "cost", "5"))), ".5.");
  options_.wall_properties = {"Physics.Hard"};
  EXPECT_EQ(Drawn(ReadTile(absl::Substitute(tile, "hard", "true"))), ".#.");
}

}  // namespace
}  // namespace pathfinder::formats
