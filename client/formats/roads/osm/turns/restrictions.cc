#include "client/formats/roads/osm/turns/restrictions.h"

#include <algorithm>
#include <set>

#include "absl/container/flat_hash_map.h"

namespace pathfinder::roads {
namespace {

using Route = std::vector<uint32_t>;  // Edges.

// Banned routes, as an Aho-Corasick automaton over edges. Its states are edges too: an original, or
// a copy of one that stands for the start of a banned route.
class BannedRoutes {
 public:
  explicit BannedRoutes(RoadGraph& graph) : graph_(graph), first_copy_(graph.edge_count()) {}

  // The state after `state` and then `edge`, on the way to `goal`.
  uint32_t Extend(uint32_t state, uint32_t edge, uint32_t goal) {
    const auto [child, is_new] = children_.try_emplace(Turn(state, edge), graph_.edge_count());
    if (is_new) {
      graph_.Copy(edge);
      copies_.push_back({state, goal, IsCopy(state) ? CopyAt(state).length + 1 : 2, edge});
    }
    return child->second;
  }

  void Ban(uint32_t state, uint32_t edge) { banned_.emplace(state, edge); }

  // Lets each edge go on only to the states that follow it.
  std::vector<Hindrance> Forbid() && {
    LinkSuffixes();
    std::set<uint32_t> nodes;
    for (const auto& [state, edge] : banned_) nodes.insert(graph_.tails[edge]);
    for (const auto& [step, copy] : children_)
      nodes.insert({graph_.tails[copy], graph_.heads[copy]});
    Junctions junctions(graph_);
    std::vector<Hindrance> hindrances;
    for (const uint32_t node : nodes) {
      for (const uint32_t from : junctions.Into(node)) {
        for (const uint32_t to : junctions.OutOf(node)) {
          const bool is_banned = IsBanned(from, graph_.originals[to]);
          const uint32_t next = Next(from, graph_.originals[to]);
          if (!is_banned && next == to) continue;
          junctions.Forbid(from, to);
          if (!IsCopy(to)) hindrances.push_back({from, is_banned ? to : CopyAt(next).goal});
        }
      }
    }
    return hindrances;
  }

 private:
  struct Prefix {
    uint32_t parent;
    uint32_t goal;
    uint32_t length;
    uint32_t suffix;  // The longest shorter state that ends it.
  };

  bool IsCopy(uint32_t state) const { return state >= first_copy_; }
  const Prefix& CopyAt(uint32_t state) const { return copies_[state - first_copy_]; }

  uint32_t Next(uint32_t state, uint32_t edge) const {
    for (;; state = CopyAt(state).suffix) {
      if (const auto child = children_.find(Turn(state, edge)); child != children_.end()) {
        return child->second;
      }
      if (!IsCopy(state)) return edge;
    }
  }

  bool IsBanned(uint32_t state, uint32_t edge) const {
    while (!banned_.contains({state, edge})) {
      if (!IsCopy(state)) return false;
      state = CopyAt(state).suffix;
    }
    return true;
  }

  void LinkSuffixes() {
    std::vector<Prefix*> by_length;
    by_length.reserve(copies_.size());
    for (Prefix& copy : copies_) by_length.push_back(&copy);
    std::ranges::sort(by_length, {}, &Prefix::length);
    for (Prefix* copy : by_length) {
      if (IsCopy(copy->parent)) copy->suffix = Next(CopyAt(copy->parent).suffix, copy->suffix);
    }
  }

  RoadGraph& graph_;
  const uint32_t first_copy_;
  std::vector<Prefix> copies_;
  absl::flat_hash_map<Turn, uint32_t> children_;
  absl::flat_hash_set<Turn> banned_;
};

// Finds the edges that restrictions speak of.
class RestrictionMatcher {
 public:
  explicit RestrictionMatcher(RoadGraph& graph) : graph_(graph), junctions_(graph), bans_(graph) {
    for (uint32_t edge = 0; edge < graph.edge_count(); ++edge) {
      edges_of_way_.try_emplace(graph.ways[edge], edge, edge).first->second.second = edge + 1;
    }
  }

