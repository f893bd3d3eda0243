// The kind of map whose cells are squares.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_SQUARE_TILING_H_
#define PATHFINDER_SERVER_ENGINE_GRID_SQUARE_TILING_H_

#include "server/engine/cells/grid_map.h"
#include "server/engine/cells/tiling.h"

namespace pathfinder {

extern const MapKind kGridKind;

const Tiling& SquareTiling();

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_SQUARE_TILING_H_
