#include "tests/client/formats/reader_test.h"

namespace pathfinder::formats {
namespace {

class LdtkTest : public ReaderTest {
 protected:
  absl::StatusOr<GridFile> ReadProject() { return ReadGridFile(Sample("project.ldtk"), options_); }
};

TEST_F(LdtkTest, AsOneGridAProjectIsItsFirstLevel) {
  const auto file = ReadProject();
  ASSERT_EQ(Drawn(file), kSampleMap);
  EXPECT_EQ(file->map.frame.cell_size, 8);
  EXPECT_EQ(file->sources.at(0).name, "Yard");
}

TEST_F(LdtkTest, ALevelIsChosenByNameOrIndex) {
  for (const char* level : {"cellar", "1"}) {
    options_.level = level;
    EXPECT_EQ(Drawn(ReadProject()), "#2.");
  }
  options_.level = "2";
  EXPECT_THAT(ReadProject(), IsRefused("'Yard', 'Cellar'"));
}

TEST_F(LdtkTest, EveryValueBlocksUntilTheWallsAreNamed) {
  options_.level = "Cellar";
  EXPECT_EQ(CostsOf(ReadProject()->map.movement)[2], std::nullopt);
  EXPECT_EQ(ReadProject()->terrain_names.at(2), "'ladder'");
  options_.wall_values = {1};
  EXPECT_EQ(CostsOf(ReadProject()->map.movement)[2], 1);
}

TEST_F(LdtkTest, LayersAreChosenAndMerged) {
  options_.level = "Cellar";
  options_.wall_layers = {"light", "collisions"};
  EXPECT_EQ(Drawn(ReadProject()), "#2#");
  options_.wall_layers = {"Rocks"};
  EXPECT_THAT(ReadProject(),
              IsRefused("no layer 'Rocks'; the IntGrid layers are 'Light', 'Collisions'"));
}

TEST_F(LdtkTest, LevelsMayLieInWorldsAndInFilesOfTheirOwn) {
  const std::string project = R"({"defs": {}, "levels": [], "worlds": [{"levels": [
      {"identifier": "A", "layerInstances": null, "externalRelPath": "a/A.ldtkl"}]}]})";
  EXPECT_THAT(Read("a.ldtk", project), IsRefused("level 'A': no file at"));
  EXPECT_EQ(
      Drawn(Read("a/A.ldtkl", R"({"layerInstances": [{"__identifier": "Any", "__type": "IntGrid",
      "__cWid": 2, "__cHei": 1, "__gridSize": 8, "intGridCsv": [0, 1]}]})")),
      ".#");
  EXPECT_EQ(Drawn(Read("a.ldtk", project)), ".#");
}

TEST_F(LdtkTest, WallLayersAreKnownByWholeWords) {
  const auto read = [&](const std::string& first, const std::string& second) {
    const std::string grid =
        R"(", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "intGridCsv": )";
    return Read("a.ldtkl", R"({"layerInstances": [{"__identifier": ")" + first + grid +
                               R"([1, 0]}, {"__identifier": ")" + second + grid + "[0, 1]}]}");
  };
  for (const char* name : {"Solid", "WALLS", "Wall_2", "WallTiles"}) {
    EXPECT_EQ(Drawn(read("Wallpaper", name)), ".#") << name;
  }
  EXPECT_THAT(read("WALLPAPER", "Rocks"), IsRefused("--wall-layer"));
}

std::string LdtkLevelWith(const std::string& layer, const std::string& values) {
  return R"({"identifier": "Level_0", "layerInstances": [{"__identifier": ")" + layer +
         R"(", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "intGridCsv": [)" +
         values + "]}]}";
}

TEST_F(LdtkTest, ANameThatWorldsShareNeedsItsWorld) {
  const std::string project =
      R"({"defs": {}, "levels": [], "worlds": [{"identifier": "Surface", "levels": [)" +
      LdtkLevelWith("Walls", "1, 0") + R"(]}, {"identifier": "Caves", "levels": [)" +
      LdtkLevelWith("Walls", "0, 1") + "]}]}";
  EXPECT_EQ(Read("a.ldtk", project).value().sources.at(0).name, "Surface/Level_0");
  options_.level = "Level_0";
  EXPECT_THAT(Read("a.ldtk", project), IsRefused("'Surface/Level_0' (0), 'Caves/Level_0' (1)"));
  options_.level = "caves/level_0";
  EXPECT_EQ(Drawn(Read("a.ldtk", project)), ".#");
}

TEST_F(LdtkTest, TheOnlyLayerIsNoWallIfItsNameSaysSo) {
  for (const char* name : {"Walkable", "No_collision", "Walls_off"}) {
    EXPECT_THAT(Read("a.ldtkl", LdtkLevelWith(name, "0, 1")), IsRefused("--wall-layer")) << name;
  }
  options_.wall_values = {0};
  EXPECT_EQ(Drawn(Read("a.ldtkl", LdtkLevelWith("Walkable", "0, 1"))), "#.");
}

TEST_F(LdtkTest, ALevelWithNoWallOrNothingOpenListsItsLayers) {
  EXPECT_THAT(Read("a.ldtkl", LdtkLevelWith("Rocks", "0, 0")).value().warnings,
              ElementsAre(::testing::ContainsRegex("nothing marks a wall.*'Rocks'")));
  EXPECT_THAT(Read("a.ldtkl", LdtkLevelWith("Rocks", "1, 1")).value().warnings,
              ElementsAre(::testing::ContainsRegex("every cell is a wall.*'Rocks'")));
}

}  // namespace

}  // namespace pathfinder::formats
