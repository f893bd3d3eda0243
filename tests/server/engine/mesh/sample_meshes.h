// Meshes for tests and benchmarks: drawn, random, and from files.

#ifndef PATHFINDER_TESTS_SERVER_ENGINE_MESH_SAMPLE_MESHES_H_
#define PATHFINDER_TESTS_SERVER_ENGINE_MESH_SAMPLE_MESHES_H_

#include <filesystem>
#include <map>
#include <random>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "client/formats/meshes/surface/mesh.h"
#include "server/engine/mesh/values/mesh_data.h"

namespace pathfinder::test {

// With z up. Corners at one position are one vertex.
class MeshBuilder {
 public:
  MeshBuilder() { data_.z_is_up = true; }

  MeshBuilder& Add(const std::vector<Point>& corners, uint8_t terrain = 0);
  MeshBuilder& AddBox(double left, double top, double right, double bottom, double height = 0,
                      uint8_t terrain = 0);
  const MeshData& data() const { return data_; }

 private:
  MeshData data_;
  std::map<std::tuple<double, double, double>, uint32_t> vertices_;
};

// A unit square for each character but '#', with row 0 from y = 0 to 1. A digit is its terrain.
MeshData DrawnMesh(const std::vector<std::string>& rows);

Obstacle BoxObstacle(uint32_t id, double left, double top, double right, double bottom);

// Two floors, at heights 0 and 4, one over the other and joined by a ramp at their side. They have
// holes, slivers, polygons with no area and corners in line.
class RandomMesh {
 public:
  RandomMesh(uint64_t seed, int size, const std::vector<uint8_t>& terrains);

  const MeshData& data() const { return data_; }
  int Below(int limit) { return static_cast<int>(random_() % limit); }
  Point AnyPoint();  // On a floor's polygon: often on an edge or a vertex.
  Obstacle AnyObstacle(uint32_t id);
  Link AnyLink(uint32_t id);

 private:
  double Share() { return static_cast<double>(random_() % 1'000'000) / 1e6; }
  void AddFloor(double height, MeshBuilder& builder);
  void AddCell(std::vector<Point> corners, MeshBuilder& builder);

  std::mt19937_64 random_;
  int size_;
  std::vector<uint8_t> terrains_;
  std::vector<std::vector<Point>> floors_polygons_;
  MeshData data_;
};

// Tiles of up to two floors, which all meet at the tiles' borders and may have gaps and shut doors.
// With some points on it, of which each is often in the same tile as the last.
std::pair<MeshData, std::vector<Point>> FoldedMesh(uint64_t seed);

// Adds an island with so many corners, and routes so straight, that an index makes no labels.
MeshData WithALongLane(MeshData data);

// Without its links, and with every polygon at cost 1, as the public optima assume.
MeshData PlainMeshOf(const meshes::Mesh& read);

struct Optimum {
  Point start;
  Point goal;
  double length = 0;
};

struct PublicMesh {
  std::string name;
  MeshData data;
  std::vector<Optimum> optima;
};

// `file` is under the folder navmesh of the public data.
PublicMesh ReadPublicMesh(const std::string& file);

inline constexpr std::array kMeshesWithOptima = {
    "mesh/arena-merged.mesh",     "mesh/brc202d-merged.mesh", "mesh/aurora-merged.mesh",
    "mesh/scene_mp_2p_01.mesh",   "detour/dungeon_32bit.bin", "detour/js_tower.bin",
    "detour/js_tower_ragged.bin", "detour/js_undulating.bin"};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SERVER_ENGINE_MESH_SAMPLE_MESHES_H_
