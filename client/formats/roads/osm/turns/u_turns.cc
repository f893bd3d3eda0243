#include "client/formats/roads/osm/turns/u_turns.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace pathfinder::roads {
namespace {

// A search gives up after this many edges: a few kilometres in a city, and far more outside one.
constexpr size_t kMostEdgesSearched = 20'000;
constexpr double kNoWay = std::numeric_limits<double>::infinity();
// A way round that starts or ends elsewhere than the hindrance may meet other restrictions there.
constexpr double kMargin = 2;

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

struct WayRound {
  double cost = kNoWay;
  std::vector<Turn> u_turns = {};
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
    double cost = FindWayRound(hindrance, /*may_turn=*/false).cost;
    if (cost == kNoWay) cost = CostFromJunctionBefore(hindrance);
    const WayRound turning = FindWayRound(hindrance, /*may_turn=*/true);
    (cost == kNoWay ? needed_ : last_resorts_)
        .insert(turning.u_turns.begin(), turning.u_turns.end());
    CollectUTurns(hindrance, cost == kNoWay ? turning.cost : cost);
  }

  void Forbid() && {
    std::vector<std::pair<Turn, uint32_t>> detours;  // A turn, and the edge that replaces its exit.
    for (const auto& [turn, price] : too_near_) {
      if (needed_.contains(turn)) continue;
      junctions_.Forbid(turn.first, turn.second);
      if (!last_resorts_.contains(turn)) continue;
      detours.emplace_back(turn, graph_.Copy(turn.second));
      graph_.costs.back() += price;
    }
    if (detours.empty()) return;
    Junctions junctions(graph_);
    for (const auto& [turn, copy] : detours) {
      for (const uint32_t before : junctions.Before(copy)) {
        if (before != turn.first) junctions.Forbid(before, copy);
      }
      for (const uint32_t after : junctions_.After(copy)) {
        if (!junctions_.Allows(turn.second, after)) junctions.Forbid(copy, after);
      }
    }
  }

 private:
  bool HasRoomToTurn(uint32_t edge) const {
    return graph_.turning_circles.contains(graph_.heads[edge]) ||
           std::ranges::all_of(junctions_.After(edge),
                               [&](uint32_t next) { return graph_.IsReverse(edge, next); });
  }

  WayRound FindWayRound(const Hindrance& hindrance, bool may_turn) const {
    const auto is_goal = [&](uint32_t edge) {
      return graph_.originals[edge] == graph_.originals[hindrance.goal];
    };
    const auto way_of = [&](const EdgeSearch& search, double margin) {
      WayRound way = {margin * search.cost(), search.Turns()};
      std::erase_if(way.u_turns,
                    [&](Turn turn) { return !graph_.IsReverse(turn.first, turn.second); });
      return way;
    };
    WayRound to_other_end;  // The street is served all the same.
    for (EdgeSearch search(hindrance.from); search.Advance();) {
      const uint32_t edge = search.edge();
      if (is_goal(edge)) return way_of(search, 1);
      if (to_other_end.cost == kNoWay && graph_.IsReverse(edge, hindrance.goal)) {
        to_other_end = way_of(search, kMargin);
      }
      for (const uint32_t next : junctions_.After(edge)) {
        const bool passes_through = graph_.local[next] && !graph_.local[edge] && !is_goal(next);
        const bool must_go_on = graph_.IsReverse(edge, next) && !(may_turn && HasRoomToTurn(edge));
        if (!passes_through && !must_go_on && junctions_.Allows(edge, next)) {
          search.Offer(next, graph_.costs[next]);
        }
      }
    }
    return to_other_end;
  }

  // Where a street leads nowhere but to the hindrance, the way round is not to take that street.
  double CostFromJunctionBefore(const Hindrance& hindrance) const {
    uint32_t street = hindrance.from;
    for (size_t steps = 0; steps < kMostEdgesSearched; ++steps) {
      const std::span<const uint32_t> before = junctions_.Before(street);
      if (junctions_.OutOf(graph_.tails[street]).size() > 1 || before.size() != 1 ||
          graph_.IsReverse(before[0], street)) {
        break;
      }
      street = before[0];
    }
    double least = kNoWay;
    for (const uint32_t other : junctions_.OutOf(graph_.tails[street])) {
      if (graph_.heads[other] == graph_.heads[street]) continue;
      if (graph_.local[other] && !graph_.local[street]) continue;
      const WayRound way = FindWayRound({other, hindrance.goal}, /*may_turn=*/false);
      least = std::min(least, graph_.costs[other] + way.cost);
    }
    return kMargin * least;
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
        if (graph_.IsReverse(edge, next)) {
          double& price = too_near_[{edge, next}];
          if (limit != kNoWay) price = std::max(price, limit);
        }
        if (const auto cost = CostThereAndBack(edge, next)) search.Offer(next, *cost);
      }
    }
  }

  RoadGraph& graph_;
  Junctions junctions_;
  std::map<Turn, double> too_near_;  // With the cost of the longest way round that each would save.
  absl::flat_hash_set<Turn> needed_;
  absl::flat_hash_set<Turn> last_resorts_;
};

}  // namespace

void ForbidUTurns(std::span<const Hindrance> hindrances, RoadGraph& graph) {
  if (hindrances.empty()) return;
  UTurnFinder finder(graph);
  for (const Hindrance& hindrance : hindrances) finder.Consider(hindrance);
  std::move(finder).Forbid();
}

}  // namespace pathfinder::roads