  // False if the graph has no such route.
  bool Add(const Restriction& restriction) {
    bool found = false;
    for (const int64_t way : restriction.from_ways) {
      const auto [first, end] = edges_of_way_[way];
      for (uint32_t from = first; from < end; ++from) {
        if (graph_.heads[from] == restriction.via_node) found |= Ban(restriction, {from});
        for (const uint32_t via : junctions_.After(from)) {
          if (IsOn(restriction.via_ways, via))
            found |= Ban(restriction, Follow(restriction, from, via));
        }
      }
    }
    return found;
  }

  std::vector<Hindrance> Forbid() && { return std::move(bans_).Forbid(); }

 private:
  bool IsOn(const std::vector<int64_t>& ways, uint32_t edge) const {
    return std::ranges::count(ways, graph_.ways[edge]) > 0;
  }

  std::vector<uint32_t> NamedExits(const Restriction& restriction, uint32_t last) const {
    std::vector<uint32_t> exits;
    for (const uint32_t to : junctions_.After(last)) {
      // Where one way runs on through the node, naming it twice tells a U-turn from going on.
      const bool fits =
          graph_.ways[to] != graph_.ways[last] || graph_.IsReverse(last, to) == restriction.u_turn;
      if (fits && IsOn(restriction.to_ways, to)) exits.push_back(to);
    }
    return exits;
  }

  // Along every via way, in whatever order they are listed, to a `to` way. Empty if it gets stuck.
  Route Follow(const Restriction& restriction, uint32_t from, uint32_t via) const {
    Route route = {from, via};
    std::vector<int64_t> ahead = restriction.via_ways;
    absl::flat_hash_set<uint32_t> passed = {graph_.tails[via]};
    for (;;) {
      const uint32_t last = route.back();
      std::erase(ahead, graph_.ways[last]);
      if (ahead.empty() && !NamedExits(restriction, last).empty()) return route;
      passed.insert(graph_.heads[last]);
      std::optional<uint32_t> next;
      for (const uint32_t edge : junctions_.After(last)) {
        if (passed.contains(graph_.heads[edge])) continue;
        if (IsOn(ahead, edge) || (!next && graph_.ways[edge] == graph_.ways[last])) next = edge;
      }
      if (!next) return {};
      route.push_back(*next);
    }
  }

  // `route` leads up to the turn. An `only` restriction also bans leaving it on the way.
  bool Ban(const Restriction& restriction, const Route& route) {
    if (route.empty()) return false;
    const std::vector<uint32_t> exits = NamedExits(restriction, route.back());
    if (exits.empty()) return false;
    std::vector<uint32_t> banned;
    for (const uint32_t to : junctions_.After(route.back())) {
      if ((std::ranges::count(exits, to) > 0) != restriction.only) banned.push_back(to);
    }
    const auto onward = std::ranges::find_if(
        banned, [&](uint32_t to) { return !graph_.IsReverse(route.back(), to); });
    const uint32_t goal = onward != banned.end() ? *onward : exits.front();
    uint32_t state = route.front();
    for (size_t i = 1; i < route.size(); ++i) {
      for (const uint32_t other : junctions_.After(route[i - 1])) {
        if (restriction.only && other != route[i]) bans_.Ban(state, other);
      }
      state = bans_.Extend(state, route[i], goal);
    }
    for (const uint32_t to : banned) bans_.Ban(state, to);
    return true;
  }

  const RoadGraph& graph_;
  const Junctions junctions_;  // Of the original edges.
  BannedRoutes bans_;
  absl::flat_hash_map<int64_t, std::pair<uint32_t, uint32_t>> edges_of_way_;  // First and end.
};

}  // namespace

AppliedRestrictions ApplyRestrictions(std::span<const Restriction> restrictions, RoadGraph& graph) {
  if (restrictions.empty()) return {};
  RestrictionMatcher matcher(graph);
  size_t count = 0;
  for (const Restriction& restriction : restrictions) count += matcher.Add(restriction) ? 1 : 0;
  return {count, std::move(matcher).Forbid()};
}

}  // namespace pathfinder::roads
