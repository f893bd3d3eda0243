#include "client/formats/roads/osm/turns/u_turns.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <optional>
#include <queue>
#include <set>
#include <tuple>

#include "absl/container/flat_hash_map.h"

namespace pathfinder::roads {
namespace {

// A search gives up after this many edges: a few kilometres in a city, and far more outside one.
constexpr size_t kMostEdgesSearched = 20'000;
constexpr double kNoWay = std::numeric_limits<double>::infinity();

// Dijkstra's algorithm over the edges after `first`.
class EdgeSearch {
 public:
  explicit EdgeSearch(uint32_t first) : first_(first) { queue_.emplace(0, first, first); }

  // Moves on to the next cheapest edge. False if there is none.
  bool Advance() {
    while (!queue_.empty() && parents_.size() < kMostEdgesSearched) {
      uint32_t parent = 0;
      std::tie(cost_, edge_, parent) = queue_.top();
      queue_.pop();
      if (parents_.emplace(edge_, parent).second) return true;
    }
    return false;
  }

  uint32_t edge() const { return edge_; }
  double cost() const { return cost_; }

  void Offer(uint32_t next, double step_cost) {
    if (!parents_.contains(next)) queue_.emplace(cost_ + step_cost, next, edge_);
  }

  // Of the route to edge().
  std::vector<Turn> Turns() const {
    std::vector<Turn> turns;
    for (uint32_t to = edge_; to != first_; to = turns.back().first) {
      turns.emplace_back(parents_.at(to), to);
    }
    return turns;
  }

 private:
  using Entry = std::tuple<double, uint32_t, uint32_t>;  // The cost, the edge and its parent.

  const uint32_t first_;
  uint32_t edge_ = 0;
  double cost_ = 0;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
  absl::flat_hash_map<uint32_t, uint32_t> parents_;
};

class UTurnFinder {
 public:
  explicit UTurnFinder(RoadGraph& graph) : graph_(graph), junctions_(graph) {}

  void Consider(const Hindrance& hindrance) {
    const auto may_dodge = [&](uint32_t next) { return MayDodge(hindrance, next); };
    if (graph_.IsReverse(hindrance.from, hindrance.goal) ||
        std::ranges::none_of(junctions_.After(hindrance.from), may_dodge)) {
      return;
    }
    double cost = CostOfWayRound(hindrance, /*may_turn=*/false);
    if (cost == kNoWay) cost = CostOfWayRound(hindrance, /*may_turn=*/true);
    CollectUTurns(hindrance, cost);
  }

  void Forbid() && {
    for (const Turn& turn : too_near_) {
      if (!needed_.contains(turn)) junctions_.Forbid(turn.first, turn.second);
    }
  }

 private:
  bool HasRoomToTurn(uint32_t edge) const {
    return graph_.turning_circles.contains(graph_.heads[edge]) ||
           std::ranges::all_of(junctions_.After(edge),
                               [&](uint32_t next) { return graph_.IsReverse(edge, next); });
  }

  double CostOfWayRound(const Hindrance& hindrance, bool may_turn) {
    const auto is_goal = [&](uint32_t edge) {
      return graph_.originals[edge] == graph_.originals[hindrance.goal];
    };
    double from_other_end = kNoWay;
    for (EdgeSearch search(hindrance.from); search.Advance();) {
      const uint32_t edge = search.edge();
      if (is_goal(edge)) {
        for (const Turn& turn : search.Turns()) {
          if (graph_.IsReverse(turn.first, turn.second)) needed_.insert(turn);
        }
        return search.cost();
      }
      if (graph_.IsReverse(edge, hindrance.goal)) {
        from_other_end = std::min(from_other_end, search.cost());
      }
      for (const uint32_t next : junctions_.After(edge)) {
        const bool passes_through = graph_.local[next] && !graph_.local[edge] && !is_goal(next);
        const bool must_go_on = graph_.IsReverse(edge, next) && !(may_turn && HasRoomToTurn(edge));
        if (!passes_through && !must_go_on && junctions_.Allows(edge, next)) {
          search.Offer(next, graph_.costs[next]);
        }
      }
    }
    // The street is served all the same. The margin is for restrictions at that other end.
    return 2 * from_other_end;
  }

  // Unset unless `next` goes on from `edge`, and has a way back.
  std::optional<double> CostThereAndBack(uint32_t edge, uint32_t next) const {
    if (graph_.IsReverse(edge, next) || !junctions_.Allows(edge, next)) return std::nullopt;
    std::optional<double> least;
    for (const uint32_t back : junctions_.After(next)) {
      if (!graph_.IsReverse(next, back)) continue;
      least = std::min(least.value_or(kNoWay), graph_.costs[next] + graph_.costs[back]);
    }
    return least;
  }

  // Whether a route could go on to `next`, come back along it, and be rid of the hindrance.
  bool MayDodge(const Hindrance& hindrance, uint32_t next) const {
    if (!CostThereAndBack(hindrance.from, next)) return false;
    if (graph_.tails[hindrance.goal] != graph_.tails[next]) return true;  // It lies past a via way.
    for (const uint32_t back : junctions_.After(next)) {
      for (const uint32_t onward : junctions_.After(hindrance.from)) {
        if (graph_.IsReverse(next, back) && junctions_.Allows(back, onward) &&
            graph_.originals[onward] == graph_.originals[hindrance.goal]) {
          return true;
        }
      }
    }
    return false;
  }

  // Those that bring a route back to the hindrance within `limit`.
  void CollectUTurns(const Hindrance& hindrance, double limit) {
    for (EdgeSearch search(hindrance.from); search.Advance() && search.cost() <= limit;) {
      const uint32_t edge = search.edge();
      for (const uint32_t next : junctions_.After(edge)) {
        if (edge == hindrance.from && !MayDodge(hindrance, next)) continue;
        if (graph_.IsReverse(edge, next)) too_near_.emplace(edge, next);
        if (const auto cost = CostThereAndBack(edge, next)) search.Offer(next, *cost);
      }
    }
  }

  const RoadGraph& graph_;
  Junctions junctions_;
  std::set<Turn> too_near_;
  absl::flat_hash_set<Turn> needed_;
};

}  // namespace

void ForbidUTurns(std::span<const Hindrance> hindrances, RoadGraph& graph) {
  if (hindrances.empty()) return;
  UTurnFinder finder(graph);
  for (const Hindrance& hindrance : hindrances) finder.Consider(hindrance);
  std::move(finder).Forbid();
}

}  // namespace pathfinder::roads
