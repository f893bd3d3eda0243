#include "server/engine/kinds.h"

#include <array>

#include "server/engine/graph/graph_map.h"
#include "server/engine/grid/grid_map.h"

namespace pathfinder {

MapKinds AllMapKinds() {
  static constexpr std::array kKinds = {&kGridKind, &kGraphKind};
  return kKinds;
}

}  // namespace pathfinder
