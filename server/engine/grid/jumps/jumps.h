// Jump point search: on uniform cost, a cheapest path need only turn at the corners of walls.
//
// Between two such corners a path has two legs: diagonal and then straight or, without diagonal
// steps, vertical and then horizontal. The cell between the legs is never queued.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_JUMPS_JUMPS_H_
#define PATHFINDER_SERVER_ENGINE_GRID_JUMPS_JUMPS_H_

#include <cstdint>
#include <vector>

#include "server/engine/cells/spaces/grid_view.h"
#include "server/engine/cells/spaces/moves.h"
#include "server/engine/cells/spaces/open_cells.h"
#include "server/engine/cells/values/cell_nodes.h"

namespace pathfinder {

inline bool CanJump(const GridView& view) {
  return view.is_plain() && view.weights().uniform() && HasCanonicalMoves(view.rules()) &&
         view.rules().diagonals() <= Diagonals::kBothSidesOpen;
}

// Where the first of the two legs ends.
inline Cell TurnBetweenLegs(Cell from, Cell to, Diagonals diagonals) {
  if (diagonals == Diagonals::kNever) return {from.x, to.y};
  return from + StepToward(from, to) * std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
}

// Whether the open cell `cell` touches a wall at a corner alone. Every jump point does.
inline bool IsCorner(const OpenCells& open, Cell cell) {
  const uint32_t around = open.Around(cell);
  const uint32_t beside = (around >> 3 & 0b101) * 0b001'000'001;
  const uint32_t above_or_below = (around & 0b010'000'010) * 0b101 >> 1;
  return (beside & above_or_below & ~around) != 0;
}

// A jump point's node is a place, and the straight direction in which a jump arrived there.
constexpr Node JumpNode(uint32_t place, uint32_t direction) { return place << 2 | direction / 2; }
constexpr uint32_t PlaceOf(Node jump) { return jump >> 2; }
constexpr uint32_t ArrivalOf(Node jump) { return (jump & 3) * 2; }

// Finds jump points by scanning bitmaps. Their places are NodeAt their cells.
class JumpScanner {
 public:
  // Looks no farther than `window`, a part of the map.
  JumpScanner(const OpenCells& open, Diagonals diagonals, const Box& window)
      : open_(open),
        diagonals_(diagonals),
        canonical_(CanonicalMoves(diagonals)),
        window_(window) {}

  // The moves worth trying from the open cell `cell`, after a step in direction `arrival`.
  uint32_t MovesFrom(Cell cell, uint32_t arrival = kNoDirection) const {
    return canonical_[arrival][open_.Around(cell)];
  }

  // Whether a scan in `direction` makes a first leg, scanning onward from each of its cells.
  bool IsSweep(uint32_t direction) const {
    return diagonals_ == Diagonals::kNever ? kDirections[direction].y != 0 : direction % 2 == 1;
  }

  // Replaces `jumps` with those found by `moves`, sweeping no more than `max_sweep` cells.
  [[gnu::noinline]] void Scan(Cell from, uint32_t moves, std::vector<Node>& jumps,
                              int32_t max_sweep = kMaxSheetSide) const;

  void ScanOnward(Node jump, std::vector<Node>& jumps) const {
    const Cell cell = CellOf(PlaceOf(jump));
    Scan(cell, MovesFrom(cell, ArrivalOf(jump)), jumps);
  }

  // Whether a scan in the straight direction `arrival` would stop at the open cell `cell`.
  bool IsJumpPoint(Cell cell, uint32_t arrival) const;

  Cell TurnBetween(Cell from, Cell to) const { return TurnBetweenLegs(from, to, diagonals_); }

  bool HasTwoLegRoute(Cell from, Cell to) const {
    const Cell turn = TurnBetween(from, to);
    return window_.Contains(to) && open_.IsClear(turn, to) && open_.IsClear(from, turn);
  }

 private:
  template <int kDx, int kDy>
  void SweepDiagonally(Cell from, int32_t max_steps, std::vector<Node>& jumps) const;
  template <int kDy>
  void SweepVertically(Cell from, int32_t max_steps, std::vector<Node>& jumps) const;

  const OpenCells& open_;
  const Diagonals diagonals_;
  const std::array<MoveTable, 9>& canonical_;
  const Box window_;
};

// The space of jump points, found as the search goes.
class ScannedJumps {
 public:
  ScannedJumps(const JumpScanner& scanner, const Box& window, Metric metric,
               InterruptibleWork& work)
      : scanner_(scanner),
        slots_(window, {window.left, window.top}),
        metric_(metric),
        work_(work) {}

  size_t slots() const { return slots_.size(); }
  size_t SlotOf(Node node) const { return slots_.SlotOf(CellAt(node)); }
  static Cell CellAt(Node node) { return CellOf(PlaceOf(node)); }

  template <typename Relax>
  void ForEachFirstJump(Cell start, Relax relax) {
    std::vector<Node>& jumps = work_.scratch().nodes;
    scanner_.Scan(start, scanner_.MovesFrom(start), jumps);
    for (const Node next : jumps) relax(next, metric_.Between(start, CellAt(next)));
  }

  template <typename Relax>
  void ForEachSuccessor(Node node, Node /*parent*/, Relax relax) {
    std::vector<Node>& jumps = work_.scratch().nodes;
    scanner_.ScanOnward(node, jumps);
    work_.Spend(kWorkPerScan);
    for (const Node next : jumps) relax(next, metric_.Between(CellAt(node), CellAt(next)));
  }

 private:
  static constexpr int64_t kWorkPerScan = 8;

  const JumpScanner& scanner_;
  const CellSlots slots_;
  const Metric metric_;
  InterruptibleWork& work_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_JUMPS_JUMPS_H_
