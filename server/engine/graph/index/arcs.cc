#include "server/engine/graph/index/arcs.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace pathfinder {

Arcs Arcs::WithTurns(const Graph& graph) {
  const GraphData& data = graph.data();
  std::vector<std::pair<uint32_t, uint32_t>> turns;
  turns.reserve(data.no_turn_from.size());
  for (size_t i = 0; i < data.no_turn_from.size(); ++i) {
    turns.emplace_back(data.no_turn_from[i], data.no_turn_to[i]);
  }
  std::ranges::sort(turns, {}, [&](auto turn) { return std::pair(data.heads[turn.first], turn); });
  turns.erase(std::unique(turns.begin(), turns.end()), turns.end());

  Arcs arcs;
  std::vector<Node> to = data.heads;
  for (size_t i = 0; i < turns.size();) {
    const uint32_t edge = turns[i].first;
    to[edge] = data.node_count + arcs.restricted_.size();
    arcs.restricted_.push_back({data.heads[edge], static_cast<uint32_t>(arcs.banned_.size())});
    for (; i < turns.size() && turns[i].first == edge; ++i) arcs.banned_.push_back(turns[i].second);
    arcs.banned_.push_back(kEndOfList);
  }
  arcs.List(data, data.tails, to);
  return arcs;
}

Arcs Arcs::IgnoringTurns(const Graph& graph, Way way) {
  const GraphData& data = graph.data();
  Arcs arcs;
  if (way == Way::kForward) {
    arcs.List(data, data.tails, data.heads);
  } else {
    arcs.List(data, data.heads, data.tails);
  }
  return arcs;
}

void Arcs::List(const GraphData& graph, std::span<const NodeId> from, std::span<const Node> to) {
  node_count_ = graph.node_count;
  first_.assign(node_count_ + 1, 0);
  for (const NodeId node : from) ++first_[node];
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  arcs_.resize(from.size());
  for (auto edge = static_cast<uint32_t>(from.size()); edge-- > 0;) {
    arcs_[--first_[from[edge]]] = {to[edge], edge, graph.costs[edge]};
  }

  std::vector<double> sample;
  for (size_t i = 0; i < arcs_.size(); i += 1 + arcs_.size() / 256) {
    if (arcs_[i].cost > 0) sample.push_back(arcs_[i].cost);
  }
  std::ranges::sort(sample);
  if (!sample.empty()) bucket_width_ = sample[sample.size() / 2] / 4;
}

}  // namespace pathfinder
