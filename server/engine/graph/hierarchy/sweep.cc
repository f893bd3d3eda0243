#include "server/engine/graph/hierarchy/sweep.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

namespace pathfinder {
namespace {

class Sweeper {
 public:
  static constexpr size_t kLanes = 16;

  Sweeper(const Hierarchy& hierarchy, std::span<const Terminal> targets, InterruptibleWork& work)
      : hierarchy_(hierarchy),
        contraction_(*hierarchy.contraction),
        work_(work),
        climbs_(kLanes, {Lineage(contraction_), {}}),
        costs_(contraction_.height()),
        lanes_through_(contraction_.height() + 1) {
    std::vector<Rank> ranks;
    for (const Terminal& target : targets) {
      columns_.emplace_back(ranks.emplace_back(contraction_.RankOf(target.node)), target);
    }
    std::ranges::sort(columns_, {}, &Column::first);
    // Copied, so that each sweep reads one stream.
    for (const Rank rank : contraction_.WithAncestors(std::move(ranks))) {
      if (!work.Spend()) return;
      hierarchy.ForEachArc(rank, Way::kBackward, [&](Depth depth, double cost) {
        if (cost != kInfinity) arcs_.push_back({cost, depth});
      });
      stops_.push_back({rank, static_cast<uint32_t>(arcs_.size()), contraction_.DepthOf(rank)});
    }
  }

  // Lowers `rows` to the costs from at most kLanes sources.
  void Fill(std::span<const Terminal> sources, size_t width, double* rows) {
    for (size_t lane = 0; lane < sources.size(); ++lane) ClimbFrom(sources[lane], climbs_[lane]);
    lanes_through_[0] = (1U << sources.size()) - 1;
    auto column = columns_.begin();
    uint32_t arc = 0;
    for (const Stop& stop : stops_) {
      if (!work_.Spend(1 + (stop.end_arc - arc) / 8)) return;
      Lanes least;
      least.fill(CostPair{kInfinity, kInfinity});
      for (; arc < stop.end_arc; ++arc) {
        const Lanes& above = costs_[arcs_[arc].depth];
        const CostPair cost = {arcs_[arc].cost, arcs_[arc].cost};
        for (size_t i = 0; i < least.size(); ++i) least[i] = Lesser(least[i], above[i] + cost);
      }
      costs_[stop.depth] = least;
      JoinClimbs(stop);
      for (; column != columns_.end() && column->first == stop.rank; ++column) {
        for (size_t lane = 0; lane < sources.size(); ++lane) {
          double& entry = rows[sources[lane].index * width + column->second.index];
          entry = std::min(entry, costs_[stop.depth][lane / 2][lane % 2] + column->second.cost);
        }
      }
    }
  }

 private:
  using Column = std::pair<Rank, Terminal>;
  using Lanes = std::array<CostPair, kLanes / 2>;

  struct Stop {
    Rank rank;
    uint32_t end_arc;
    Depth depth;
  };

  struct Ascent {
    Lineage lineage;
    std::vector<double> costs;  // By depth.
  };

  void ClimbFrom(const Terminal& source, Ascent& climb) {
    const Rank rank = contraction_.RankOf(source.node);
    climb.lineage.MoveTo(rank);
    climb.costs.assign(contraction_.DepthOf(rank) + 1, kInfinity);
    climb.costs.back() = source.cost;
    for (size_t depth = climb.costs.size(); depth-- > 0 && work_.Spend();) {
      const double base = climb.costs[depth];
      if (base == kInfinity) continue;
      hierarchy_.ForEachArc(climb.lineage[depth], Way::kForward, [&](Depth above, double cost) {
        climb.costs[above] = std::min(base + cost, climb.costs[above]);
      });
    }
  }

  // Takes in the climbs that pass through `stop`, all of which passed through its parent.
  void JoinClimbs(const Stop& stop) {
    uint32_t through = 0;
    for (uint32_t lanes = lanes_through_[stop.depth]; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const Ascent& climb = climbs_[lane];
      if (stop.depth >= climb.costs.size() || climb.lineage[stop.depth] != stop.rank) continue;
      through |= 1U << lane;
      CostPair& pair = costs_[stop.depth][lane / 2];
      pair[lane % 2] = std::min(double{pair[lane % 2]}, climb.costs[stop.depth]);
    }
    lanes_through_[stop.depth + 1] = through;
  }

  const Hierarchy& hierarchy_;
  const Contraction& contraction_;
  InterruptibleWork& work_;
  std::vector<Column> columns_;             // Sorted.
  std::vector<Stop> stops_;                 // The targets and their ancestors, in preorder.
  std::vector<PrunedArcs::Shortcut> arcs_;  // Down to each stop in turn.
  std::vector<Ascent> climbs_;

  // By depth, for the stop at hand and its ancestors.
  std::vector<Lanes> costs_;
  std::vector<uint32_t> lanes_through_;  // A bit for each climb that passes the depth before.
};

}  // namespace

void SweepMatrix(const Hierarchy& hierarchy, std::span<const Terminal> sources,
                 std::span<const Terminal> targets, size_t width, std::span<double> costs,
                 InterruptibleWork& work) {
  Sweeper sweeper(hierarchy, targets, work);
  for (size_t done = 0; done < sources.size() && !work.interrupted(); done += Sweeper::kLanes) {
    sweeper.Fill(sources.subspan(done, std::min(Sweeper::kLanes, sources.size() - done)), width,
                 costs.data());
  }
}

}  // namespace pathfinder
