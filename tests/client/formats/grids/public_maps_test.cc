// The counts here come from a separate script that follows each file's own conventions.

#include "client/formats/grids/scenario.h"
#include "client/formats/grids/worlds/world.h"
#include "tests/client/formats/reader_test.h"
#include "tests/support/public_data.h"

namespace pathfinder::formats {
namespace {

absl::StatusOr<GridFile> ReadPublic(const std::string& name) {
  return ReadGridFile(test::PublicDataDir() / name);
}

TEST(PublicMapsTest, HaveTheirWalls) {
  SKIP_WITHOUT_PUBLIC_DATA();
  const struct {
    const char* name;
    int width;
    int height;
    int walls;
  } maps[] = {
      {"tiled/manaworld/maps/001-1.tmx", 140, 140, 14864},
      {"tiled/manaworld/maps/099-8.tmx", 403, 403, 94900},
      {"tiled/manaworld-2010/maps/018-1.tmx", 200, 120, 19755},
      {"tiled/phaser/tuxemon-town.json", 40, 40, 691},
      {"tiled/phaser/simple-map-collision-mapped.json", 29, 12, 200},
      {"tiled/tuxemon/maps/cotton_town.tmx", 40, 40, 676},
      {"tiled/workadventure/office.tmj", 31, 21, 285},
      {"tiled/grid-engine/tile-costs.json", 20, 20, 178},
      {"tiled/pytiled/map.json", 8, 6, 1},
      {"tiled/ldtk/Typical_TopDown_example.ldtk", 32, 16, 200},
      {"tiled/tiled-examples/desert.tmx", 40, 40, 0},
      {"tiled/tiled-examples/hexagonal-mini.tmx", 20, 20, 0},
      {"tiled/tiled-examples/isometric_grass_and_water.tmx", 25, 25, 0},
      {"tiled/rs-tiled/tiled_base64.tmx", 100, 100, 0},
      {"tiled/rs-tiled/tiled_base64_zstandard.tmx", 100, 100, 0},
      {"tiled/rs-tiled/tiled_base64_zlib_infinite.tmx", 64, 64, 0},
      {"tiled/rs-tiled/tiled_group_layers.tmx", 8, 8, 0},
      {"ros/depot.yaml", 604, 307, 5947},
      {"ros/warehouse.yaml", 1006, 1674, 30951},
      {"ros/tb3_sandbox.yaml", 384, 384, 870},
      {"ros/100by100_10.yaml", 2000, 2000, 413060},
      {"ros/1.yaml", 2, 2, 2},
  };
  for (const auto& [name, width, height, walls] : maps) {
    SCOPED_TRACE(name);
    const absl::StatusOr<GridFile> file = ReadPublic(name);
    ASSERT_OK(file);
    EXPECT_EQ(file->map.width, width);
    EXPECT_EQ(file->map.height, height);
    EXPECT_EQ(std::ranges::count(file->map.cells, kWall), walls);
  }
}

TEST(PublicMapsTest, BothFormsOfOneLevelGiveOneMap) {
  SKIP_WITHOUT_PUBLIC_DATA();
  EXPECT_TRUE(ReadPublic("tiled/phaser/tuxemon-town.tmx").value().map ==
              ReadPublic("tiled/phaser/tuxemon-town.json").value().map);
}

TEST(PublicMapsTest, TuxemonsTownHasTheStepsThatTheGameAllows) {
  SKIP_WITHOUT_PUBLIC_DATA();
  const GridMap map = ReadPublic("tiled/tuxemon/maps/cotton_town.tmx").value().map;
  int steps = 0;
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      for (int direction = 0; direction < kDirectionCount; direction += 2) {
        const auto [dx, dy] = kSteps[direction];
        if (map.At(x, y) != kWall && map.Contains(x + dx, y + dy) &&
            map.At(x + dx, y + dy) != kWall &&
            (map.barred.at(map.Index(x, y)) & SideBit(direction)) == 0) {
          ++steps;
        }
      }
    }
  }
  EXPECT_EQ(steps, 2946);
}

TEST(PublicMapsTest, LdtkLevelsAreJoinedWhereTheyTouch) {
  SKIP_WITHOUT_PUBLIC_DATA();
  const GridMap map =
      ReadWorld({test::PublicDataDir() / "tiled/ldtk/Typical_TopDown_example.ldtk"}).value().map;
  EXPECT_EQ(map.levels, 3);
  EXPECT_EQ(map.links.size(), 14);
  EXPECT_THAT(map.links, Contains(::testing::FieldsAre(::testing::_, Place{0, 9, 0},
                                                       Place{15, 9, 1}, 1, kOpen, true)));
}

TEST(PublicMapsTest, ARosMapKeepsItsYaw) {
  SKIP_WITHOUT_PUBLIC_DATA();
  EXPECT_EQ(ReadPublic("ros/stata_basement.yaml").value().map.frame,
            (Frame{0.0504, 25.9, 48.5, 3.14}));
}

TEST(PublicMapsTest, OtherGridsAreRefusedByName) {
  SKIP_WITHOUT_PUBLIC_DATA();
  EXPECT_THAT(ReadPublic("tiled/tiled-examples/isometric_staggered_grass_and_water.tmx"),
              IsRefused("is 'staggered'"));
}

TEST(PublicMapsTest, ScenariosStartOnOpenCellsButForTenKnownRows) {
  SKIP_WITHOUT_PUBLIC_DATA();
  std::vector<int> blocked_lines;
  for (const auto& entry :
       std::filesystem::directory_iterator(test::PublicDataDir() / "movingai")) {
    if (entry.path().extension() != ".scen") continue;
    const Scenario scenario = ReadScenario(entry.path()).value();
    const GridMap map = ReadGridFile(FindScenarioMap(entry.path(), scenario).value()).value().map;
    const TerrainCosts costs = CostsOf(map.movement);
    for (const ScenarioRow& row : scenario.rows) {
      if (!costs[map.At(row.start_x, row.start_y)]) blocked_lines.push_back(row.line);
    }
  }
  EXPECT_THAT(blocked_lines, ElementsAre(7, 110, 137, 320, 374, 430, 544, 653, 938, 1103));
}

}  // namespace

}  // namespace pathfinder::formats
