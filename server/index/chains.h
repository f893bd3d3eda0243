// Most nodes of a road network only trace a bend. A search can pass a chain of them in one step.

#ifndef PATHFINDER_SERVER_INDEX_CHAINS_H_
#define PATHFINDER_SERVER_INDEX_CHAINS_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "server/search/arcs.h"

namespace pathfinder {

// Immutable.
class Chains {
 public:
  static constexpr uint32_t kNone = ~uint32_t{0};

  // Where an arc leads if it is followed to the end of the chain that it enters, if any.
  struct Shortcut {
    Node to;
    uint32_t chain;
    double cost;
  };

  // `incoming` is the graph's backward arcs.
  Chains(const Graph& graph, const Arcs& arcs, const Arcs& incoming, Job& job);

  uint32_t ChainOf(NodeId node) const { return chain_of_node_[node]; }
  const Shortcut& ShortcutOf(size_t arc) const { return shortcuts_[arc]; }

  // The arc that leads on from `node`, in a chain, when it was entered from `before`.
  static const Arc& Onward(const Arcs& arcs, NodeId before, NodeId node) {
    const std::span<const Arc> out = arcs.From(node);
    return out.front().to == before ? out.back() : out.front();
  }

  size_t bytes() const { return BytesOf(chain_of_node_, shortcuts_); }

 private:
  std::vector<uint32_t> chain_of_node_;
  std::vector<Shortcut> shortcuts_;
};

// The space of a graph's arcs, with shortcuts over every chain that holds no goal.
class ChainedArcs {
 public:
  // `goal_chains` is sorted. Borrows its arguments.
  ChainedArcs(const Arcs& arcs, const Chains& chains, std::span<const uint32_t> goal_chains)
      : arcs_(arcs), chains_(chains), goal_chains_(goal_chains) {}

  size_t slots() const { return arcs_.slots(); }
  static size_t SlotOf(Node node) { return node; }

  template <typename Relax>
  void ForEachSuccessor(Node node, Node /*parent*/, Relax relax) const {
    arcs_.ForEachArc(node, [&](const Arc& arc) {
      const Step step = StepBy(arc);
      relax(step.node, step.cost);
    });
  }

  // Appends the nodes that the cheapest step from `from` to `to` passes over.
  void AppendPassed(Node from, Node to, std::vector<NodeId>& nodes) const;

 private:
  Step StepBy(const Arc& arc) const {
    const Chains::Shortcut& shortcut = chains_.ShortcutOf(&arc - arcs_.all().data());
    if (std::ranges::binary_search(goal_chains_, shortcut.chain)) return {arc.to, arc.cost};
    return {shortcut.to, shortcut.cost};
  }

  const Arcs& arcs_;
  const Chains& chains_;
  const std::span<const uint32_t> goal_chains_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_INDEX_CHAINS_H_
