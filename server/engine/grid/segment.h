// A straight segment between two squares' centres. Tiling says what each function does.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_SEGMENT_H_
#define PATHFINDER_SERVER_ENGINE_GRID_SEGMENT_H_

#include <optional>

#include "server/engine/cells/spaces/grid_view.h"

namespace pathfinder::squares {

// A wall also blocks a corner that the segment passes exactly through, by the diagonal rule.
std::optional<Cell> FirstWallOn(GridView& view, Cell from, Cell to,
                                Tiling::LastCell last = Tiling::LastCell::kMustBeOpen);
bool IsSegmentClear(GridView& view, Cell from, Cell to);
double PriceOf(const GridView& view, Cell from, Cell to);

}  // namespace pathfinder::squares

#endif  // PATHFINDER_SERVER_ENGINE_GRID_SEGMENT_H_
