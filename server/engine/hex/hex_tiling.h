// The kind of map whose cells are hexagons.

#ifndef PATHFINDER_SERVER_ENGINE_HEX_HEX_TILING_H_
#define PATHFINDER_SERVER_ENGINE_HEX_HEX_TILING_H_

#include <cstdint>

#include "server/engine/cells/grid_map.h"
#include "server/engine/cells/tiling.h"

namespace pathfinder {

extern const MapKind kHexKind;

// The rows or columns that lie half a cell further along. Stored by number.
enum class Stagger : uint8_t { kOddRows, kEvenRows, kOddColumns, kEvenColumns };

const Tiling& HexTiling(Stagger stagger);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_HEX_HEX_TILING_H_
