// A straight segment between two cells' centres.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_QUESTIONS_SEGMENT_H_
#define PATHFINDER_SERVER_ENGINE_GRID_QUESTIONS_SEGMENT_H_

#include <optional>

#include "server/engine/grid/spaces/grid_view.h"

namespace pathfinder {

// The first wall that the segment crosses, or that closes a corner it passes exactly through.
std::optional<Cell> FirstWallOn(GridView& view, Cell from, Cell to);

// Whether FirstWallOn would find none, but faster. Both ends are open.
bool IsSegmentClear(GridView& view, Cell from, Cell to);

// The segment's length in each cell times that cell's weight. Both ends are on the map.
double PriceOf(const GridView& view, Cell from, Cell to);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_QUESTIONS_SEGMENT_H_
