// Most nodes of a road network only trace a bend. A search can pass a chain of them in one step.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_CHAINS_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_CHAINS_H_

#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "server/engine/graph/index/arcs.h"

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
  Chains(const Graph& graph, const Arcs& arcs, const Arcs& incoming, InterruptibleWork& work);

  uint32_t ChainOf(NodeId node) const { return chain_of_node_[node]; }
  const Shortcut& ShortcutOf(size_t arc) const { return shortcuts_[arc]; }

  // The nodes that an arc in a chain leads through, from its own head to the chain's end and
  // beyond.
  std::span<const Node> WalkOf(size_t arc) const {
    return std::span(walks_).subspan(walk_of_arc_[arc]);
  }

  // The arc that leads on from `node`, in a chain, when it was entered from `before`.
  static const Arc& Onward(const Arcs& arcs, NodeId before, NodeId node) {
    const std::span<const Arc> out = arcs.From(node);
    return out.front().to == before ? out.back() : out.front();
  }

  size_t bytes() const { return BytesOf(chain_of_node_, shortcuts_, walks_, walk_of_arc_); }

 private:
  std::vector<uint32_t> chain_of_node_;
  std::vector<Shortcut> shortcuts_;
  std::vector<Node> walks_;
  std::vector<uint32_t> walk_of_arc_;
};

// The space of a graph's arcs, each followed to the end of its chain or to a goal on the way.
class ChainedArcs {
 public:
  // Borrows `arcs` and `chains`.
  ChainedArcs(const Arcs& arcs, const Chains& chains, std::span<const NodeId> goals);

  size_t slots() const { return arcs_.slots(); }
  static size_t SlotOf(Node node) { return node; }

  template <typename Relax>
  void ForEachSuccessor(Node node, Node /*parent*/, Relax relax) const {
    arcs_.ForEachArc(node, [&](const Arc& arc) {
      const Step step = StepBy(node, arc);
      relax(step.node, step.cost);
    });
  }

  // Appends the nodes that the cheapest step from `from` to `to` passes over.
  void AppendPassed(Node from, Node to, std::vector<NodeId>& nodes) const;

 private:
  Step StepBy(Node from, const Arc& arc) const {
    const Chains::Shortcut& shortcut = chains_.ShortcutOf(&arc - arcs_.all().data());
    if (MayHoldGoal(shortcut.chain)) return WalkToGoal(from, arc);
    return {shortcut.to, shortcut.cost};
  }

  bool MayHoldGoal(uint32_t chain) const { return goal_chains_[chain % goal_chains_.size()]; }
  [[gnu::noinline]] Step WalkToGoal(Node from, const Arc& first) const;

  const Arcs& arcs_;
  const Chains& chains_;
  absl::InlinedVector<NodeId, 4> goals_;  // Those in chains, sorted.
  std::bitset<4096> goal_chains_;         // A filter: a false alarm only costs a walk.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_CHAINS_H_
