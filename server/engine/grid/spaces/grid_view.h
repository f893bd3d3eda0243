// A grid as one request sees it: under its movement, and with its avoided cells as walls.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_SPACES_GRID_VIEW_H_
#define PATHFINDER_SERVER_ENGINE_GRID_SPACES_GRID_VIEW_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/engine/core/search/interruptible_work.h"
#include "server/engine/core/search/scratch.h"
#include "server/engine/grid/spaces/open_cells.h"
#include "server/engine/grid/values/grid.h"
#include "server/engine/grid/values/rules.h"

namespace pathfinder {

// Open cells worked out for one request, a block at a time.
struct Overlay final : Scratch::Part {
  size_t bytes() const override { return open.bytes() + BytesOf(block_stamps); }

  OpenCells open;
  std::vector<uint64_t> block_stamps;
  uint64_t stamp = 0;  // Marks the blocks that are ready.
};

// Reads a ready-made bitmap when one fits. Otherwise it works out the blocks that are asked for in
// the scratch's overlay, so a short query never pays for the whole map; only the newest such view
// of a scratch may be used. Borrows all of its arguments.
class GridView {
 public:
  // `ready_made` is the whole grid's open cells under `rules`, or null.
  GridView(const Grid& grid, const Rules& rules, const OpenCells* ready_made,
           InterruptibleWork& work);

  // Makes `rects` walls, but for the cells under an agent at `start`. Replaces earlier ones.
  void Avoid(std::span<const Rect> rects, std::optional<Cell> start);
  bool avoids() const { return !avoided_.empty(); }

  // False proves that no position in `cells` is avoided.
  bool MayAvoidAnyOf(const Box& cells) const;

  const Grid& grid() const { return grid_; }
  const Rules& rules() const { return rules_; }
  const WeightRange& weights() const { return weights_; }
  InterruptibleWork& work() const { return work_; }

  // The steps' costs on the cheapest terrain.
  Metric cheapest() const { return rules_.steps().Times(weights_.least); }
  double WeightAt(Cell cell) const { return rules_.WeightOf(grid_.TerrainAt(cell)); }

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
  Overlay* overlay_ = nullptr;  // Set once it is needed.
  bool lazy_ = false;
  std::vector<Box> avoided_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_SPACES_GRID_VIEW_H_
