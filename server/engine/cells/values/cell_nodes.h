// Cells as the nodes of a search.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_VALUES_CELL_NODES_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_VALUES_CELL_NODES_H_

#include <cstddef>
#include <cstdint>

#include "server/engine/core/geometry.h"
#include "server/engine/core/search/open_list.h"

namespace pathfinder {

// Nodes order as cells do: by y, then x.
constexpr Node NodeAt(Cell cell) { return static_cast<Node>(cell.y * 0x10000 + cell.x); }
constexpr Cell CellOf(Node node) {
  return {static_cast<int32_t>(node & 0xFFFF), static_cast<int32_t>(node >> 16)};
}

// Gives each cell of a box a slot, row by row, counting from `first` and wrapping round. Searches
// that all count from their start reuse the same few cache lines, wherever on the map they are.
class CellSlots {
 public:
  CellSlots(const Box& box, Cell first)
      // An odd stride keeps a column's cells out of each other's cache sets.
      : stride_(box.width() | 1),
        size_(stride_ * box.height()),
        origin_(first.y * stride_ + first.x) {}

  size_t size() const { return size_; }

  size_t SlotOf(Cell cell) const {
    const int32_t slot = cell.y * stride_ + cell.x - origin_;
    return static_cast<uint32_t>(slot + (size_ & (slot >> 31)));
  }

 private:
  int32_t stride_;
  int32_t size_;
  int32_t origin_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_VALUES_CELL_NODES_H_
