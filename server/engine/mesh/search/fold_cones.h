// The cones that have passed folds. Where two floors both lead to two more, sight would double at
// every fold if each direction were not let into a face just once.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_FOLD_CONES_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_FOLD_CONES_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/engine/mesh/search/cones.h"

namespace pathfinder::mesh {

class FoldCones {
 public:
  void Clear() {
    last_.clear();
    records_.clear();
  }

  // `cone` comes out of the side `from`. Visits the parts of it that no earlier one from that root,
  // whose number is `source`, has covered.
  template <typename Visitor>
  void Admit(uint32_t source, Vec2 root, SideId from, const Cone& cone, Visitor visit) {
    uint32_t& last = last_.try_emplace(KeyOf(source, cone.entry), kNone).first->second;
    const uint32_t before = std::exchange(last, records_.size());
    records_.push_back({cone.wedge, from, before});
    VisitUncovered(root, from, cone, before, visit);
  }

  // Whether one has come out of `from` and into `entry`, heading for `point`.
  bool HasPassed(uint32_t source, Vec2 root, SideId from, SideId entry, Vec2 point) const {
    const auto last = last_.find(KeyOf(source, entry));
    for (uint32_t i = last == last_.end() ? kNone : last->second; i != kNone;
         i = records_[i].before) {
      if (records_[i].from == from && records_[i].wedge.Contains(root, point)) return true;
    }
    return false;
  }

 private:
  struct Record {
    Wedge wedge;
    SideId from;
    uint32_t before;  // With the same source and entry.
  };

  static uint64_t KeyOf(uint32_t source, SideId entry) { return uint64_t{source} << 32 | entry; }

  template <typename Visitor>
  void VisitUncovered(Vec2 root, SideId from, Cone cone, uint32_t record, Visitor& visit) const {
    const auto precedes = [&](Vec2 a, Vec2 b) { return Orient(root, a, b) > 0; };
    auto& [right, left] = cone.wedge;
    for (; record != kNone; record = records_[record].before) {
      const auto& [old, old_from, before] = records_[record];
      if (old_from == from || !precedes(right, old.left) || !precedes(old.right, left)) continue;
      if (precedes(right, old.right))
        VisitUncovered(root, from, {{right, old.right}, cone.entry}, before, visit);
      if (!precedes(old.left, left)) return;
      right = old.left;
    }
    visit(cone);
  }

  absl::flat_hash_map<uint64_t, uint32_t> last_;
  std::vector<Record> records_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_FOLD_CONES_H_
