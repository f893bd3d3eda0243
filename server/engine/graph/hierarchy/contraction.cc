#include "server/engine/graph/hierarchy/contraction.h"

#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

#include "server/engine/graph/hierarchy/dissection.h"

namespace pathfinder {
namespace {

// Which search nodes have a step between them, either way.
std::optional<Adjacency> AdjacencyOf(const Arcs& arcs, size_t max_steps, InterruptibleWork& work) {
  size_t steps = 0;
  for (Node node = 0; node < arcs.slots(); ++node) steps += arcs.From(arcs.NodeOf(node)).size();
  if (steps > max_steps) return std::nullopt;
  const auto for_each_end = [&](auto visit) {
    for (Node node = 0; node < arcs.slots() && work.Spend(); ++node) {
      arcs.ForEachArc(node, [&](const Arc& arc) {
        if (arc.to == node) return;
        visit(node, arc.to);
        visit(arc.to, node);
      });
    }
  };
  Adjacency graph;
  std::vector<int32_t>& first = graph.first;
  first.assign(arcs.slots() + 1, 0);
  for_each_end([&](Node node, Node /*other*/) { ++first[node]; });
  std::partial_sum(first.begin(), first.end(), first.begin());
  graph.neighbours.resize(first.back());
  for_each_end([&](Node node, Node other) {
    graph.neighbours[--first[node]] = static_cast<int32_t>(other);
  });

  const auto begin = graph.neighbours.begin();
  int32_t kept = 0;
  for (Node node = 0; node < arcs.slots() && work.Spend(); ++node) {
    const auto from = begin + std::exchange(first[node], kept);
    std::sort(from, begin + first[node + 1]);
    for (const int32_t other : std::span(from, std::unique(from, begin + first[node + 1])))
      graph.neighbours[kept++] = other;
  }
  if (work.interrupted()) return std::nullopt;
  first.back() = kept;
  graph.neighbours.resize(kept);
  graph.neighbours.shrink_to_fit();
  return graph;
}

// The elimination tree, by Liu's method: each node's parent, or kNoNode.
std::vector<Node> EliminationParents(const Adjacency& graph, std::span<const int32_t> order,
                                     InterruptibleWork& work) {
  std::vector<Node> parents(order.size(), kNoNode);
  std::vector<Node> toward_root(order.size(), kNoNode);  // A root so far has itself.
  for (size_t i = order.size(); i-- > 0 && work.Spend();) {
    const Node node = order[i];
    toward_root[node] = node;
    for (Node below : graph.Of(order[i])) {
      while (toward_root[below] != kNoNode && toward_root[below] != node) {
        const Node next = std::exchange(toward_root[below], node);
        if (next == below) parents[below] = node;
        below = next;
      }
    }
  }
  return parents;
}

}  // namespace

std::shared_ptr<const Contraction> Contraction::Build(const Graph& graph, const Arcs& arcs,
                                                      InterruptibleWork& work) {
  const HierarchyBudget budget(graph);
  const std::optional<Adjacency> adjacency = AdjacencyOf(arcs, budget.steps(), work);
  if (!adjacency) return nullptr;
  const std::vector<int32_t> order = Dissect(*adjacency, budget, work);
  if (order.empty()) return nullptr;
  std::shared_ptr<Contraction> built(new Contraction);
  const std::vector<uint32_t> subtree_sizes = built->PlantForest(*adjacency, order, work);
  if (subtree_sizes.empty() || !built->AddArcs(*adjacency, subtree_sizes, budget, work))
    return nullptr;
  built->charge_ =
      MemoryCharge(graph.meter(), BytesOf(built->tree_, built->rank_of_, built->above_));
  return built;
}

std::vector<uint32_t> Contraction::PlantForest(const Adjacency& graph,
                                               std::span<const int32_t> order,
                                               InterruptibleWork& work) {
  const std::vector<Node> parents = EliminationParents(graph, order, work);
  std::vector<uint32_t> sizes(order.size(), 1);
  for (size_t i = order.size(); i-- > 0;) {
    if (const Node parent = parents[order[i]]; parent != kNoNode) sizes[parent] += sizes[order[i]];
  }
  rank_of_.resize(order.size());
  tree_.resize(order.size() + 1);
  std::vector<uint32_t> sizes_by_rank(order.size());
  std::vector<Rank> next_child(order.size());
  Rank next_root = 0;
  for (const Node node : order) {
    const bool is_root = parents[node] == kNoNode;
    Rank& next = is_root ? next_root : next_child[parents[node]];
    const Rank rank = std::exchange(next, next + sizes[node]);
    const Rank parent = is_root ? kNoNode : rank_of_[parents[node]];
    const size_t depth = is_root ? 0 : DepthOf(parent) + 1;
    if (depth > std::numeric_limits<Depth>::max() || !work.Spend()) return {};
    rank_of_[node] = rank;
    next_child[node] = rank + 1;
    sizes_by_rank[rank] = sizes[node];
    tree_[rank] = {parent, 0, node, static_cast<Depth>(depth)};
    height_ = std::max(height_, depth + 1);
  }
  return sizes_by_rank;
}

// A node has arcs to its higher neighbours, and to wherever its children have them. They are
// listed from the last rank to the first, and then turned round.
bool Contraction::AddArcs(const Adjacency& graph, std::span<const uint32_t> subtree_sizes,
                          const HierarchyBudget& budget, InterruptibleWork& work) {
  std::vector<uint32_t> ends(size() + 1);
  std::vector<Rank> listed_for(height_, kNoNode);
  size_t triangles = 0;
  above_.reserve(budget.arcs() + height_);
  for (Rank rank = size(); rank-- > 0;) {
    const auto add = [&](Depth depth) {
      if (depth < DepthOf(rank) && std::exchange(listed_for[depth], rank) != rank)
        above_.push_back(depth);
    };
    for (const Node other : graph.Of(static_cast<int32_t>(NodeAt(rank))))
      add(DepthOf(RankOf(other)));
    for (Rank child = rank + 1; child < rank + subtree_sizes[rank]; child += subtree_sizes[child]) {
      for (uint32_t arc = ends[child + 1]; arc < ends[child]; ++arc) add(above_[arc]);
    }
    std::sort(above_.begin() + ends[rank + 1], above_.end(), std::greater());
    ends[rank] = above_.size();
    const int64_t arcs = ends[rank] - ends[rank + 1];
    triangles += arcs * arcs / 2;
    if (above_.size() > budget.arcs() || triangles > budget.triangles() ||
        !work.Spend(1 + arcs / 4))
      return false;
  }
  std::ranges::reverse(above_);
  above_.shrink_to_fit();
  for (Rank rank = 0; rank <= size(); ++rank) tree_[rank].first_arc = above_.size() - ends[rank];
  return true;
}

Contraction::Place Contraction::PlaceOf(Node from, Node to) const {
  const Rank lower = std::max(RankOf(from), RankOf(to));
  const Rank upper = std::min(RankOf(from), RankOf(to));
  const std::span<const Depth> above = Above(lower);
  return {lower,
          static_cast<size_t>(std::ranges::lower_bound(above, DepthOf(upper)) - above.begin()),
          lower == RankOf(from) ? Way::kForward : Way::kBackward};
}

std::vector<Rank> Contraction::WithAncestors(std::vector<Rank> ranks) const {
  std::ranges::sort(ranks);
  std::vector<Rank> all;
  Lineage lineage(*this);
  for (const Rank rank : ranks) {
    for (int depth = lineage.MoveTo(rank); depth <= DepthOf(rank); ++depth)
      all.push_back(lineage[depth]);
  }
  return all;
}

}  // namespace pathfinder
