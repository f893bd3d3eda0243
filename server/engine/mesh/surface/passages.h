// The ways between two spots that are not a walk: links, and turns at a fold.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_PASSAGES_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_PASSAGES_H_

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "server/engine/core/link.h"
#include "server/engine/mesh/surface/by_id.h"
#include "server/engine/mesh/surface/fold_turns.h"
#include "server/engine/mesh/surface/ground.h"
#include "server/engine/mesh/values/sparse_lists.h"

namespace pathfinder::mesh {

struct Passage {
  uint32_t id() const { return stated.id; }

  Link stated;
  std::array<Anchor, 2> ends;
  size_t faces_near = 0;  // Those that were tried, to anchor it.
  MemoryCharge charge;
};

// Twice a passage's index, and one more for its far end.
using EndId = uint32_t;

// Immutable.
class Passages {
 public:
  // With the turns at the ground's folds alone.
  explicit Passages(const Ground& ground);
  Passages(const Ground& ground, const Passages& before, ById<Passage> links);

  const ById<Passage>& links() const { return links_; }
  uint32_t end_count() const { return 2 * (links_.size() + fold_turns_->all.size()); }
  bool IsLink(EndId end) const { return end / 2 < links_.size(); }

  const Link& LinkOf(EndId end) const { return links_[end / 2]->stated; }
  const FoldTurn& FoldTurnOf(EndId end) const { return fold_turns_->all[end / 2 - links_.size()]; }
  const FoldTurns& fold_turns() const { return *fold_turns_; }

  const Anchor& AnchorOf(EndId end) const {
    return (IsLink(end) ? links_[end / 2]->ends : FoldTurnOf(end).ends)[end % 2];
  }
  std::span<const SparseLists::Entry> EndsOn(uint32_t polygon) const { return ends_.At(polygon); }
  std::span<const SparseLists::Entry> LinkEndsOn(uint32_t polygon) const {
    return link_ends_.At(polygon);
  }

  std::span<const uint32_t> ranks() const { return ranks_; }  // In Pockets, of all ends. Sorted.
  std::span<const uint8_t> terrains() const { return terrains_; }  // Those that some link has.
  bool has_pivots() const {
    return !fold_turns_->all.empty() && fold_turns_->all.back().is_pivot();
  }
  bool has_one_way() const { return has_one_way_; }
  // Nothing joins two polygons of different regions, whatever is open.
  uint32_t RegionOf(uint32_t island) const { return regions_.empty() ? island : regions_[island]; }

  // Whether all of a region can be reached from anywhere in it, while everything is open.
  bool regions_are_exact() const { return !has_one_way_ && !has_end_between_islands_; }

  size_t bytes() const { return charge_.bytes() + link_bytes_ + fold_turns_->charge.bytes(); }
  size_t BytesSharedWith(const Passages& other) const {
    if (this == &other) return bytes();
    return BytesOfItemsInBoth(links_, other.links_) +
           (fold_turns_ == other.fold_turns_ ? fold_turns_->charge.bytes() : 0);
  }

 private:
  void ListEnds(const Ground& ground);

  ById<Passage> links_;
  std::shared_ptr<const FoldTurns> fold_turns_;
  SparseLists ends_;
  SparseLists link_ends_;
  std::vector<uint32_t> ranks_;
  std::vector<uint8_t> terrains_;
  bool has_one_way_ = false;
  bool has_end_between_islands_ = false;
  std::vector<uint32_t> regions_;
  size_t link_bytes_ = 0;
  MemoryCharge charge_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_PASSAGES_H_
