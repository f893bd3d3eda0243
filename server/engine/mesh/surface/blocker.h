// An obstacle in plan view.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_BLOCKER_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_BLOCKER_H_

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/core/field_name.h"
#include "server/engine/core/obstacle.h"
#include "server/engine/mesh/surface/ground.h"

namespace pathfinder::mesh {

struct Blocker {
  // Validates `obstacle`.
  static absl::StatusOr<std::shared_ptr<const Blocker>> Create(const Obstacle& obstacle,
                                                               const FieldName& field,
                                                               const Ground& ground);

  uint32_t id() const { return stated.id; }

  Obstacle stated;
  std::vector<Vec2> ring;  // Anticlockwise, and strictly convex.
  Bounds bounds;
  MemoryCharge charge;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_BLOCKER_H_
