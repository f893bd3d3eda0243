#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_POLYANYA_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_POLYANYA_H_

#include "absl/status/statusor.h"
#include "client/formats/meshes/surface/draft.h"

namespace pathfinder::meshes {

// Polyanya's .mesh, version 2 or 3. Its (x, y) becomes (x, 0, y).
absl::StatusOr<Draft> ReadPolyanya(absl::string_view text);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_POLYANYA_H_
