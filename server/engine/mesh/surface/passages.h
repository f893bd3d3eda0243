// The ways between two spots that are not a walk: links, and turns at a fold.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_PASSAGES_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_PASSAGES_H_

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "server/engine/core/link.h"
#include "server/engine/mesh/surface/by_id.h"
#include "server/engine/mesh/surface/ground.h"
#include "server/engine/mesh/values/sparse_lists.h"

namespace pathfinder::mesh {

// A spot on the ground, in terms that obstacles do not change.
struct Anchor {
  Vec2 at;
  absl::InlinedVector<uint32_t, 2> polygons;
};

struct Passage {
  uint32_t id() const { return stated.id; }

  Link stated;
  std::array<Anchor, 2> ends;
  MemoryCharge charge;
};

// Twice a passage's index, and one more for its far end.
using EndId = uint32_t;

// Immutable.
class Passages {
 public:
  // With the crossings of the ground's folds alone.
  explicit Passages(const Ground& ground);
  Passages(const Ground& ground, const Passages& before, ById<Passage> links);

  const ById<Passage>& links() const { return links_; }
  uint32_t end_count() const { return 2 * (links_.size() + crossings_->size()); }
  bool IsLink(EndId end) const { return end / 2 < links_.size(); }

  const Passage& PassageOf(EndId end) const {
    return IsLink(end) ? *links_[end / 2] : (*crossings_)[end / 2 - links_.size()];
  }

  const Anchor& AnchorOf(EndId end) const { return PassageOf(end).ends[end % 2]; }
  std::span<const SparseLists::Entry> EndsOn(uint32_t polygon) const { return ends_.At(polygon); }

  std::span<const uint32_t> ranks() const { return ranks_; }  // In Pockets, of all ends. Sorted.
  std::span<const uint8_t> terrains() const { return terrains_; }  // Those that some link has.
  bool has_one_way() const { return has_one_way_; }
  // Nothing joins two polygons of different regions, whatever is open.
  uint32_t RegionOf(uint32_t island) const { return regions_.empty() ? island : regions_[island]; }

  // Whether all of a region can be reached from anywhere in it, while everything is open.
  bool regions_are_exact() const { return !has_one_way_ && !has_end_between_islands_; }

  size_t bytes() const { return charge_.bytes() + link_bytes_; }
  size_t BytesSharedWith(const Passages& other) const {
    return this == &other ? bytes() : BytesOfItemsInBoth(links_, other.links_);
  }

 private:
  void ListEnds(const Ground& ground);

  ById<Passage> links_;
  std::shared_ptr<const std::vector<Passage>> crossings_;
  SparseLists ends_;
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
