// The parts of a grid that steps or links join in either direction, held as runs of open cells.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_INDEX_REGION_RUNS_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_INDEX_REGION_RUNS_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "server/engine/cells/spaces/open_cells.h"
#include "server/engine/cells/values/grid.h"

namespace pathfinder {

// Immutable.
class RegionRuns {
 public:
  // The cells [left, right) of a row.
  struct Run {
    uint16_t left;
    uint16_t right;
    uint32_t region;
  };

  // Only kAlways connects more than straight steps do.
  static bool JoinsCorners(Diagonals rule) { return rule == Diagonals::kAlways; }

  RegionRuns(const Grid& grid, const OpenCells& open, const Rules& rules);

  uint32_t count() const { return count_; }

  // The runs of row `y` that end after column `from`.
  std::span<const Run> RunsIn(int32_t y, int32_t from = 0) const {
    const Run* const end = runs_.data() + first_run_[y + 1];
    return {std::partition_point(runs_.data() + first_run_[y], end,
                                 [&](const Run& run) { return run.right <= from; }),
            end};
  }

  // `cell` is open.
  uint32_t RegionOf(Cell cell) const { return RunsIn(cell.y, cell.x).front().region; }

  size_t bytes() const { return charge_.bytes(); }

 private:
  std::vector<uint32_t> first_run_;
  std::vector<Run> runs_;
  uint32_t count_ = 0;
  MemoryCharge charge_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_INDEX_REGION_RUNS_H_
