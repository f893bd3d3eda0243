// A grid as one request sees it: under its movement and penalties, with its avoided cells as walls.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SPACES_GRID_VIEW_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SPACES_GRID_VIEW_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/engine/cells/spaces/open_cells.h"
#include "server/engine/cells/spaces/penalty_field.h"
#include "server/engine/cells/values/grid.h"
#include "server/engine/cells/values/rules.h"
#include "server/engine/core/search/interruptible_work.h"
#include "server/engine/core/search/scratch.h"

namespace pathfinder {

// Open cells worked out for one request, a block at a time.
struct Overlay : Scratch::Part {
  size_t bytes() const override { return open.bytes() + BytesOf(block_stamps); }

  OpenCells open;
  std::vector<uint64_t> block_stamps;
  uint64_t stamp = 0;  // Marks the blocks that are ready.
};

// Reads a ready-made bitmap when one fits. Otherwise it works out the blocks that are asked for in
// the scratch's overlay, so a short query never pays for the whole map; only the newest such view
// of an overlay may be used. Borrows all of its arguments.
class GridView {
 public:
  // `ready_made` is the whole grid's open cells under `rules`, or null. `overlay` is the scratch's
  // own unless given.
  GridView(const Grid& grid, const Rules& rules, const OpenCells* ready_made,
           InterruptibleWork& work, Overlay* overlay = nullptr);

  // `view` under `rules`, which have the same walls, and without its penalties. Both stay usable.
  GridView(const GridView& view, const Rules& rules);

  void Penalise(PenaltyField* penalties) { penalties_ = penalties; }  // Null for none.
  PenaltyField* penalties() const { return penalties_; }

  // Whether terrain and walls alone decide each step: square cells, and no links, barred steps or
  // penalties.
  bool is_plain() const { return plain_grid_ && penalties_ == nullptr; }

  // Makes `rects` walls, but for the cells under an agent at `start`. Replaces earlier ones.
  void Avoid(std::span<const Rect> rects, std::optional<Cell> start);
  bool avoids() const { return !avoided_.empty(); }
  std::span<const Box> avoided() const { return avoided_; }

  // False proves that no position in `cells` is avoided.
  bool MayAvoidAnyOf(const Box& cells) const;

  const Grid& grid() const { return grid_; }
  const Rules& rules() const { return rules_; }
  const WeightRange& weights() const { return weights_; }
  InterruptibleWork& work() const { return work_; }

  // The steps' costs on the cheapest terrain.
  Metric cheapest() const { return rules_.steps().Times(weights_.least); }
  double WeightAt(Cell cell) const { return rules_.WeightOf(grid_.TerrainAt(cell)); }

  double PenaltyAt(Cell cell) const { return penalties_ ? penalties_->At(cell) : 0; }

  // The most units that a path may have if its true cost is `max_cost`.
  double ToLimit(double max_cost) const {
    // Links and penalties are rounded as terrain is.
    return rules_.ToLimit(max_cost) *
           (grid_.links().empty() && penalties_ == nullptr ? 1 : 1 + 0x1p-24);
  }

  // A bit for each direction in which an agent at the open cell `cell` may not leave.
  uint32_t BarredAt(Cell cell) const {
    if (grid_.barred() == nullptr) return 0;
    return rules_.footprint().is_one_cell() ? grid_.barred()->At(cell) : BarredUnderAgent(cell);
  }

  // A bit for each direction in which the agent can step from the open cell `cell`.
  uint32_t MovesFrom(Cell cell);

  // From an open cell. Each is infinity if the agent cannot go that way.
  double StepCost(Cell from, uint8_t direction);
  double LinkCost(const CellLink& link, Cell to) {
    return IsOpen(to) ? rules_.UnitsOf(link) + PenaltyAt(to) : kInfinity;
  }

  // The result is right for `cells` and those beside them.
  const OpenCells& OpenIn(const Box& cells) {
    if (lazy_) Prepare(cells);
    return *open_;
  }

  // `cell` may be off the map.
  bool IsOpen(Cell cell) {
    return grid_.bounds().Contains(cell) && OpenIn(Box::Around(cell, 0)).IsOpen(cell);
  }

 private:
  uint32_t BarredUnderAgent(Cell cell) const;
  void UseOverlay();
  [[gnu::noinline]] void Prepare(const Box& cells);
  void Fill(const Box& blocks);
  void AvoidAllButFootprint(std::span<const Box> near_agent, Cell start);

  const Grid& grid_;
  const Rules& rules_;
  const WeightRange weights_;
  const OpenCells* const ready_made_;
  InterruptibleWork& work_;
  const OpenCells* open_;
  Overlay* overlay_;  // Null until it is needed.
  const bool plain_grid_;
  PenaltyField* penalties_ = nullptr;
  bool lazy_ = false;
  std::vector<Box> avoided_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SPACES_GRID_VIEW_H_
