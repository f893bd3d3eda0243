// What JumpScanner would find from every jump point, worked out in advance.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_JUMPS_JUMP_GRAPH_H_
#define PATHFINDER_SERVER_ENGINE_GRID_JUMPS_JUMP_GRAPH_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "server/engine/cells/index/cell_landmarks.h"
#include "server/engine/core/search/page_array.h"
#include "server/engine/grid/jumps/corner_numbers.h"
#include "server/engine/grid/jumps/jumps.h"

namespace pathfinder {

// Its nodes are JumpNodes of CornerNumbers. Holds for any step costs that can jump. Immutable.
class JumpGraph final : public ShortcutTable {
 public:
  struct Jump {
    Node to;
    uint16_t straight_steps;
    uint16_t diagonal_steps;
  };

  // Gives up if it would take more than `max_bytes`.
  static std::unique_ptr<const JumpGraph> Build(GridView& view, const CellLandmarks& landmarks,
                                                size_t max_bytes);

  size_t places() const { return corners_.cells().size(); }
  uint32_t PlaceAt(Cell corner) const { return corners_.NumberOf(corner); }
  Cell CellAt(uint32_t place) const { return CellOf(corners_.cells()[place]); }
  const Landmarks::Row& RowAt(uint32_t place) const { return rows_[place]; }

  std::span<const Jump> From(Node node) const {
    return {jumps_.data() + first_jump_[node], jumps_.data() + first_jump_[node + 1]};
  }

  size_t bytes() const override { return charge_.bytes(); }

 private:
  explicit JumpGraph(GridView& view) : corners_(view) {}

  CornerNumbers corners_;
  PageArray<Landmarks::Row> rows_;  // A copy, which packs together what a search reads.
  std::vector<uint32_t> first_jump_;
  std::vector<Jump> jumps_;
  MemoryCharge charge_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_JUMPS_JUMP_GRAPH_H_
