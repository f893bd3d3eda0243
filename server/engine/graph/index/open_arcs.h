// The space that graph searches walk: the arcs that are open, at one version's costs.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_OPEN_ARCS_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_OPEN_ARCS_H_

#include <cstdint>

#include "absl/container/flat_hash_set.h"
#include "server/engine/graph/edge_costs.h"
#include "server/engine/graph/index/arcs.h"

namespace pathfinder {

// Borrows `arcs` and `costs`.
class OpenArcs {
 public:
  OpenArcs(const Arcs& arcs, const EdgeCosts& costs) : arcs_(arcs), costs_(costs) {}

  void Avoid(uint32_t edge) { avoided_.insert(edge); }
  bool avoids_any() const { return !avoided_.empty(); }

  size_t slots() const { return arcs_.slots(); }
  static size_t SlotOf(Node node) { return node; }
  NodeId NodeOf(Node node) const { return arcs_.NodeOf(node); }
  double bucket_width() const { return arcs_.bucket_width(); }

  // Infinity if it is closed or avoided.
  double CostOf(const Arc& arc) const {
    return avoids_any() && avoided_.contains(arc.edge) ? kInfinity : costs_.Of(arc.edge, arc.cost);
  }

  template <typename Relax>
  void ForEachSuccessor(Node node, Node /*parent*/, Relax relax) const {
    arcs_.ForEachArc(node, [&](const Arc& arc) {
      if (const double cost = CostOf(arc); cost != kInfinity) relax(arc.to, cost);
    });
  }

 private:
  const Arcs& arcs_;
  const EdgeCosts& costs_;
  absl::flat_hash_set<uint32_t> avoided_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_OPEN_ARCS_H_
