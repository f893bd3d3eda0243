#include "server/engine/graph/hierarchy/climb.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"

namespace pathfinder {
namespace {

using ShortcutChain = absl::InlinedVector<const PrunedArcs::Shortcut*, 32>;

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
    for (const PrunedArcs::Shortcut& shortcut : pruned_.Of(RankAt(depth), way_)) {
      Rung& rung = rungs_[shortcut.depth];
      const double cost = base + shortcut.cost;
      // A branch here would often be mispredicted.
      rung.from ^= (rung.from ^ depth) & -static_cast<uint32_t>(cost < rung.cost);
      rung.cost = std::min(cost, rung.cost);
    }
  }

  // Appends the shortcuts between `depth` and this end, in that order.
  void Descend(size_t depth, ShortcutChain& chain) const {
    for (; depth + 1 < size(); depth = rungs_[depth].from) {
      const PrunedArcs::Shortcut* shortcut = pruned_.Of(RankAt(rungs_[depth].from), way_).data();
      while (shortcut->depth != depth) ++shortcut;
      chain.push_back(shortcut);
    }
  }

 private:
  struct Rung {
    double cost = kInfinity;
    Rank rank = 0;
    uint32_t from = 0;  // A depth.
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
