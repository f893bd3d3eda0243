// The costs of a contraction's arcs: for each, the cheapest way between its ends over lower nodes.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_WEIGHTS_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_WEIGHTS_H_

#include <memory>
#include <span>
#include <vector>

#include "server/engine/graph/hierarchy/contraction.h"
#include "server/engine/graph/index/open_arcs.h"

namespace pathfinder {

// An arc's cost upward and downward. Infinity if there is no way.
using CostPair [[gnu::vector_size(16)]] = double;

inline int LaneOf(Way way) { return way == Way::kForward ? 0 : 1; }
inline CostPair Lesser(CostPair a, CostPair b) { return a < b ? a : b; }
inline CostPair Reversed(CostPair costs) { return __builtin_shufflevector(costs, costs, 1, 0); }

// Immutable. Versions share the pages that they have in common.
class Weights {
 public:
  // Meaningless if `work` is interrupted.
  Weights(const Contraction& contraction, const OpenArcs& arcs,
          const std::shared_ptr<MemoryMeter>& meter, InterruptibleWork& work);

  struct CheaperStep {
    Node from;
    Node to;
    double cost;
  };

  // Works only on the nodes whose arcs change.
  Weights Lowered(const Contraction& contraction, std::span<const CheaperStep> steps) const;

  size_t BytesSharedWith(const Weights& other) const;

  // In the order of Contraction::Above.
  const CostPair* Of(const Contraction& contraction, Rank rank) const {
    return pages_[rank / kRanksPerPage]->costs.data() + OffsetOf(contraction, rank);
  }

 private:
  static constexpr Rank kRanksPerPage = 128;

  struct Page {
    std::vector<CostPair> costs;
    MemoryCharge charge;
  };

  static size_t OffsetOf(const Contraction& contraction, Rank rank) {
    return contraction.FirstArcOf(rank) - contraction.FirstArcOf(rank - rank % kRanksPerPage);
  }

  CostPair* Writable(const Contraction& contraction, Rank rank) {
    return pages_[rank / kRanksPerPage]->costs.data() + OffsetOf(contraction, rank);
  }

  std::vector<std::shared_ptr<Page>> pages_;
  MemoryCharge charge_;  // For that list.
  size_t bytes_ = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_WEIGHTS_H_
