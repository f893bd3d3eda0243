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

}  // namespace

}  // namespace pathfinder::formats
