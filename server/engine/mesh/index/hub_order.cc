#include "server/engine/mesh/index/hub_order.h"

#include <algorithm>

namespace pathfinder::mesh {

void HubOrder::AddTree(std::span<const Branch> tree) {
  std::vector<uint32_t> extents(tree.size(), 1);
  for (size_t i = tree.size(); i-- > 1;) extents[tree[i].parent] += extents[i];
  std::vector<uint32_t> places(tree.size());
  std::vector<uint32_t> next_child(tree.size());
  const uint32_t first = twigs_.size();
  twigs_.resize(first + tree.size());
  for (size_t i = 0; i < tree.size(); ++i) {
    const auto [corner, parent] = tree[i];
    places[i] = i == 0 ? first : std::exchange(next_child[parent], next_child[parent] + extents[i]);
    next_child[i] = places[i] + 1;
    twigs_[places[i]] = {corner, i == 0 ? kNone : places[parent], extents[i], extents[i],
                         std::exchange(last_twig_[corner], places[i])};
    scores_[corner] += extents[i];
  }
  uncovered_ += tree.size();
}

uint32_t HubOrder::TakeBest() {
  if (uncovered_ == twigs_.size()) {
    for (uint32_t corner = 0; corner < scores_.size(); ++corner) {
      if (scores_[corner] > 0) heap_.emplace_back(scores_[corner], corner);
    }
    std::ranges::make_heap(heap_);
  }
  while (!heap_.empty() && 3 * uncovered_ > twigs_.size()) {
    std::ranges::pop_heap(heap_);
    const auto [score, corner] = heap_.back();
    heap_.pop_back();
    if (score == scores_[corner]) {
      for (uint32_t twig = last_twig_[corner]; twig != kNone; twig = twigs_[twig].sibling)
        Cover(twig);
      return corner;
    }
    if (scores_[corner] == 0) continue;
    heap_.emplace_back(scores_[corner], corner);
    std::ranges::push_heap(heap_);
  }
  return kNone;
}

void HubOrder::Cover(uint32_t twig) {
  const uint32_t routes = twigs_[twig].routes;
  if (routes == 0) return;
  uncovered_ -= routes;
  for (uint32_t above = twigs_[twig].parent; above != kNone; above = twigs_[above].parent) {
    twigs_[above].routes -= routes;
    scores_[twigs_[above].corner] -= routes;
  }
  for (uint32_t below = twig; below < twig + twigs_[twig].extent;) {
    Twig& covered = twigs_[below];
    below += covered.routes == 0 ? covered.extent : 1;
    scores_[covered.corner] -= std::exchange(covered.routes, 0);
  }
}

}  // namespace pathfinder::mesh
