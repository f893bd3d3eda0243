// Which open cells are connected, kept true through edits in time proportional to them.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_INDEX_REGIONS_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_INDEX_REGIONS_H_

#include <cstdint>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "server/engine/cells/index/drift.h"
#include "server/engine/cells/index/region_runs.h"

namespace pathfinder {

// The runs of an earlier version, with the cells opened and the regions joined since. Cells in
// different regions are never connected. Immutable.
class Regions {
 public:
  Regions(const GridVersion& version, const Rules& rules)
      : runs_(std::make_shared<const RegionRuns>(*version.grid, *version.open, rules)),
        next_region_(runs_->count()) {}

  // For `after`, given that this is for `before`.
  Regions MovedTo(const GridVersion& before, const GridVersion& after, const Rules& rules) const;

  // `cell` is open.
  uint32_t RegionOf(Cell cell) const {
    return as_built_ ? runs_->RegionOf(cell) : RootOf(FirstRegionOf(cell));
  }

  // False if a wall or a lost link may have split a region.
  bool exact() const { return exact_; }

  // Whether runs() alone describes this version.
  bool as_built() const { return as_built_; }
  const RegionRuns& runs() const { return *runs_; }

  size_t BytesSharedWith(const Regions& other) const {
    return (runs_ == other.runs_ ? runs_->bytes() : 0) + (this == &other ? charge_.bytes() : 0);
  }

 private:
  uint32_t FirstRegionOf(Cell cell) const;
  uint32_t RootOf(uint32_t region) const;
  void Join(Cell a, Cell b);
  void JoinEnds(const GridVersion& version, const Rules& rules, const CellLink& link);
  void ShortenChains();

  std::shared_ptr<const RegionRuns> runs_;
  absl::flat_hash_map<Node, uint32_t> opened_;
  absl::flat_hash_map<uint32_t, uint32_t> joined_to_;  // Always to a lower number.
  uint32_t next_region_;
  bool as_built_ = true;
  bool exact_ = true;
  MemoryCharge charge_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_INDEX_REGIONS_H_
