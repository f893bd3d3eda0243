// Files as other people's tools saved them.

#include <map>
#include <memory>

#include "client/formats/meshes/surface/disjoint_sets.h"
#include "tests/client/formats/meshes/detour_files.h"
#include "tests/client/formats/meshes/mesh_test.h"
#include "tests/support/public_data.h"

namespace pathfinder::meshes {
namespace {

class PublicMeshesTest : public MeshFileTest {
 protected:
  void SetUp() override { SKIP_WITHOUT_PUBLIC_DATA(); }

  static std::filesystem::path Public(const std::string& name) {
    return test::PublicDataDir() / "navmesh" / name;
  }
};

using Pairs = std::set<std::pair<size_t, size_t>>;

// The polygons that Detour itself links, numbered through the file's tiles.
Pairs NeighboursInDetour(std::string bytes) {
  const std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> owner(dtAllocNavMesh(), dtFreeNavMesh);
  const dtNavMesh& mesh = *owner;
  const auto params = RecordAt<dtNavMeshParams>(bytes.substr(12, sizeof(dtNavMeshParams)));
  owner->init(&params);
  std::map<dtPolyRef, size_t> numbers;
  for (size_t offset = 40; offset < bytes.size();) {
    const int size = RecordAt<int>(bytes.substr(offset + 4, 4));
    dtTileRef added = 0;
    owner->addTile(reinterpret_cast<unsigned char*>(&bytes[offset + 8]), size, 0, 0, &added);
    const dtMeshTile* tile = mesh.getTileByRef(added);
    for (int i = 0; i < tile->header->offMeshBase; ++i)
      numbers.emplace(mesh.getPolyRefBase(tile) + i, numbers.size());
    offset += 8 + size;
  }
  Pairs pairs;
  for (const auto& [ref, number] : numbers) {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    mesh.getTileAndPolyByRef(ref, &tile, &polygon);
    for (uint32_t i = polygon->firstLink; i != DT_NULL_LINK; i = tile->links[i].next) {
      if (const auto other = numbers.find(tile->links[i].ref); other != numbers.end())
        pairs.insert(std::minmax(number, other->second));
    }
  }
  return pairs;
}

Pairs NeighboursIn(const Mesh& mesh) {
  std::map<std::pair<uint32_t, uint32_t>, size_t> sides;
  Pairs pairs;
  for (size_t polygon = 0, first = 0; polygon < mesh.corner_counts.size(); ++polygon) {
    const size_t count = mesh.corner_counts[polygon];
    for (size_t i = 0; i < count; ++i) {
      const auto [side, is_new] = sides.emplace(
          std::minmax(mesh.corners[first + i], mesh.corners[first + (i + 1) % count]), polygon);
      if (!is_new) pairs.emplace(side->second, polygon);
    }
    first += count;
  }
  return pairs;
}

TEST_F(PublicMeshesTest, PolygonsHaveTheNeighboursThatDetourGivesThem) {
  for (const char* name : {"dungeon_32bit", "js_undulating", "nav_test_solo", "offmeshcons"}) {
    const std::filesystem::path path = Public(absl::StrCat("detour/", name, ".bin"));
    EXPECT_EQ(NeighboursIn(Load({path})), NeighboursInDetour(BytesOf(path))) << name;
  }
}

// Their floors are under two climbs apart, so Detour joins a border to several.
TEST_F(PublicMeshesTest, TheTowersHaveDetoursIslands) {
  for (const auto& [name, count] : {std::pair("js_tower", 1204), {"js_tower_ragged", 2687}}) {
    const std::filesystem::path path = Public(absl::StrCat("detour/", name, ".bin"));
    DisjointSets islands(count);
    for (const auto& [a, b] : NeighboursInDetour(BytesOf(path))) islands.Join(a, b);
    std::set<uint32_t> roots;
    for (int polygon = 0; polygon < count; ++polygon) roots.insert(islands.Find(polygon));
    EXPECT_EQ(Islands(Load({path})), roots.size()) << name;
    EXPECT_THAT(file_.warnings, IsEmpty()) << name;
  }
}

TEST_F(PublicMeshesTest, HeightDetailCoversTheSameGround) {
  for (const char* name : {"dungeon_32bit", "nav_test_64bit", "js_undulating"}) {
    const std::filesystem::path path = Public(absl::StrCat("detour/", name, ".bin"));
    options_.detail = false;
    const Mesh coarse = Load({path});
    options_.detail = true;
    const Mesh fine = Load({path});
    EXPECT_GT(fine.corner_counts.size(), 2 * coarse.corner_counts.size());
    EXPECT_NEAR(PlanArea(fine) / PlanArea(coarse), 1, 1e-3) << name;
    EXPECT_EQ(Islands(fine), Islands(coarse)) << name;
  }
}

TEST_F(PublicMeshesTest, EachFileHasItsPolygons) {
  const std::map<std::string, size_t> polygons = {{"detour/nav_test_64bit.bin", 271},
                                                  {"detour/js_undulating.bin", 357},
                                                  {"mesh/arena-merged.mesh", 55},
                                                  {"mesh/brc202d-merged.mesh", 2013},
                                                  {"mesh/scene_mp_2p_01.mesh", 3860},
                                                  {"obj/level.nav.obj", 552},
                                                  {"obj/unity_laya.obj", 2030},
                                                  {"gltf/level.nav.glb", 552},
                                                  {"gltf/yuka_basic/navmesh.gltf", 17},
                                                  {"godot/demo_godot3.tscn", 101},
                                                  {"godot/ld57.tres", 3477}};
  for (const auto& [name, count] : polygons) {
    EXPECT_EQ(Load({Public(name)}).corner_counts.size(), count) << name;
    EXPECT_THAT(file_.warnings, IsEmpty()) << name;
  }
  EXPECT_EQ(Islands(Load({Public("gltf/yuka_complex.glb")})), 1);
  EXPECT_THAT(Load({Public("detour/offmeshcons.bin")}).links, SizeIs(1));
}

TEST_F(PublicMeshesTest, OneDungeonInFourForms) {
  const Mesh set = Load({Public("detour/dungeon_32bit.bin")});
  EXPECT_EQ(Load({Public("detour/dungeon_64bit.bin")}), set);
  const auto expect_alike = [&](const Mesh& mesh) {
    EXPECT_NEAR(PlanArea(mesh) / PlanArea(set), 1, 0.05);
    EXPECT_GT(IslandSizes(mesh).at(0), 0.75 * mesh.corner_counts.size());
  };
  expect_alike(Load({Public("detour/dungeon_tilecache.bin")}));
  options_.bake.emplace();
  expect_alike(Load({Public("geometry/dungeon.obj")}));
}

TEST_F(PublicMeshesTest, WhatIsNotAMeshSaysWhatToDo) {
  for (const char* name : {"dungeon.obj", "nav_test.obj", "undulating.obj", "tower.glb"})
    EXPECT_THAT(ReadMeshFiles({Public("geometry") / name}), IsRefused("add --bake")) << name;
  EXPECT_THAT(ReadMeshFiles({Public("geometry/tower_meshopt.glb")}), IsRefused("compressed glTF"));
  EXPECT_THAT(ReadMeshFiles({Public("godot/demo_binary.res")}), IsRefused("binary Godot"));
  options_.objects = {"navmesh"};
  EXPECT_EQ(Islands(Load({Public("geometry/tower.glb")})), 1);
}

}  // namespace
}  // namespace pathfinder::meshes
