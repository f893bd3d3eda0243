#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_FINISH_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_FINISH_H_

#include "absl/status/statusor.h"
#include "client/formats/meshes/surface/draft.h"
#include "client/formats/meshes/surface/mesh.h"
#include "client/formats/meshes/surface/stitch.h"

namespace pathfinder::meshes {

struct Joining {
  // The file's indexes do not say which faces are neighbours: vertices within the seams' tolerance
  // are one, and faces far thinner than that are none.
  bool weld = false;
  Seams seams;
  bool slivers_are_normal = false;  // So that dropping one is worth no warning.
};

// Welds, stitches and splits, and says what it had to drop. Polygons keep the order of the faces,
// and a link costs its length. `z_up` undoes TurnZUpToY.
absl::StatusOr<MeshFile> Finish(Draft draft, const Joining& joining, bool z_up = false);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_FINISH_H_
