// The objects of a Tiled map that lead to another place.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_WARP_OBJECTS_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_WARP_OBJECTS_H_

#include "absl/status/status.h"
#include "client/formats/grid_reader.h"
#include "client/formats/tiled/budget.h"
#include "client/formats/tiled/document.h"

namespace pathfinder::formats::tiled {

// Fills `file.warps`, and warns of objects that name a map but no place on it.
absl::Status ReadWarps(const Document& document, const WarpProperties& names, Budget& budget,
                       GridFile& file);

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_WARP_OBJECTS_H_
