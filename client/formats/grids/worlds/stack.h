// Makes one map of several levels.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_STACK_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_STACK_H_

#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"

namespace pathfinder::formats {

// Pads the levels with wall to one size, with each editor's tile 0,0 at the same cell. Gathers
// their notes and warnings, but leaves out their links. May renumber the terrains of `levels`.
absl::StatusOr<GridFile> StackLevels(std::vector<GridFile>& levels);

// Where a level's own cell lies on the stack.
Place PlaceOnStack(Place own, const GridFile& level, const GridFile& stack);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_STACK_H_
