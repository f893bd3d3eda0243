#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_STRAY_LINKS_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_STRAY_LINKS_H_

#include <span>

#include "absl/status/status.h"
#include "client/formats/meshes/surface/draft.h"

namespace pathfinder::meshes {

// Engines leave out a link that has no polygon near an end, whereas the server would move that end
// any distance. Near is within the link's radius, and in height within `slack` more.
absl::Status DropStrayLinks(Draft& draft, std::span<const double> radii, double slack);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_STRAY_LINKS_H_
