// Makes the terrains of separate files mean the same on one map.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_TERRAINS_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_TERRAINS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"

namespace pathfinder::formats {

// The rules that serve all the levels. Where two give one number different costs, the later level's
// terrain is renumbered, with a note.
absl::StatusOr<std::vector<TerrainRule>> UnifyTerrains(std::vector<GridFile>& levels);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_TERRAINS_H_
