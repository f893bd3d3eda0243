#include "server/engine/grid/jumps/jump_graph.h"

namespace pathfinder {

std::unique_ptr<const JumpGraph> JumpGraph::Build(GridView& view, const CellPlaces& places,
                                                  std::span<const Node> nodes, size_t max_bytes) {
  const Box bounds = view.grid().bounds();
  const JumpScanner scanner(view.OpenIn(bounds), view.rules().diagonals(), bounds);
  JumpGraph graph;
  graph.cells_.assign(nodes.begin(), nodes.begin() + places.key_cells());
  graph.first_jump_.reserve(4 * graph.cells_.size() + 1);
  const size_t fixed_bytes = graph.bytes();
  // Growing would need the room three times over. What is not used is never touched.
  graph.jumps_.reserve(max_bytes / sizeof(Jump) + 1024);
  std::vector<Node> found;
  for (const Node node : graph.cells_) {
    const Cell cell = CellOf(node);
    for (uint32_t arrival = 0; arrival < 8; arrival += 2) {
      graph.first_jump_.push_back(graph.jumps_.size());
      if (!scanner.IsJumpPoint(cell, arrival)) continue;
      scanner.ScanOnward(JumpNode(node, arrival), found);
      for (const Node jump : found) {
        const Cell to = ScannedJumps::CellAt(jump);
        const int32_t dx = std::abs(to.x - cell.x);
        const int32_t dy = std::abs(to.y - cell.y);
        graph.jumps_.push_back({JumpNode(places.PlaceAt(to), ArrivalOf(jump)),
                                static_cast<uint16_t>(std::abs(dx - dy)),
                                static_cast<uint16_t>(std::min(dx, dy))});
      }
    }
    const size_t bytes = fixed_bytes + graph.jumps_.size() * sizeof(Jump);
    if (bytes > max_bytes || !view.work().Spend(16)) return nullptr;
  }
  graph.first_jump_.push_back(graph.jumps_.size());
  graph.jumps_.shrink_to_fit();
  return std::make_unique<const JumpGraph>(std::move(graph));
}

}  // namespace pathfinder
