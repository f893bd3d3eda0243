#include "tests/client/formats/world_test.h"

namespace pathfinder::formats {
namespace {

using LevelsTest = WorldTest;

std::vector<std::string> LevelNamesOf(const absl::StatusOr<GridFile>& file) {
  if (!file.ok()) return {std::string(file.status().message())};
  std::vector<std::string> names;
  names.reserve(file->sources.size());
  for (const LevelSource& source : file->sources) names.push_back(source.name);
  return names;
}

TEST_F(LevelsTest, FilesOfAnyFormatArePaddedWithWall) {
  Write("a.txt", "..\n.3");
  Write("b.csv", "0,1,0");
  const auto file = ReadAll({"b.csv", "a.txt", "a.txt"});
  ASSERT_EQ(Drawn(file),
            ".#./###/"
            "..#/.3#/"
            "..#/.3#");
  EXPECT_THAT(Summarize(*file), HasSubstr("Read table and drawing: 3 x 2 cells, 3 levels"));
  EXPECT_THAT(Summarize(*file), HasSubstr("levels    0 " + folder_.File("b.csv") + ": 3 x 1\n"));
  EXPECT_THAT(Summarize(*file), HasSubstr("links     0\n  regions   4;"));
}

TEST_F(LevelsTest, AFolderGivesItsTiledMapsInNaturalOrder) {
  for (const char* name : {"maps/floor10.tmx", "maps/Floor2.TMX", "maps/old/a.tmx"})
    WriteMap(name, ".#");
  std::filesystem::copy(Sample("chunks.tmj"), folder_.File("maps/attic.json"));
  std::filesystem::copy(Sample("stones.tsx"), folder_.path() / "maps");
  Write("maps/._floor2.tmx", "a Mac's own");
  Write("maps/tiles.json", R"({"tilewidth": 8})");
  Write("maps/notes/readme.txt", "..");
  EXPECT_THAT(LevelNamesOf(ReadAll({"maps"})), ElementsAre("attic", "Floor2", "floor10"));
  EXPECT_THAT(LevelNamesOf(ReadAll({"maps/floor10.tmx", "maps/"})),
              ElementsAre("floor10", "attic", "Floor2"));
  EXPECT_THAT(ReadAll({"maps/notes"}), IsRefused("notes: the folder holds no Tiled map"));
  Write("maps/broken.tmx", "<map");
  EXPECT_THAT(ReadAll({"maps"}), IsRefused("broken.tmx: line 1"));
}

TEST_F(LevelsTest, AWorldGivesItsMapsThenItsPatternsMatches) {
  for (const char* name : {"in/z.tmx", "m_1_0.tmx", "m_0_0.tmx", "other.tmx"}) WriteMap(name, ".#");
  Write("m_2_0.png", "");
  Write("a.world", R"json({"maps": [{"fileName": "in/z.tmx"}, {"fileName": "gone.tmx"}],
      "patterns": [{"regexp": "m_(\\d+)_(\\d+)", "multiplierX": 100, "offsetY": 100}]})json");
  const auto file = ReadAll({"a.world"});
  EXPECT_THAT(LevelNamesOf(file), ElementsAre("z", "m_0_0", "m_1_0"));
  EXPECT_THAT(file->warnings, ElementsAre(HasSubstr("a.world: no file for 'gone.tmx'")));
}

TEST_F(LevelsTest, ABadWorldIsRefused) {
  const auto read = [&](const std::string& text) {
    Write("a.world", text);
    return ReadAll({"a.world"});
  };
  EXPECT_THAT(read("{}"), IsRefused("a.world: the world lists no maps"));
  EXPECT_THAT(read(R"({"maps": [{"fileName": "a.tmx"}]})"), IsRefused("no file for 'a.tmx'"));
  EXPECT_THAT(read(R"({"maps": [{"fileName": "a.tmx", "x": "far"}]})"),
              IsRefused("map 'a.tmx': 'x'"));
  EXPECT_THAT(read(R"({"patterns": [{"regexp": "(a"}]})"), IsRefused("pattern '(a': missing )"));
  EXPECT_THAT(read(R"({"patterns": [{"regexp": "a"}]})"), IsRefused("must capture two numbers"));
}

TEST_F(LevelsTest, InfiniteMapsKeepTheirPixels) {
  WriteMap("a.tmx", ".#");
  WriteMap("b.tmx", "#.", "", "x='-1' y='-1'");
  const auto file = ReadAll({"a.tmx", "b.tmx"});
  ASSERT_EQ(Drawn(file),
            "###/#.#/"
            "#.#/###");
  EXPECT_EQ(file->map.frame, (Frame{10, -10, -10, 0}));
  EXPECT_THAT(file->warnings, IsEmpty());
  EXPECT_THAT(Summarize(*file), HasSubstr("cell 0,0 is Tiled's tile -1,-1"));
}

TEST_F(LevelsTest, HexagonsShareOneLayoutWhereverTheirChunksStart) {
  grid_ = "orientation='hexagonal' tilewidth='14' tileheight='12' hexsidelength='6'";
  WriteMap("a.tmx", ".#");
  WriteMap("b.tmx", "#.", "", "x='0' y='-1'");
  const auto file = ReadAll({"a.tmx", "b.tmx"});
  ASSERT_EQ(Drawn(file), "##/.#/#./##");
  EXPECT_EQ(file->map.layout, Layout::kHexEvenRows);
  EXPECT_THAT(file->warnings, IsEmpty());
  Write("c.txt", "..");
  EXPECT_THAT(ReadAll({"a.tmx", "c.txt"}), IsRefused("c.txt: its cells are not laid out like"));
}

TEST_F(LevelsTest, BarredStepsMoveWithTheirCells) {
  tiles_ = {PropertyList("ge_collide_left=true")};
  WriteMap("a.tmx", "..#");
  WriteMap("b.tmx", ".2");
  EXPECT_EQ(ReadAll({"a.tmx", "b.tmx"})->map.barred, std::string("\0\0\0\1\0\0", 6));
}

TEST_F(LevelsTest, EachLevelKeepsItsCosts) {
  tiles_ = {PropertyList("cost=0.5"), PropertyList("cost=1.5"), PropertyList("cost=2.5")};
  WriteMap("a.tmx", "23#");
  WriteMap("b.tmx", "43#");
  WriteMap("c.tmx", "32#");
  const GridMap map = ReadAll({"a.tmx", "b.tmx", "c.tmx"})->map;
  std::vector<double> costs;
  for (const uint8_t terrain : map.cells)
    costs.push_back(CostsOf(map.movement)[terrain].value_or(-1));
  EXPECT_THAT(costs, ElementsAre(0.5, 1.5, -1, 2.5, 1.5, -1, 1.5, 0.5, -1));
  EXPECT_EQ(map.movement.terrain.size(), 3);
}

TEST_F(LevelsTest, AWarningIsGivenOnceWithItsFiles) {
  WriteMap("a.tmx", ".#");
  grid_ = "orientation='orthogonal' tilewidth='20' tileheight='20'";
  for (const char* name : {"b.tmx", "c.tmx", "d.tmx", "e.tmx"}) WriteMap(name, ".#");
  EXPECT_THAT(ReadAll({""})->warnings,
              ElementsAre("b.tmx, c.tmx, d.tmx and 1 more: its cell size or origin is lost: points "
                          "follow a.tmx"));
}

TEST_F(LevelsTest, AWallLayerMustBeInSomeMap) {
  WriteMap("a.tmx", "...", DrawnLayer(".2.", "name='Rocks'"));
  WriteMap("b.tmx", "..#");
  options_.wall_layers = {"Rocks"};
  EXPECT_EQ(Drawn(ReadAll({""})), ".#./..#");
  EXPECT_THAT(ReadAll({""})->warnings, ElementsAre("b.tmx: no layer 'Rocks'"));
  options_.wall_layers = {"Rokcs"};
  EXPECT_THAT(ReadAll({""}), IsRefused("no map has a layer 'Rokcs'"));
}

TEST_F(LevelsTest, TooLargeAWorldIsRefusedBeforeTheRestIsRead) {
  Write("wide.txt", std::string(8192, '.'));
  std::string column;
  for (int y = 0; y < 4096; ++y) column += ".\n";
  Write("tall.txt", column);
  EXPECT_THAT(ReadAll({"wide.txt", "tall.txt", "absent.txt"}),
              IsRefused("tall.txt: 3 levels, each padded to 8192 x 4096, are over the limit"));
  EXPECT_THAT(ReadAll(std::vector<std::string>(4097, "absent.txt")), IsRefused("4097 levels"));
}

TEST_F(LevelsTest, AnLdtkProjectGivesEveryLevelUnlessOneIsChosen) {
  std::filesystem::copy(Sample("project.ldtk"), folder_.path());
  const auto file = ReadAll({"project.ldtk"});
  ASSERT_EQ(Drawn(file), std::string(kSampleMap) + "/#2.##/#####/#####");
  EXPECT_THAT(LevelNamesOf(file), ElementsAre("Yard", "Cellar"));
  EXPECT_EQ(CostsOf(file->map.movement)[2], std::nullopt);
  options_.level = "cellar";
  EXPECT_EQ(Drawn(ReadAll({"project.ldtk"})), "#2.");
}

TEST_F(LevelsTest, SavedGridsBringTheirPreparedMovements) {
  Write("a.txt", "...");
  GridMap map = ReadAll({"a.txt"})->map;
  for (int cost = 1; cost <= 8; ++cost) map.prepared_movements.emplace_back().straight_cost = cost;
  ASSERT_OK(WriteGridFile(map, folder_.File("a.json")));
  EXPECT_TRUE(ReadAll({"a.txt", "a.json", "a.json"})->map.prepared_movements ==
              map.prepared_movements);
  map.prepared_movements[0].straight_cost = 9;
  ASSERT_OK(WriteGridFile(map, folder_.File("b.json")));
  EXPECT_THAT(ReadAll({"a.json", "b.json"})->warnings,
              ::testing::Contains("b.json: left out 1 prepared movement: a map may have 8"));
}

TEST_F(LevelsTest, SavedGridsBringTheirLinksButNotLevelsOfTheirOwn) {
  Write("a.txt", "...");
  GridMap map = ReadAll({"a.txt"})->map;
  map.links = {{7, {0, 0}, {2, 0}}};
  ASSERT_OK(WriteGridFile(map, folder_.File("flat.json")));
  const auto file = ReadAll({"flat.json", "flat.json"});
  ASSERT_THAT(LinksOf(file), ElementsAre("0:0,0 > 0:2,0", "1:0,0 > 1:2,0"));
  EXPECT_NE(file->map.links[0].id, file->map.links[1].id);
  ASSERT_OK(WriteGridFile(file->map, folder_.File("tall.json")));
  EXPECT_TRUE(ReadAll({"tall.json"})->map == file->map);
  EXPECT_THAT(ReadAll({"a.txt", "tall.json"}), IsRefused("tall.json: has 2 levels itself"));
}

}  // namespace

}  // namespace pathfinder::formats
