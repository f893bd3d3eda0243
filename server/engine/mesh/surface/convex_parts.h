// Makes faces of a ring that rounding has left not quite convex.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_CONVEX_PARTS_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_CONVEX_PARTS_H_

#include <cstdint>
#include <span>

#include "absl/functional/function_ref.h"
#include "server/engine/mesh/values/plane.h"

namespace pathfinder::mesh {

// `ring` is anticlockwise. Calls `visit` with each part, as indexes into it. A part is exactly
// convex, has an area, and has at most kMaxSides sides. What rounding has turned inside out is left
// out.
void ForEachConvexPart(std::span<const Vec2> ring,
                       absl::FunctionRef<void(std::span<const uint32_t>)> visit);

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_CONVEX_PARTS_H_
