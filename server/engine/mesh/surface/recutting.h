// Brings faces up to date with a change of obstacles.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_RECUTTING_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_RECUTTING_H_

#include <memory>
#include <span>

#include "server/engine/mesh/surface/blocker.h"
#include "server/engine/mesh/surface/ground.h"

namespace pathfinder::mesh {

// `changed` are the obstacles that have come or gone, and `blockers` all that there now are, by ID.
// It replaces the pieces of the faces that the change touches, and of their neighbours.
absl::Status Recut(const Ground& ground, std::span<const Blocker* const> changed,
                   std::span<const std::shared_ptr<const Blocker>> blockers, Faces& faces);

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_RECUTTING_H_
