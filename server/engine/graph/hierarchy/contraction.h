// The shape of a customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016), which
// does not depend on costs. Its nodes form a forest, and each arc joins a node to an ancestor.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_CONTRACTION_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_CONTRACTION_H_

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "server/engine/graph/hierarchy/budget.h"
#include "server/engine/graph/hierarchy/separator.h"
#include "server/engine/graph/index/arcs.h"

namespace pathfinder {

// A search node's number in the forest's preorder, so ancestors come first.
using Rank = uint32_t;

// Arcs name an ancestor by its depth. A search's state is therefore an array of a few hundred
// entries, which stays in the CPU's first cache.
using Depth = uint16_t;

// Immutable.
class Contraction {
 public:
  // Null if the graph has no good separators, or `work` is interrupted.
  static std::shared_ptr<const Contraction> Build(const Graph& graph, const Arcs& arcs,
                                                  InterruptibleWork& work);

  Rank size() const { return static_cast<Rank>(rank_of_.size()); }
  size_t height() const { return height_; }  // More than any depth.
  size_t arc_count() const { return above_.size(); }

  Rank RankOf(Node node) const { return rank_of_[node]; }
  Node NodeAt(Rank rank) const { return tree_[rank].node; }
  Rank ParentOf(Rank rank) const { return tree_[rank].parent; }
  Depth DepthOf(Rank rank) const { return tree_[rank].depth; }

  // Arcs are numbered rank by rank. `rank` may be size().
  uint32_t FirstArcOf(Rank rank) const { return tree_[rank].first_arc; }

  // Where the arcs of `rank` lead, rising. Any two of those ancestors have an arc between them.
  std::span<const Depth> Above(Rank rank) const {
    return {above_.data() + FirstArcOf(rank), above_.data() + FirstArcOf(rank + 1)};
  }

  // The arc that stands for a step between two search nodes.
  struct Place {
    Rank rank;
    size_t index;  // In Above(rank).
    Way way;       // Forward is upward.
  };
  Place PlaceOf(Node from, Node to) const;

  // `ranks` and all their ancestors, each once, rising.
  std::vector<Rank> WithAncestors(std::vector<Rank> ranks) const;

  size_t bytes() const { return charge_.bytes(); }

 private:
  struct TreeNode {
    Rank parent;  // kNoNode for a root.
    uint32_t first_arc;
    Node node;
    Depth depth;
  };

  Contraction() = default;

  // Returns the size of each rank's subtree, or nothing if the forest is too high.
  std::vector<uint32_t> PlantForest(const Adjacency& graph, std::span<const int32_t> order,
                                    InterruptibleWork& work);
  bool AddArcs(const Adjacency& graph, std::span<const uint32_t> subtree_sizes,
               const HierarchyBudget& budget, InterruptibleWork& work);

  std::vector<TreeNode> tree_;  // By rank, and one more.
  std::vector<Rank> rank_of_;
  std::vector<Depth> above_;
  size_t height_ = 0;
  MemoryCharge charge_;
};

// The ancestors of one node at a time, by depth. A move costs as much as it changes.
class Lineage {
 public:
  explicit Lineage(const Contraction& contraction)
      : contraction_(contraction), ranks_(contraction.height()) {}

  // Returns the first depth that changed, which is past that of `rank` if none did.
  int MoveTo(Rank rank) {
    const int lowest = contraction_.DepthOf(rank);
    int depth = lowest;
    for (; depth >= 0 && (depth >= known_ || ranks_[depth] != rank); --depth) {
      ranks_[depth] = rank;
      rank = contraction_.ParentOf(rank);
    }
    if (depth < lowest) known_ = lowest + 1;
    return depth + 1;
  }

  Rank operator[](size_t depth) const { return ranks_[depth]; }

 private:
  const Contraction& contraction_;
  std::vector<Rank> ranks_;
  int known_ = 0;
};

// Calls `visit(i, j)` for each `some[i]`, where `all[j]` is the same depth.
template <typename Visitor>
void MatchDepths(std::span<const Depth> some, std::span<const Depth> all, Visitor visit) {
  if (some.size() == all.size()) {
    for (size_t i = 0; i < some.size(); ++i) visit(i, i);
    return;
  }
  for (size_t i = 0, j = 0; i < some.size(); ++i, ++j) {
    while (all[j] != some[i]) ++j;
    visit(i, j);
  }
}

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_CONTRACTION_H_
