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
  Climber(const Hierarchy& hierarchy, const Terminal& end, Way way)
      : pruned_(*hierarchy.pruned), end_(end), way_(way) {
    Rank rank = hierarchy.contraction->RankOf(end.node);
    rungs_.resize(hierarchy.contraction->DepthOf(rank) + 1);
    for (size_t depth = rungs_.size(); depth-- > 0; rank = hierarchy.contraction->ParentOf(rank)) {
      rungs_[depth].rank = rank;
      __builtin_prefetch(pruned_.Of(rank, way).data());
    }
    rungs_.back().cost = end.cost;
  }

  const Terminal& end() const { return end_; }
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
  const Terminal& end_;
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

// With a fixed extent, the loops over climbers compile away.
template <size_t kExtent>
ClimbedRoute Meet(const Hierarchy& hierarchy, std::span<Climber, kExtent> climbers, size_t starts,
                  std::vector<Node>* nodes, InterruptibleWork& work) {
  if (kExtent == 2) starts = 1;
  const size_t height = std::ranges::max_element(climbers, {}, &Climber::size)->size();
  double least = kInfinity;
  size_t summit = 0;
  const Climber* forward = nullptr;
  const Climber* backward = nullptr;
  for (size_t depth = height; depth-- > 0;) {
    for (const Climber& up : climbers.first(starts)) {
      for (const Climber& down : climbers.subspan(starts)) {
        if (depth >= std::min(up.size(), down.size()) || up.RankAt(depth) != down.RankAt(depth) ||
            up.CostAt(depth) + down.CostAt(depth) >= least) {
          continue;
        }
        least = up.CostAt(depth) + down.CostAt(depth);
        summit = depth;
        forward = &up;
        backward = &down;
      }
    }
    for (Climber& climber : climbers) climber.Expand(depth, least, work);
  }
  work.Spend(static_cast<int64_t>(height));
  if (forward == nullptr) return {};

  if (nodes != nullptr) {
    ShortcutChain chain;
    forward->Descend(summit, chain);
    std::ranges::reverse(chain);
    backward->Descend(summit, chain);
    *nodes = {forward->end().node};
    hierarchy.pruned->Unpack(chain, *nodes);
    if (hierarchy.pruned->has_free_steps()) CutLoops(*nodes);
  }
  return {least, forward->end().cost + backward->end().cost};
}

}  // namespace

ClimbedRoute Climb(const Hierarchy& hierarchy, std::span<const Terminal> starts,
                   std::span<const Terminal> goals, std::vector<Node>* nodes,
                   InterruptibleWork& work) {
  absl::InlinedVector<Climber, 8> climbers;
  for (const Terminal& start : starts) climbers.emplace_back(hierarchy, start, Way::kForward);
  for (const Terminal& goal : goals) climbers.emplace_back(hierarchy, goal, Way::kBackward);
  const std::span<Climber> all(climbers);
  return all.size() == 2 ? Meet(hierarchy, all.first<2>(), 1, nodes, work)
                         : Meet(hierarchy, all, starts.size(), nodes, work);
}

}  // namespace pathfinder
