// Union-find, for labelling regions.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_SEARCH_DISJOINT_SETS_H_
#define PATHFINDER_SERVER_ENGINE_CORE_SEARCH_DISJOINT_SETS_H_

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace pathfinder {

struct Labels {
  std::vector<uint32_t> of_item;  // Numbered in order of each set's first item.
  uint32_t count = 0;
};

class DisjointSets {
 public:
  explicit DisjointSets(size_t items) : parents_(items) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  void Join(uint32_t a, uint32_t b) {
    a = RootOf(a);
    b = RootOf(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  Labels Label() && {
    uint32_t count = 0;
    // A parent precedes its children, so its entry already holds the label.
    for (size_t i = 0; i < parents_.size(); ++i) {
      parents_[i] = parents_[i] == i ? count++ : parents_[parents_[i]];
    }
    return {std::move(parents_), count};
  }

 private:
  uint32_t RootOf(uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  std::vector<uint32_t> parents_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_SEARCH_DISJOINT_SETS_H_
