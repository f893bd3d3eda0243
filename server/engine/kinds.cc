#include "server/engine/kinds.h"

#include <array>

#include "server/engine/graph/graph_map.h"
#include "server/engine/grid/square_tiling.h"
#include "server/engine/hex/hex_tiling.h"

namespace pathfinder {

MapKinds AllMapKinds() {
  static constexpr std::array kKinds = {&kGridKind, &kGraphKind, &kHexKind};
  return kKinds;
}

}  // namespace pathfinder
