// A straight segment between two hexagons' centres. Tiling says what each function does.

#ifndef PATHFINDER_SERVER_ENGINE_HEX_SEGMENT_H_
#define PATHFINDER_SERVER_ENGINE_HEX_SEGMENT_H_

#include <optional>

#include "server/engine/cells/spaces/grid_view.h"
#include "server/engine/hex/axial.h"

namespace pathfinder::hexagons {

// Along an edge or through a vertex, the cells on both sides count, so no corner is cut.
std::optional<Cell> FirstWallOn(const Lattice& lattice, GridView& view, Cell from, Cell to,
                                Tiling::LastCell last);
double PriceOf(const Lattice& lattice, const GridView& view, Cell from, Cell to);

}  // namespace pathfinder::hexagons

#endif  // PATHFINDER_SERVER_ENGINE_HEX_SEGMENT_H_
