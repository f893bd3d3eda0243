// Each cell's distances from the landmarks, in pages that versions and forks share.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_INDEX_CELL_LANDMARKS_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_INDEX_CELL_LANDMARKS_H_

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "server/engine/cells/index/region_runs.h"
#include "server/engine/cells/spaces/grid_view.h"
#include "server/engine/cells/tiles/lattice.h"
#include "server/engine/cells/values/edited_pages.h"
#include "server/engine/core/search/landmarks.h"

namespace pathfinder {

// The bounds hold for as long as no step costs less than the difference of its ends' distances. So
// new walls and dearer steps leave them true, and other edits need only lower some distances.
// Immutable.
class CellLandmarks {
 public:
  using Row = Landmarks::Row;

  CellLandmarks(GridView& view, const RegionRuns& regions);

  // Whether Mended can serve `grid`. Distances over TwoWaySteps cannot take in a link.
  bool CanMendFor(const Grid& grid) const { return !repriced_ || grid.links().empty(); }

  // For `view`, whose steps may have been opened or made cheaper at `positions`. In
  // landmark_repair.cc.
  CellLandmarks Mended(GridView& view, std::span<const Box> positions) const;

  // `cell` is on the map.
  const Row& At(Cell cell) const { return PageAt(PageOf(cell))[OffsetOf(cell)]; }

  // Starts to load the rows of the `wanted` lanes, which are on the map. The others get any row.
  void FetchRowsOn(const Side& side, uint32_t wanted,
                   std::array<const Row*, kSideLanes>& rows) const {
    static constexpr Row kAnyRow = {};
    // Whichever way a side runs, the lanes from one of these to the next are on one page.
    constexpr std::array kBreaks = {0, 1, kSide, kSide + 1, kSideLanes};
    const int32_t stride = side.step.y * kSide + side.step.x;
#pragma GCC unroll 4
    for (size_t i = 0; i + 1 < kBreaks.size(); ++i) {
      const uint32_t lanes = wanted % (1U << kBreaks[i + 1]) >> kBreaks[i];
      const Row* const first = &At(lanes != 0 ? side.CellAt(kBreaks[i]) : Cell());
#pragma GCC unroll 8
      for (int32_t lane = 0; lane < kBreaks[i + 1] - kBreaks[i]; ++lane) {
        rows[kBreaks[i] + lane] = (lanes >> lane & 1) != 0 ? first + lane * stride : &kAnyRow;
        __builtin_prefetch(rows[kBreaks[i] + lane]);
      }
    }
  }

  // For a search that will soon ask about the cells beside `cell` too.
  const Row& AtWithPrefetch(Cell cell) const {
    const Row* page = PageAt(PageOf(cell));
    for (const int32_t step : {-kSide, -1, 1, kSide})
      __builtin_prefetch(&page[(OffsetOf(cell) + step) % kPageRows]);
    return page[OffsetOf(cell)];
  }

  double unit() const { return original_->landmarks.unit(); }
  bool directed() const { return original_->landmarks.directed(); }

  size_t BytesSharedWith(const CellLandmarks& other) const {
    return original_ == other.original_
               ? original_->charge.bytes() + edited_.BytesSharedWith(other.edited_)
               : 0;
  }

 private:
  class Repair;

  static constexpr int32_t kSide = 8;
  static constexpr uint32_t kPageRows = kSide * kSide;

  struct Original {
    std::vector<uint32_t>
        first_places;  // Of each page. All that have no open cell share the first.
    Landmarks landmarks;
    MemoryCharge charge;
  };

  size_t PageOf(Cell cell) const {
    return static_cast<uint32_t>(cell.y) / kSide * across_ + static_cast<uint32_t>(cell.x) / kSide;
  }
  static uint32_t OffsetOf(Cell cell) {
    return (cell.y & (kSide - 1)) * kSide + (cell.x & (kSide - 1));
  }

  const Row* OriginalPage(size_t page) const {
    return &original_->landmarks[original_->first_places[page]];
  }
  const Row* PageAt(size_t page) const {
    const Row* edited = edited_.Find(page);
    return edited != nullptr ? edited : OriginalPage(page);
  }

  uint32_t across_;
  std::shared_ptr<const Original> original_;
  EditedPages<Row> edited_;
  bool repriced_;  // Whether some distances are over TwoWaySteps.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_INDEX_CELL_LANDMARKS_H_
