#include "server/engine/kinds.h"

#include <array>

#include "server/engine/graph/graph_map.h"
#include "server/engine/grid/square_tiling.h"
#include "server/engine/hex/hex_tiling.h"
#include "server/engine/mesh/mesh_map.h"

namespace pathfinder {

MapKinds AllMapKinds() {
  static constexpr std::array kKinds = {&kGridKind, &kGraphKind, &kHexKind, &kMeshKind};
  return kKinds;
}

}  // namespace pathfinder
