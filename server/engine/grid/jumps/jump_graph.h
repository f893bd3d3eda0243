// What JumpScanner would find from every jump point, worked out in advance.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_JUMPS_JUMP_GRAPH_H_
#define PATHFINDER_SERVER_ENGINE_GRID_JUMPS_JUMP_GRAPH_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "server/engine/cells/index/cell_places.h"
#include "server/engine/grid/jumps/jumps.h"

namespace pathfinder {

// Its nodes are JumpNodes of CellPlaces. Holds for any step costs that can jump. Immutable.
class JumpGraph final : public ShortcutTable {
 public:
  struct Jump {
    Node to;
    uint16_t straight_steps;
    uint16_t diagonal_steps;
  };

  // `nodes` is each place's NodeAt. Gives up if it would take more than `max_bytes`.
  static std::unique_ptr<const JumpGraph> Build(GridView& view, const CellPlaces& places,
                                                std::span<const Node> nodes, size_t max_bytes);

  size_t places() const { return cells_.size(); }
  Cell CellAt(uint32_t place) const { return CellOf(cells_[place]); }
  std::span<const Jump> From(Node node) const {
    return {jumps_.data() + first_jump_[node], jumps_.data() + first_jump_[node + 1]};
  }

  size_t bytes() const override { return BytesOf(cells_, first_jump_, jumps_); }

 private:
  std::vector<Node> cells_;
  std::vector<uint32_t> first_jump_;
  std::vector<Jump> jumps_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_JUMPS_JUMP_GRAPH_H_
