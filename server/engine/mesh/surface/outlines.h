// The polygons as they lie in plan view.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_OUTLINES_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_OUTLINES_H_

#include <cstdint>
#include <span>

#include "absl/functional/function_ref.h"
#include "server/engine/mesh/values/polygons.h"

namespace pathfinder::mesh {

struct Outline {
  uint32_t polygon;
  std::span<const Vec2> points;        // Anticlockwise.
  std::span<const uint32_t> vertices;  // Numbered afresh: the ends of a vertical edge are one.
};

// A polygon with no area in plan view, such as the riser of a step, has no outline. Nor has a
// sliver that rounding has folded over its neighbours. The polygons on its two sides take each
// other's vertices instead, and so become neighbours.
// False if that would give them many times the corners that were uploaded.
[[nodiscard]] bool ForEachOutline(const Polygons& polygons,
                                  absl::FunctionRef<void(const Outline&)> visit);

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_OUTLINES_H_
