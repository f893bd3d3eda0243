// Finds the faces near a point.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_BOX_TREE_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_BOX_TREE_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "server/engine/core/memory_meter.h"
#include "server/engine/mesh/values/plane.h"

namespace pathfinder::mesh {

// In plan view's two axes and in height, rounded outward.
struct Bounds {
  static Bounds Around(const Position& centre, double in_plan, double in_height);

  void Add(const Position& position) { Add(Around(position, 0, 0)); }

  void Add(const Bounds& other) {
    for (size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], other.low[axis]);
      high[axis] = std::max(high[axis], other.high[axis]);
    }
  }

  bool Overlaps(const Bounds& other) const {
    return low[0] <= other.high[0] && other.low[0] <= high[0] && low[1] <= other.high[1] &&
           other.low[1] <= high[1] && low[2] <= other.high[2] && other.low[2] <= high[2];
  }

  double DistanceTo(const Position& position) const;

  static constexpr float kFar = std::numeric_limits<float>::infinity();
  std::array<float, 3> low = {kFar, kFar, kFar};
  std::array<float, 3> high = {-kFar, -kFar, -kFar};
};

// Immutable. It names an item by its rank in the order that the constructor gives.
class BoxTree {
 public:
  struct Item {
    Bounds bounds;
    uint32_t id;
  };

  BoxTree() = default;
  // Reorders `items`, so that those which are near in space are near in the list.
  explicit BoxTree(std::span<Item> items);

  // Visits every item that overlaps `bounds`, and a few more.
  template <typename Visitor>
  void ForEachNear(const Bounds& bounds, Visitor visit) const {
    std::array<uint32_t, 32> waiting;
    size_t count = 0;
    if (nodes_[1].Overlaps(bounds)) waiting[count++] = 1;
    while (count > 0) {
      const uint32_t node = waiting[--count];
      if (node >= leaves_) {
        for (uint32_t rank = FirstIn(node); rank < FirstIn(node + 1); ++rank) visit(rank);
        continue;
      }
      for (const uint32_t child : {2 * node + 1, 2 * node}) {
        waiting[count] = child;
        count += nodes_[child].Overlaps(bounds) ? 1 : 0;
      }
    }
  }

  // Visits every item within `reach` of `position`, near ones first. The visitor may lessen
  // `reach`.
  template <typename Visitor>
  void ForEachWithin(const Position& position, const double& reach, Visitor visit,
                     uint32_t node = 1) const {
    if (node >= leaves_) {
      for (uint32_t rank = FirstIn(node); rank < FirstIn(node + 1); ++rank) visit(rank);
      return;
    }
    const std::pair first(nodes_[2 * node].DistanceTo(position), 2 * node);
    const std::pair second(nodes_[2 * node + 1].DistanceTo(position), 2 * node + 1);
    for (const auto& [distance, child] : {std::min(first, second), std::max(first, second)}) {
      if (distance <= reach) ForEachWithin(position, reach, visit, child);
    }
  }

  size_t bytes() const { return BytesOf(nodes_); }

 private:
  uint32_t FirstIn(uint32_t leaf) const { return uint64_t{leaf - leaves_} * items_ >> depth_; }
  void Build(std::span<Item> items, uint32_t node, uint32_t first_leaf, uint32_t leaves);

  uint32_t items_ = 0;
  int depth_ = 0;
  uint32_t leaves_ = 1;
  std::vector<Bounds> nodes_;  // The root is 1, and the children of n are 2n and 2n + 1.
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_BOX_TREE_H_
