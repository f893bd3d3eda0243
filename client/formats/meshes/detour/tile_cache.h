#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_TILE_CACHE_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_TILE_CACHE_H_

#include "absl/status/status.h"
#include "client/formats/meshes/detour/tiles.h"

namespace pathfinder::meshes {

// RecastDemo's TSET holds layers of heights. Builds the polygons that a game would, with no
// obstacles.
absl::Status ReadTileCache(absl::string_view bytes, TileReader& reader);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_TILE_CACHE_H_
