// Detour, called as a game calls it, with a node pool large enough to finish.

#ifndef PATHFINDER_TESTS_BENCH_MESH_DETOUR_H_
#define PATHFINDER_TESTS_BENCH_MESH_DETOUR_H_

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "client/formats/meshes/detour/bake.h"
#include "server/engine/mesh/values/mesh_data.h"

namespace pathfinder::test {

class Detour {
 public:
  explicit Detour(const meshes::DetourTiles& baked);
  // RecastDemo's set of tiles, with 32-bit references.
  explicit Detour(const std::filesystem::path& file);
  // A flat mesh, as one tile. Polygons with more than Detour's six corners are divided.
  explicit Detour(const MeshData& flat);

  // findNearestPoly twice, findPath and findStraightPath. Returns the length in plan view, or
  // infinity if the path stops short.
  double FindPath(Point start, Point goal);

 private:
  void Init(const dtNavMeshParams& params, std::vector<std::string> tiles);

  std::vector<std::string> tiles_;
  dtNavMesh mesh_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(65'536);
  std::vector<float> corners_ = std::vector<float>(3 * 8192);
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_MESH_DETOUR_H_
