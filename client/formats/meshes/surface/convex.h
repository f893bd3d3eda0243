#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_CONVEX_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_CONVEX_H_

#include <span>
#include <vector>

#include "client/formats/meshes/surface/draft.h"

namespace pathfinder::meshes {

// Whether it turns left once round, exactly. Corners on a straight edge are allowed.
bool IsConvex(std::span<const Vertex> vertices, Face face);

// Cuts a face that turns left into convex ones of at most kMaxCornersOfFace, between its own
// corners. Empty if its outline crosses itself.
std::vector<std::vector<Corner>> ConvexParts(std::span<const Vertex> vertices, Face face);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_CONVEX_H_
