#include "server/engine/graph/hierarchy/climb.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"

namespace pathfinder {
namespace {

using ShortcutChain = absl::InlinedVector<const PrunedArcs::Shortcut*, 32>;

// A binary search with no branch to mispredict. Null if none leads to `depth`.
const PrunedArcs::Shortcut* FindShortcut(std::span<const PrunedArcs::Shortcut> shortcuts,
                                         size_t depth) {
  if (shortcuts.empty()) return nullptr;
  const PrunedArcs::Shortcut* found = shortcuts.data();
  for (size_t left = shortcuts.size(); left > 1; left -= left / 2) {
    found += found[left / 2].depth <= depth ? left / 2 : 0;
  }
  return found->depth == depth ? found : nullptr;
}

// The search from one end, over that end's ancestors.
class Climber {
 public:
  Climber(const Hierarchy& hierarchy, Rank rank, Way way)
      : pruned_(*hierarchy.pruned), way_(way), rungs_(hierarchy.contraction->DepthOf(rank) + 1) {
    for (size_t depth = rungs_.size(); depth-- > 0; rank = hierarchy.contraction->ParentOf(rank)) {
      rungs_[depth].rank = rank;
      __builtin_prefetch(pruned_.Of(rank, way).data());
    }
    rungs_.back().cost = 0;
  }

  size_t size() const { return rungs_.size(); }
  Rank RankAt(size_t depth) const { return rungs_[depth].rank; }
  double CostAt(size_t depth) const { return rungs_[depth].cost; }

  void Expand(size_t depth, double bound, InterruptibleWork& work) {
    if (depth >= size() || CostAt(depth) >= bound) return;
    work.CountExpansion();
    const double base = CostAt(depth);
#pragma GCC unroll 4
    for (const PrunedArcs::Shortcut& shortcut : pruned_.Of(RankAt(depth), way_)) {
      double& cost = rungs_[shortcut.depth].cost;
      cost = std::min(cost, base + shortcut.cost);
    }
  }

  // Appends the shortcuts between `depth` and this end, in that order. Finding them again is
  // quicker than having Expand note them.
  void Descend(size_t depth, ShortcutChain& chain) const {
    for (size_t below = depth + 1; below < size(); ++below) {
      if (CostAt(below) > CostAt(depth)) continue;
      const PrunedArcs::Shortcut* shortcut = FindShortcut(pruned_.Of(RankAt(below), way_), depth);
      if (shortcut == nullptr || CostAt(below) + shortcut->cost != CostAt(depth)) continue;
      chain.push_back(shortcut);
      depth = below;
    }
  }

 private:
  struct Rung {
    double cost = kInfinity;
    Rank rank = 0;
  };

  const PrunedArcs& pruned_;
  const Way way_;
  std::vector<Rung> rungs_;  // By depth.
};

void CutLoops(std::vector<Node>& nodes) {
  absl::flat_hash_map<Node, size_t> last_visit(nodes.size());
  for (size_t i = 0; i < nodes.size(); ++i) last_visit[nodes[i]] = i;
  size_t kept = 0;
  for (size_t i = 0; i < nodes.size(); i = last_visit[nodes[i]] + 1) nodes[kept++] = nodes[i];
  nodes.resize(kept);
}

}  // namespace

double Climb(const Hierarchy& hierarchy, Rank start, Rank goal, std::vector<Node>* nodes,
             InterruptibleWork& work) {
  Climber forward(hierarchy, start, Way::kForward);
  Climber backward(hierarchy, goal, Way::kBackward);
  const size_t both = std::min(forward.size(), backward.size());
  double least = kInfinity;
  size_t summit = 0;
  for (size_t depth = std::max(forward.size(), backward.size()); depth-- > 0;) {
    if (depth < both && forward.RankAt(depth) == backward.RankAt(depth) &&
        forward.CostAt(depth) + backward.CostAt(depth) < least) {
      least = forward.CostAt(depth) + backward.CostAt(depth);
      summit = depth;
    }
    forward.Expand(depth, least, work);
    backward.Expand(depth, least, work);
  }
  work.Spend(static_cast<int64_t>(both));
  if (nodes == nullptr || least == kInfinity) return least;

  ShortcutChain chain;
  forward.Descend(summit, chain);
  std::ranges::reverse(chain);
  backward.Descend(summit, chain);
  *nodes = {hierarchy.contraction->NodeAt(start)};
  hierarchy.pruned->Unpack(chain, *nodes);
  if (hierarchy.pruned->has_free_steps()) CutLoops(*nodes);
  return least;
}

}  // namespace pathfinder
