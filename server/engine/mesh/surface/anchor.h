// A spot on the ground, in terms that obstacles do not change.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_ANCHOR_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_ANCHOR_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "server/engine/mesh/values/plane.h"

namespace pathfinder::mesh {

struct Anchor {
  Vec2 at;
  absl::InlinedVector<uint32_t, 2> polygons;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_ANCHOR_H_
