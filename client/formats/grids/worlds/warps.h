// Follows the warps of Tiled maps to the levels that they name.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_WARPS_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_WARPS_H_

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"
#include "client/formats/grids/worlds/found_links.h"

namespace pathfinder::formats {

// A one-way link from each open cell of each warp. Unset `units` are tiles, unless most targets lie
// on their map only as pixels.
absl::StatusOr<FoundLinks> FollowWarps(const std::vector<GridFile>& levels,
                                       std::optional<WarpUnits> units, double cost);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_WARPS_H_
