// A contraction with costs: every cheapest route goes up its arcs and then down.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_HIERARCHY_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_HIERARCHY_H_

#include <memory>

#include "server/engine/graph/hierarchy/pruned_arcs.h"

namespace pathfinder {

// Its parts are immutable.
struct Hierarchy {
  // Calls `visit(depth, cost)` with each arc up from `rank`, or backward each arc down to it.
  template <typename Visitor>
  void ForEachArc(Rank rank, Way way, Visitor visit) const {
    if (pruned != nullptr) {
      for (const PrunedArcs::Shortcut& shortcut : pruned->Of(rank, way))
        visit(shortcut.depth, shortcut.cost);
      return;
    }
    const CostPair* costs = weights->Of(*contraction, rank);
    for (const Depth depth : contraction->Above(rank)) visit(depth, (*costs++)[LaneOf(way)]);
  }

  std::shared_ptr<const Contraction> contraction;
  std::shared_ptr<const Weights> weights;
  std::shared_ptr<const PrunedArcs> pruned;  // Null once the weights have changed.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_HIERARCHY_H_
