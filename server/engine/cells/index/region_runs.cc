#include "server/engine/cells/index/region_runs.h"

#include "server/engine/core/search/disjoint_sets.h"

namespace pathfinder {

RegionRuns::RegionRuns(const Grid& grid, const OpenCells& open, const Rules& rules) {
  first_run_.reserve(grid.height() + 1);
  for (int32_t y = 0; y < grid.height(); ++y) {
    first_run_.push_back(runs_.size());
    for (int32_t x = 0; (x = open.rows().Next(true, x, grid.width(), y)) < grid.width();) {
      const int32_t left = std::exchange(x, open.rows().Next(false, x, grid.width(), y));
      runs_.push_back({static_cast<uint16_t>(left), static_cast<uint16_t>(x), 0});
    }
  }
  first_run_.push_back(runs_.size());
  runs_.shrink_to_fit();

  DisjointSets sets(runs_.size());
  const auto steps_down = [&](Cell from, int32_t dx) {
    return JoinsCorners(rules.diagonals()) &&
           (grid.tiling().NeighboursOf(from) >> DirectionOf({dx, 1}) & 1) != 0;
  };
  for (int32_t y = 1; y < grid.height(); ++y) {
    uint32_t above = first_run_[y - 1];
    uint32_t below = first_run_[y];
    while (above < first_run_[y] && below < first_run_[y + 1]) {
      const Run& a = runs_[above];
      const Run& b = runs_[below];
      if ((a.left < b.right && b.left < a.right) ||
          (a.right == b.left && steps_down({a.right - 1, y - 1}, 1)) ||
          (b.right == a.left && steps_down({a.left, y - 1}, -1))) {
        sets.Join(above, below);
      }
      ++(a.right < b.right ? above : below);
    }
  }
  const auto run_of = [&](Node node) {
    return RunsIn(CellOf(node).y, CellOf(node).x).data() - runs_.data();
  };
  for (const CellLink& link : grid.links().all()) {
    if (rules.IsOpen(link.terrain) && open.IsOpen(CellOf(link.start)) &&
        open.IsOpen(CellOf(link.end))) {
      sets.Join(run_of(link.start), run_of(link.end));
    }
  }
  const Labels labels = std::move(sets).Label();
  for (size_t i = 0; i < runs_.size(); ++i) runs_[i].region = labels.of_item[i];
  count_ = labels.count;
  charge_ = MemoryCharge(grid.meter(), BytesOf(first_run_, runs_));
}

}  // namespace pathfinder
