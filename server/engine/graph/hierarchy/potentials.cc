#include "server/engine/graph/hierarchy/potentials.h"

#include <algorithm>
#include <utility>

namespace pathfinder {
namespace {

struct PotentialScratch final : Scratch::Part {
  size_t bytes() const override { return states.bytes(); }

  NodeStates states;
};

}  // namespace

Potentials::Potentials(const Hierarchy& hierarchy, std::span<const Terminal> goals,
                       InterruptibleWork& work)
    : hierarchy_(hierarchy),
      work_(work),
      states_(work.scratch().Own<PotentialScratch>().states),
      lineage_(*hierarchy.contraction),
      by_depth_(hierarchy.contraction->height(), kInfinity) {
  const Contraction& contraction = *hierarchy.contraction;
  states_.Reset(contraction.size());
  const uint32_t open = states_.open_stamp();
  std::vector<Rank> ranks;
  ranks.reserve(goals.size());
  for (const Terminal& goal : goals) {
    Writable(ranks.emplace_back(contraction.RankOf(goal.node))) = {goal.cost, kNoNode, open};
  }
  // In falling order a node comes right after its descendants, so what waits at its depth is its
  // own.
  ranks = contraction.WithAncestors(std::move(ranks));
  for (auto rank = ranks.rbegin(); rank != ranks.rend() && work.Spend(); ++rank) {
    NodeState& state = Writable(*rank);
    const double waiting = std::exchange(by_depth_[contraction.DepthOf(*rank)], kInfinity);
    if (state.stamp != open || waiting < state.cost) state = {waiting, kNoNode, open};
    hierarchy.ForEachArc(*rank, Way::kBackward, [&, base = state.cost](Depth depth, double cost) {
      by_depth_[depth] = std::min(by_depth_[depth], base + cost);
    });
  }
}

double Potentials::Of(Node node) {
  const Contraction& contraction = *hierarchy_.contraction;
  const uint32_t open = states_.open_stamp();
  const uint32_t closed = open + 1;
  const Rank rank = contraction.RankOf(node);
  if (states_[rank].stamp == closed) return states_[rank].cost;
  for (int depth = lineage_.MoveTo(rank); depth <= contraction.DepthOf(rank); ++depth) {
    NodeState& state = Writable(lineage_[depth]);
    if (state.stamp != closed) {
      double least = state.stamp == open ? state.cost : kInfinity;
      hierarchy_.ForEachArc(lineage_[depth], Way::kForward, [&](Depth above, double cost) {
        least = std::min(least, cost + by_depth_[above]);
      });
      state = {least, kNoNode, closed};
      work_.Spend();
    }
    by_depth_[depth] = state.cost;
  }
  return states_[rank].cost;
}

}  // namespace pathfinder
