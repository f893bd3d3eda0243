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
    for (const PrunedArcs::Shortcut& shortcut : pruned->Of(rank, way))
      visit(shortcut.depth, shortcut.cost);
  }

  size_t bytes() const { return contraction->bytes() + pruned->bytes(); }

  std::shared_ptr<const Contraction> contraction;
  std::shared_ptr<const PrunedArcs> pruned;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_HIERARCHY_H_
