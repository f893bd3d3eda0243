#include "server/engine/grid/jumps/jump_graph.h"

namespace pathfinder {

std::unique_ptr<const JumpGraph> JumpGraph::Build(GridView& view, const CellLandmarks& landmarks,
                                                  size_t max_bytes) {
  const Box bounds = view.grid().bounds();
  const JumpScanner scanner(view.OpenIn(bounds), view.rules().diagonals(), bounds);
  JumpGraph graph(view);
  const size_t fixed_bytes = graph.corners_.bytes() +
                             (graph.places() + 1) * (sizeof(Landmarks::Row) + 4 * sizeof(uint32_t));
  if (fixed_bytes > max_bytes || view.work().interrupted()) return nullptr;
  graph.first_jump_.reserve(4 * graph.places() + 1);
  // Growing would need the room three times over. What is not used is never touched.
  graph.jumps_.reserve((max_bytes - fixed_bytes) / sizeof(Jump) + 1024);
  std::vector<Node> found;
  for (const Node node : graph.corners_.cells()) {
    const Cell cell = CellOf(node);
    for (uint32_t arrival = 0; arrival < 8; arrival += 2) {
      graph.first_jump_.push_back(graph.jumps_.size());
      if (!scanner.IsJumpPoint(cell, arrival)) continue;
      scanner.ScanOnward(JumpNode(node, arrival), found);
      for (const Node jump : found) {
        const Cell to = ScannedJumps::CellAt(jump);
        const int32_t dx = std::abs(to.x - cell.x);
        const int32_t dy = std::abs(to.y - cell.y);
        graph.jumps_.push_back({JumpNode(graph.PlaceAt(to), ArrivalOf(jump)),
                                static_cast<uint16_t>(std::abs(dx - dy)),
                                static_cast<uint16_t>(std::min(dx, dy))});
      }
    }
    const size_t bytes = fixed_bytes + graph.jumps_.size() * sizeof(Jump);
    if (bytes > max_bytes || !view.work().Spend(16)) return nullptr;
  }
  graph.first_jump_.push_back(graph.jumps_.size());
  graph.jumps_.shrink_to_fit();

  graph.rows_ = PageArray<Landmarks::Row>(graph.places());
  graph.rows_.PreferHugePages();
  for (uint32_t place = 0; place < graph.places(); ++place)
    graph.rows_[place] = landmarks.At(graph.CellAt(place));
  graph.charge_ = MemoryCharge(view.grid().meter(), fixed_bytes + BytesOf(graph.jumps_));
  return std::make_unique<const JumpGraph>(std::move(graph));
}

}  // namespace pathfinder
