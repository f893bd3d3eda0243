// Joins the levels of a Tiled or LDtk world where they touch.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_SEAMS_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_SEAMS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"
#include "client/formats/grids/worlds/found_links.h"

namespace pathfinder::formats {

// A link for each straight step off one level and onto another. It has the terrain of the cell that
// it enters, so that it costs what such a step does under any request's terrain rules.
absl::StatusOr<FoundLinks> FindSeams(const std::vector<GridFile>& levels, double step_cost);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_SEAMS_H_
