#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_WELD_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_WELD_H_

#include "client/formats/meshes/surface/draft.h"

namespace pathfinder::meshes {

// Makes faces use the first of the vertices that lie within `tolerance` on every axis.
void Weld(Draft& draft, double tolerance);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_WELD_H_
