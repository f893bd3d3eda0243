#include "server/engine/graph/hierarchy/weights.h"

#include <algorithm>

namespace pathfinder {

Weights::Weights(const Contraction& contraction, const Arcs& arcs,
                 const std::shared_ptr<MemoryMeter>& meter, InterruptibleWork& work) {
  pages_.reserve(contraction.size() / kRanksPerPage + 1);
  for (Rank rank = 0; rank < contraction.size() && work.Spend(kRanksPerPage / 4);
       rank += kRanksPerPage) {
    const Rank end = std::min(contraction.size(), rank + kRanksPerPage);
    Page& page = *pages_.emplace_back(std::make_shared<Page>());
    page.costs.assign(contraction.FirstArcOf(end) - contraction.FirstArcOf(rank),
                      CostPair{kInfinity, kInfinity});
    page.charge = MemoryCharge(meter, sizeof(Page) + BytesOf(page.costs));
  }
  for (Node node = 0; node < arcs.slots() && work.Spend(); ++node) {
    arcs.ForEachSuccessor(node, kNoNode, [&](Node next, double cost) {
      if (next == node) return;
      const auto [rank, index, way] = contraction.PlaceOf(node, next);
      CostPair& costs = Writable(contraction, rank)[index];
      if (cost < costs[LaneOf(way)]) costs[LaneOf(way)] = cost;
    });
  }

  // From the bottom up, each node offers itself as a way between any two that it has arcs to.
  Lineage lineage(contraction);
  for (Rank rank = contraction.size(); rank-- > 0;) {
    const std::span<const Depth> above = contraction.Above(rank);
    if (!work.Spend(1 + std::ssize(above) * std::ssize(above) / 64)) return;
    lineage.MoveTo(rank);
    const CostPair* own = Of(contraction, rank);
    for (size_t i = 1; i < above.size(); ++i) {
      const Rank upper = lineage[above[i]];
      CostPair* costs = Writable(contraction, upper);
      const CostPair to_here = Reversed(own[i]);
      MatchDepths(above.first(i), contraction.Above(upper), [&](size_t mine, size_t theirs) {
        costs[theirs] = Lesser(costs[theirs], to_here + own[mine]);
      });
    }
  }
}

}  // namespace pathfinder
