// Makes a navigation mesh of level geometry, with Recast.

#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_BAKE_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_BAKE_H_

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/meshes/surface/draft.h"

namespace pathfinder::meshes {

// y is up. A floor's corners run anticlockwise, seen from above in right-handed coordinates.
struct Geometry {
  std::vector<Vertex> vertices;
  std::vector<std::array<uint32_t, 3>> triangles;
};

Geometry Triangulated(Draft draft);

// The defaults are RecastDemo's.
struct BakeOptions {
  double radius = 0.6;
  double height = 2;
  double climb = 0.9;
  double slope = 45;                               // Degrees.
  std::optional<double> cell_size = std::nullopt;  // Unset: by the radius, climb and slope.
  std::function<void(double)> progress = nullptr;  // Told the share that is done.
};

// What a dtNavMesh is made from. MeshOfTiles makes our mesh of the same.
struct DetourTiles {
  std::array<float, 3> origin = {};
  float tile_size = 0;
  std::vector<std::string> tiles;
  double steepest_slope = 0;  // That cells of this size are sure to keep, given the climb.
};

absl::StatusOr<DetourTiles> BakeTiles(const Geometry& geometry, const BakeOptions& options);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_BAKE_H_
