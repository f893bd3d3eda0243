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

Bounds PlanBoundsOf(const Ground& ground, FaceId face);

struct Blocker {
  // These bound the time that cutting takes.
  static constexpr size_t kMaxFacesNearOne = 10'000;
  static constexpr size_t kMaxFacesNearAll = 500'000;

  // Validates `obstacle`.
  static absl::StatusOr<std::shared_ptr<const Blocker>> Create(const Obstacle& obstacle,
                                                               const FieldName& field,
                                                               const Ground& ground);

  uint32_t id() const { return stated.id; }

  template <typename Visitor>
  void ForEachFaceNear(const Ground& ground, Visitor visit) const {
    ground.tree().ForEachNear(bounds, [&](uint32_t rank) {
      const FaceId face = ground.all_faces()[rank];
      if (PlanBoundsOf(ground, face).Overlaps(bounds)) visit(face);
    });
  }

  Obstacle stated;
  std::vector<Vec2> ring;  // Anticlockwise, and strictly convex.
  Bounds bounds;
  size_t faces_near = 0;
  MemoryCharge charge;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_BLOCKER_H_
