#include "server/engine/mesh/surface/box_tree.h"

#include <bit>
#include <tuple>

namespace pathfinder::mesh {

Bounds Bounds::Around(const Position& centre, double in_plan, double in_height) {
  Bounds bounds;
  const std::array values = {centre.at.x, centre.at.y, centre.height};
  for (size_t axis = 0; axis < 3; ++axis) {
    const double reach = std::min(axis == 2 ? in_height : in_plan, 1e30);
    const double margin = reach + 0x1p-23 * (std::abs(values[axis]) + reach) + 1e-35;
    bounds.low[axis] = static_cast<float>(values[axis] - margin);
    bounds.high[axis] = static_cast<float>(values[axis] + margin);
  }
  return bounds;
}

double Bounds::DistanceTo(const Position& position) const {
  const std::array values = {position.at.x, position.at.y, position.height};
  double squared = 0;
  for (size_t axis = 0; axis < 3; ++axis) {
    const double gap = std::max({low[axis] - values[axis], values[axis] - high[axis], 0.0});
    squared += gap * gap;
  }
  return std::sqrt(squared);
}

BoxTree::BoxTree(std::span<Item> items)
    : items_(items.size()),
      depth_(std::bit_width(items.size() / 4)),
      leaves_(uint32_t{1} << depth_),
      nodes_(2 * leaves_) {
  Build(items, 1, leaves_, leaves_);
}

void BoxTree::Build(std::span<Item> items, uint32_t node, uint32_t first_leaf, uint32_t leaves) {
  const auto first = items.begin() + FirstIn(first_leaf);
  const auto last = items.begin() + FirstIn(first_leaf + leaves);
  Bounds& bounds = nodes_[node];
  for (const Item& item : std::span(first, last)) bounds.Add(item.bounds);
  if (leaves == 1) {
    std::ranges::sort(first, last, {}, &Item::id);
    return;
  }

  const size_t axis = std::ranges::max({size_t{0}, size_t{1}, size_t{2}}, {},
                                       [&](size_t a) { return bounds.high[a] - bounds.low[a]; });
  std::nth_element(first, items.begin() + FirstIn(first_leaf + leaves / 2), last,
                   [axis](const Item& a, const Item& b) {
                     return std::pair(a.bounds.low[axis] + a.bounds.high[axis], a.id) <
                            std::pair(b.bounds.low[axis] + b.bounds.high[axis], b.id);
                   });
  Build(items, 2 * node, first_leaf, leaves / 2);
  Build(items, 2 * node + 1, first_leaf + leaves / 2, leaves / 2);
}

}  // namespace pathfinder::mesh
