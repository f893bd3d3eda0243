// A navigation mesh as it is uploaded, stored and downloaded.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_VALUES_MESH_DATA_H_
#define PATHFINDER_SERVER_ENGINE_MESH_VALUES_MESH_DATA_H_

#include <cstdint>
#include <string>
#include <vector>

#include "server/engine/core/link.h"
#include "server/engine/core/movement.h"
#include "server/engine/core/obstacle.h"

namespace pathfinder {

struct MeshData {
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> z;
  std::vector<uint32_t> corners;
  std::vector<uint32_t> corner_counts;  // Empty: triangles.
  std::string terrain;                  // Empty: all 0.
  std::vector<Link> links;
  Movement movement;
  bool z_is_up = false;
  double snap_height = 0;  // 0 means 2.
  std::vector<Obstacle> obstacles;

  friend bool operator==(const MeshData&, const MeshData&) = default;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_MESH_VALUES_MESH_DATA_H_
