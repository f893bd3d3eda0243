// The space of a JumpGraph, entered from any start.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_JUMPS_TABLED_JUMPS_H_
#define PATHFINDER_SERVER_ENGINE_GRID_JUMPS_TABLED_JUMPS_H_

#include <cstdint>
#include <vector>

#include "server/engine/cells/index/grid_index.h"
#include "server/engine/grid/jumps/jump_graph.h"
#include "server/engine/grid/jumps/jumps.h"

namespace pathfinder {

// The start is no jump point, so its jumps must be scanned for. On open ground that would take
// longer than the rest of the search, and mostly look the wrong way. So each of its sweeps is cut
// into stages, which are nodes too, and are scanned only if the search comes to them.
class TabledJumps {
 public:
  // `usable` has shortcuts, and `scanner` looks at the whole map. Borrows its arguments.
  TabledJumps(const UsableIndexes& usable, const JumpScanner& scanner, Cell start, Metric metric,
              InterruptibleWork& work)
      : graph_(static_cast<const JumpGraph&>(*usable.shortcuts)),
        landmarks_(*usable.landmarks),
        first_stage_(JumpNode(graph_.places(), 0)),
        scanner_(scanner),
        start_(start),
        metric_(metric),
        jumps_(work.scratch().nodes) {}

  size_t slots() const { return graph_.places() + 8 * (kMaxSheetSide / kStageCells + 1); }
  static size_t SlotOf(Node node) { return PlaceOf(node); }

  Cell CellAt(Node node) const {
    if (node < first_stage_) return graph_.CellAt(PlaceOf(node));
    const auto stage = static_cast<int32_t>(PlaceOf(node - first_stage_));
    return start_ + kDirections[stage % 8] * (1 + stage / 8 * kStageCells);
  }

  const Landmarks::Row& RowAt(Node node) const {
    return node < first_stage_ ? graph_.RowAt(PlaceOf(node)) : landmarks_.At(CellAt(node));
  }

  template <typename Relax>
  void ForEachFirstJump(Cell start, Relax relax) const {
    uint32_t moves = scanner_.MovesFrom(start);
    for (uint32_t direction = 0; direction < 8; ++direction) {
      if ((moves >> direction & 1) == 0 || !scanner_.IsSweep(direction)) continue;
      moves ^= 1 << direction;
      relax(first_stage_ + JumpNode(direction, 0), metric_.Between({}, kDirections[direction]));
    }
    ScanFrom(start, moves, relax);
  }

  template <typename Relax>
  void ForEachSuccessor(Node node, Node /*parent*/, Relax relax) const {
    if (node >= first_stage_) return ScanStage(node, relax);
    for (const JumpGraph::Jump& jump : graph_.From(node)) {
      relax(jump.to,
            jump.straight_steps * metric_.straight + jump.diagonal_steps * metric_.diagonal);
    }
  }

 private:
  static constexpr int32_t kStageCells = 16;

  template <typename Relax>
  void ScanStage(Node stage, Relax relax) const {
    const uint32_t direction = PlaceOf(stage - first_stage_) % 8;
    const Cell cell = CellAt(stage);
    ScanFrom(cell, scanner_.MovesFrom(cell, direction), relax);
    const Node next = stage + JumpNode(8, 0);
    if (scanner_.HasTwoLegRoute(cell, CellAt(next)))
      relax(next, metric_.Between(cell, CellAt(next)));
  }

  template <typename Relax>
  void ScanFrom(Cell from, uint32_t moves, Relax relax) const {
    scanner_.Scan(from, moves, jumps_, kStageCells - 1);
    for (const Node jump : jumps_) {
      const Cell cell = ScannedJumps::CellAt(jump);
      relax(JumpNode(graph_.PlaceAt(cell), ArrivalOf(jump)), metric_.Between(from, cell));
    }
  }

  const JumpGraph& graph_;
  const CellLandmarks& landmarks_;
  const Node first_stage_;  // Stages are numbered by direction, plus 8 for each stage before.
  const JumpScanner& scanner_;
  const Cell start_;
  const Metric metric_;
  std::vector<Node>& jumps_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_JUMPS_TABLED_JUMPS_H_
