#include "server/engine/graph/search/terminals.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace pathfinder {
namespace {

// One of the two ways through a spot.
struct Passage {
  NodeId tail;
  NodeId head;
  double share;  // Before the spot.
};

std::array<Passage, 2> PassagesThrough(const Spot& spot) {
  return {{{spot.from, spot.to, spot.share}, {spot.to, spot.from, 1 - spot.share}}};
}

// Calls `visit(to, cost)` with each open step from the search node `from` to the node `head`.
template <typename Visitor>
void ForEachStepTo(GraphQuery& query, Node from, NodeId head, Visitor visit) {
  query.arcs().ForEachSuccessor(from, kNoNode, [&](Node to, double cost) {
    query.work().Spend();
    if (query.arcs().NodeOf(to) == head) visit(to, cost);
  });
}

double CheapestStep(GraphQuery& query, Node from, NodeId head) {
  double least = kInfinity;
  if (query.work().interrupted()) return least;
  ForEachStepTo(query, from, head, [&](Node, double cost) { least = std::min(least, cost); });
  return least;
}

}  // namespace

void AppendDepartures(GraphQuery& query, const Spot& spot, uint32_t index, Terminals& terminals) {
  if (spot.is_node()) return terminals.push_back({spot.from, 0, index});
  for (const Passage& passage : PassagesThrough(spot)) {
    ForEachStepTo(query, passage.tail, passage.head, [&](Node to, double cost) {
      terminals.push_back({to, cost * (1 - passage.share), index});
    });
  }
}

void AppendArrivals(GraphQuery& query, const Spot& spot, uint32_t index, Terminals& terminals) {
  const Arcs& arcs = query.index().arcs();
  if (spot.is_node()) {
    return arcs.ForEachCopy(spot.from, [&](Node copy) { terminals.push_back({copy, 0, index}); });
  }
  for (const Passage& passage : PassagesThrough(spot)) {
    arcs.ForEachCopy(passage.tail, [&](Node copy) {
      const double cost = CheapestStep(query, copy, passage.head);
      if (cost != kInfinity) terminals.push_back({copy, cost * passage.share, index});
    });
  }
}

double CostWithinEdge(GraphQuery& query, const Spot& start, const Spot& goal) {
  if (start.is_node() || start.from != goal.from || start.to != goal.to) return kInfinity;
  if (start.share == goal.share) return 0;
  const Passage passage = PassagesThrough(start)[start.share < goal.share ? 0 : 1];
  return CheapestStep(query, passage.tail, passage.head) * std::abs(goal.share - start.share);
}

}  // namespace pathfinder
