#include "server/query/query.h"

#include "server/index/graph_index.h"
#include "server/search/cell_nodes.h"

namespace pathfinder {

size_t ScratchBytesFor(const IndexedMap& map) {
  if (map.graph()) return map.graph_index().arcs().slots() * sizeof(NodeState);
  const size_t overlay_bytes = 2 * OpenCells::BlocksFor(*map.grid()).area() / 8;
  return CellSlots(map.grid()->bounds(), {}).size() * sizeof(NodeState) + overlay_bytes;
}

}  // namespace pathfinder
