#include <random>
#include <utility>

#include "client/formats/meshes/detour/fastlz.h"
#include "tests/client/formats/meshes/detour_files.h"
#include "tests/client/formats/meshes/mesh_test.h"

namespace pathfinder::meshes {
namespace {

class DetourTest : public MeshFileTest {
 protected:
  // The second tile's strips share no vertex with the first's, and one is a step higher.
  const std::vector<std::string> tiles_ = {
      TileOf(0, {{}}), TileOf(1, {{.z = 1, .depth = 2}, {.z = 5, .depth = 3, .y = 1}})};
};

TEST_F(DetourTest, EveryContainerGivesTheSameStitchedMesh) {
  const Mesh mesh = Read("a.bin", SetOf(tiles_));
  EXPECT_THAT(mesh.corner_counts, ElementsAre(8, 4, 4));
  EXPECT_EQ(Islands(mesh), 1);
  EXPECT_EQ(PlanArea(mesh), 150);
  EXPECT_EQ(Read("wide.navmesh", SetOf(tiles_, true)), mesh);
  EXPECT_EQ(Load({Write("a", tiles_[0]), Write("b", WithWideLinks(tiles_[1]))}), mesh);
  for (const auto& [map, first, second] :
       {std::array{"001", "0013248", "0013249"}, std::array{"0571", "0571_32_48", "0571_32_49"}}) {
    Write(absl::StrCat(first, ".mmtile"), MmtileOf(WithWideLinks(tiles_[0])));
    Write(absl::StrCat(second, ".mmtile"), MmtileOf(WithWideLinks(tiles_[1])));
    Write(absl::StrCat(map, "03248.mmtile"), "another map's");
    EXPECT_EQ(Read(absl::StrCat(map, ".mmap"), Packed(dtNavMeshParams())), mesh);
  }
  EXPECT_THAT(Try("002.mmap", Packed(dtNavMeshParams())), IsRefused("has no tiles beside it"));
}

TEST_F(DetourTest, AFloorPastTwiceTheClimbIsNotStitched) {
  EXPECT_EQ(Islands(Read("a.bin", SetOf({tiles_[0], TileOf(1, {{.y = 2}})}))), 2);
}

TEST_F(DetourTest, ASecondFloorThatDetourJoinsToABorderGetsARiser) {
  const Mesh mesh = Read("a.bin", SetOf({tiles_[0], TileOf(1, {{.depth = 4, .y = 1}, {}})}));
  EXPECT_THAT(IslandSizes(mesh), ElementsAre(4));
  EXPECT_EQ(PlanArea(mesh), 240);
  EXPECT_THAT(file_.warnings, IsEmpty());
}

TEST_F(DetourTest, PolygonsThatTouchAcrossAWallStayApart) {
  const std::string tile = TileOf(0, {{.depth = 5}, {.z = 5, .depth = 5}});
  EXPECT_EQ(Islands(Read("a.bin", tile)), 2);
  options_.detail = true;
  EXPECT_THAT(IslandSizes(Read("a.bin", tile)), ElementsAre(2, 2));
}

TEST_F(DetourTest, AreasAreTerrainsThatCostOneAndNoFlagsBlocks) {
  const Mesh mesh = Read("a.bin", TileOf(0, {{.depth = 1, .area = 1},
                                             {.z = 2, .depth = 1, .area = 63},
                                             {.z = 4, .depth = 1, .area = 3, .flags = 0}}));
  EXPECT_EQ(mesh.terrain, "\x01\x3f\xff");
  using Rule = formats::TerrainRule;
  EXPECT_THAT(mesh.rules, ElementsAre(Rule{1, 1}, Rule{63, 1}, Rule{255, std::nullopt}));
  EXPECT_EQ(Read("a.bin", TileOf(0, {{.area = 3, .flags = 0}})).terrain, "\x03");
}

TEST_F(DetourTest, OffMeshConnectionsAreLinks) {
  const auto links_of = [&](const std::vector<Connection>& connections) {
    return Read("a.bin", SetOf({TileOf(0, {{}}, connections), TileOf(1, {{.y = 5}})})).links;
  };
  EXPECT_THAT(links_of({{{1, 0, 1, 13, 5, 1}, 0, 70},
                        {{1, 0, 1, 4, 0, 5}, 1, 71},
                        {{2, 0, 2, 13, 0, 1}, 1, 72},
                        {{3, 0, 3, 3, 0, 11}, 1, 73}}),
              ElementsAre(Link{70, {1, 0, 1}, {13, 5, 1}, 13, 5, false},
                          Link{71, {1, 0, 1}, {4, 0, 5}, 5, 5, true}));
  EXPECT_THAT(file_.warnings,
              ElementsAre("dropped 2 links with an end off the mesh: from 2,0,2, from 3,0,3"));
  const std::vector<Link> unnamed = links_of({{{1, 0, 1, 2, 0, 2}}, {{1, 0, 1, 3, 0, 3}}});
  ASSERT_THAT(unnamed, SizeIs(2));
  EXPECT_NE(unnamed[0].id, unnamed[1].id);
}

TEST_F(DetourTest, ATileCacheIsBuiltIntoPolygons) {
  const Mesh mesh = Read("a.bin", CacheOf({"....#...",  //
                                           "....#...",  //
                                           "..###...",  //
                                           "..######",  //
                                           "########"}));
  EXPECT_EQ(PlanArea(mesh), 21);
  EXPECT_EQ(Islands(mesh), 2);
  EXPECT_EQ(mesh.terrain, std::string(mesh.terrain.size(), '\0'));
}

TEST_F(DetourTest, ALayerWhoseCellsLeadOutOfItIsRefused) {
  std::string cache = CacheOf({"..", ".."});
  cache.back() = 15;
  EXPECT_THAT(Try("a.bin", cache), IsRefused("layer 0: is damaged: its cells lead out of it"));
}

TEST_F(DetourTest, LayersOfNoiseGiveAnErrorOrASoundMesh) {
  std::mt19937 random(1);
  int sound = 0;
  for (int round = 0; round < 200; ++round) {
    std::vector<std::string> rows(2 + random() % 40, std::string(2 + random() % 60, '.'));
    for (std::string& row : rows) {
      for (char& cell : row) cell = std::cmp_less(random() % 100, round % 50) ? '#' : '.';
    }
    const absl::StatusOr<MeshFile> file = Try("a.bin", CacheOf(rows));
    ASSERT_EQ(file.ok() ? FaultOf(file->mesh) : "", "") << round;
    sound += file.ok() ? 1 : 0;
  }
  EXPECT_GT(sound, 100);
}

TEST(FastLzTest, UnpacksBothLevels) {
  using std::string_literals::operator""s;
  EXPECT_EQ(UnpackFastLz("\x01xy\x40\x01\x00z"s, 7), "xyxyxyz");
  EXPECT_EQ(UnpackFastLz("\x00x\xe0\xff\x00"s, 265), std::string(265, 'x'));
  // Level 2 has long lengths, and a far distance in two more bytes.
  const std::string run = "\x21yx\xe0"s + std::string(32, '\xff') + "\x15\x00"s;
  EXPECT_EQ(UnpackFastLz(run + "\x3f\xff\x00\x00"s, 8195), "y" + std::string(8191, 'x') + "yxx");
  EXPECT_EQ(UnpackFastLz("\x00x\x20\x01"s, 4), std::nullopt);
  EXPECT_EQ(UnpackFastLz("\x05x"s, 6), std::nullopt);
  EXPECT_EQ(UnpackFastLz("\x01xy"s, 3), std::nullopt);
}

TEST_F(DetourTest, OtherLayoutsAreNamed) {
  std::string longer = tiles_[0];
  longer.insert(sizeof(dtMeshHeader), 10, '\0');
  EXPECT_THAT(Try("a.bin", SetOf({longer})), IsRefused("Unreal's"));
  EXPECT_THAT(Try("a.bin", "MSET" + Packed(1 << 24)), IsRefused("big-endian"));
  EXPECT_THAT(Try("a.umap", Packed(0x9E2A83C1, 0)), IsRefused("Unreal package"));
  EXPECT_THAT(Try("a.navmesh", Packed(1, 2)), IsRefused("export any other layout"));
  EXPECT_THAT(Try("a.bin", SetOf({tiles_[0], tiles_[0]})), IsRefused("tile 1: is the second at"));
}

TEST_F(DetourTest, FlagsAndFilesOfOtherFormatsAreRefused) {
  EXPECT_THAT(ReadMeshFiles({Write("a", tiles_[0]), Write("b.obj", ObjFloor(0, 0, 1, 1))}),
              IsRefused("(OBJ) cannot be joined to"));
  options_.bake.emplace();
  EXPECT_THAT(Try("a.bin", tiles_[0]), IsRefused("--bake does not apply to Detour's meshes"));
}

}  // namespace
}  // namespace pathfinder::meshes
