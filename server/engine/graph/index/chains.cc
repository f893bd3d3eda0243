#include "server/engine/graph/index/chains.h"

#include <algorithm>
#include <ranges>

namespace pathfinder {
namespace {

// Whether a one-way or two-way road just passes through `node`.
bool IsBend(NodeId node, std::span<const Arc> out, std::span<const Arc> in) {
  if (out.size() != in.size() || out.empty() || out.size() > 2) return false;
  if (out.front().to == node || out.back().to == node) return false;
  if (out.size() == 1) return out[0].to != in[0].to;
  return out[0].to != out[1].to &&
         std::minmax(out[0].to, out[1].to) == std::minmax(in[0].to, in[1].to);
}

std::vector<bool> FindBends(const Graph& graph, const Arcs& arcs, const Arcs& incoming) {
  std::vector<bool> bends(graph.node_count());
  for (NodeId node = 0; node < bends.size(); ++node) {
    bends[node] = IsBend(node, arcs.From(node), incoming.From(node));
  }
  // Near a forbidden turn, the best route may turn back at a bend.
  std::vector<bool> done(graph.node_count());
  for (const uint32_t edge : graph.data().no_turn_from) {
    const NodeId junction = graph.data().heads[edge];
    if (done[junction]) continue;
    done[junction] = true;
    bends[junction] = false;
    for (const Arc& arc : arcs.From(junction)) bends[arcs.NodeOf(arc.to)] = false;
    for (const Arc& arc : incoming.From(junction)) bends[arc.to] = false;
  }
  return bends;
}

}  // namespace

Chains::Chains(const Graph& graph, const Arcs& arcs, const Arcs& incoming, InterruptibleWork& work)
    : chain_of_node_(graph.node_count(), kNone), walk_of_arc_(arcs.all().size()) {
  shortcuts_.reserve(arcs.all().size());
  for (const Arc& arc : arcs.all()) shortcuts_.push_back({arc.to, kNone, arc.cost});

  const std::vector<bool> bends = FindBends(graph, arcs, incoming);
  std::vector<const Arc*> walk;
  for (NodeId junction = 0; junction < bends.size() && work.Spend(); ++junction) {
    if (bends[junction]) continue;
    for (const Arc& first : arcs.From(junction)) {
      if (!bends[arcs.NodeOf(first.to)]) continue;
      // A two-way chain keeps the name that it got from its other end.
      const uint32_t chain = ChainOf(first.to) == kNone ? first.to : ChainOf(first.to);
      walk = {&first};
      for (NodeId before = junction, node = first.to; bends[node];) {
        chain_of_node_[node] = chain;
        walk.push_back(&Onward(arcs, before, node));
        before = std::exchange(node, walk.back()->to);
      }
      for (const Arc* arc : walk) {
        walk_of_arc_[arc - arcs.all().data()] = walks_.size();
        walks_.push_back(arc->to);
      }
      double cost = 0;
      for (const Arc* arc : std::views::reverse(walk)) {
        cost += arc->cost;
        shortcuts_[arc - arcs.all().data()] = {walk.back()->to, chain, cost};
      }
    }
  }
  walks_.shrink_to_fit();
}

ChainedArcs::ChainedArcs(const Arcs& arcs, const Chains& chains, std::span<const NodeId> goals)
    : arcs_(arcs), chains_(chains) {
  for (const NodeId goal : goals) {
    if (chains.ChainOf(goal) == Chains::kNone) continue;
    goals_.push_back(goal);
    goal_chains_.set(chains.ChainOf(goal) % goal_chains_.size());
  }
  std::ranges::sort(goals_);
}

Step ChainedArcs::WalkToGoal(Node from, const Arc& first) const {
  Step step = {first.to, first.cost};
  while (chains_.ChainOf(arcs_.NodeOf(step.node)) != Chains::kNone &&
         !std::ranges::binary_search(goals_, step.node)) {
    const Arc& arc = Chains::Onward(arcs_, from, step.node);
    from = std::exchange(step, {arc.to, step.cost + arc.cost}).node;
  }
  return step;
}

void ChainedArcs::AppendPassed(Node from, Node to, std::vector<NodeId>& nodes) const {
  const Arc* best = nullptr;
  double least = kInfinity;
  arcs_.ForEachArc(from, [&](const Arc& arc) {
    const Step step = StepBy(from, arc);
    if (step.node != to || step.cost >= least) return;
    best = &arc;
    least = step.cost;
  });
  if (best->to == to) return;
  const std::span<const Node> walk = chains_.WalkOf(best - arcs_.all().data());
  nodes.insert(nodes.end(), walk.begin(), std::ranges::find(walk, to));
}

}  // namespace pathfinder
