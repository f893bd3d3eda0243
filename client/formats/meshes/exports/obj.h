#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_OBJ_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_OBJ_H_

#include "absl/status/status.h"
#include "client/formats/meshes/exports/scene.h"

namespace pathfinder::meshes {

// Adds the faces of a Wavefront OBJ file. Objects and groups are both names for `objects`.
absl::Status ReadObj(absl::string_view text, ObjectFilter& objects, Draft& draft);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_OBJ_H_
