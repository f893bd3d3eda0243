#include "server/engine/graph/hierarchy/weights.h"

#include <algorithm>
#include <functional>
#include <set>

namespace pathfinder {

Weights::Weights(const Contraction& contraction, const OpenArcs& arcs,
                 const std::shared_ptr<MemoryMeter>& meter, InterruptibleWork& work) {
  pages_.reserve(contraction.size() / kRanksPerPage + 1);
  charge_ = MemoryCharge(meter, BytesOf(pages_));
  bytes_ = charge_.bytes();
  for (Rank rank = 0; rank < contraction.size() && work.Spend(kRanksPerPage / 4);
       rank += kRanksPerPage) {
    const Rank end = std::min(contraction.size(), rank + kRanksPerPage);
    Page& page = *pages_.emplace_back(std::make_shared<Page>());
    page.costs.assign(contraction.FirstArcOf(end) - contraction.FirstArcOf(rank),
                      CostPair{kInfinity, kInfinity});
    page.charge = MemoryCharge(meter, sizeof(Page) + BytesOf(page.costs));
    bytes_ += page.charge.bytes();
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

Weights Weights::Lowered(const Contraction& contraction, std::span<const CheaperStep> steps) const {
  Weights next = *this;
  std::set<Rank, std::greater<>> changed;
  const auto lower = [&](Rank rank, size_t index, CostPair offer) {
    const CostPair old = next.Of(contraction, rank)[index];
    if (offer[0] >= old[0] && offer[1] >= old[1]) return;
    std::shared_ptr<Page>& page = next.pages_[rank / kRanksPerPage];
    if (page == pages_[rank / kRanksPerPage]) page = std::make_shared<Page>(*page);
    next.Writable(contraction, rank)[index] = Lesser(old, offer);
    changed.insert(rank);
  };
  for (const auto& [from, to, cost] : steps) {
    const auto [rank, index, way] = contraction.PlaceOf(from, to);
    lower(rank, index,
          way == Way::kForward ? CostPair{cost, kInfinity} : CostPair{kInfinity, cost});
  }
  Lineage lineage(contraction);
  while (!changed.empty()) {
    const Rank rank = changed.extract(changed.begin()).value();
    const std::span<const Depth> above = contraction.Above(rank);
    lineage.MoveTo(rank);
    const CostPair* own = next.Of(contraction, rank);
    for (size_t i = 1; i < above.size(); ++i) {
      const Rank upper = lineage[above[i]];
      const CostPair* before = Of(contraction, upper);
      MatchDepths(above.first(i), contraction.Above(upper), [&](size_t mine, size_t theirs) {
        // Most offers fail this quicker test.
        const CostPair offer = Reversed(own[i]) + own[mine];
        if (offer[0] < before[theirs][0] || offer[1] < before[theirs][1])
          lower(upper, theirs, offer);
      });
    }
  }
  return next;
}

size_t Weights::BytesSharedWith(const Weights& other) const {
  if (this == &other) return bytes_;
  size_t bytes = 0;
  for (size_t i = 0; i < std::min(pages_.size(), other.pages_.size()); ++i) {
    if (pages_[i] == other.pages_[i]) bytes += pages_[i]->charge.bytes();
  }
  return bytes;
}

}  // namespace pathfinder
