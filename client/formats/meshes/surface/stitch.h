#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_STITCH_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_STITCH_H_

#include <cstddef>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/meshes/surface/draft.h"

namespace pathfinder::meshes {

// When two edges that share no vertices are a passage.
struct Seams {
  double tolerance = 0;  // How far apart they may lie in plan view. Above 0.
  double step = 0;       // How far one may lie above the other.
  // Detour's rule: it is enough that they cross, or are within a step at one end.
  bool either_end = false;
};

struct Stitching {
  size_t seams = 0;
  // Upright faces with no area from above, which join two sides that cannot share vertices: a
  // nearer floor has the edge, or sharing would move a vertex by over a step. Add them last.
  Faces risers;
  std::vector<Vertex> left_open;  // Seams that needed a riser, but are not exactly in line.
};

// Gives the faces on both sides of each seam the same vertices along it. Faces must turn left.
absl::StatusOr<Stitching> Stitch(Draft& draft, const Seams& seams);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_STITCH_H_
