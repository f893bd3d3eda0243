// A MeshIndex's answers. Each end sweeps for the corners that it sees, and their hubs are matched.

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "server/engine/core/search/scratch.h"
#include "server/engine/mesh/index/mesh_index.h"

namespace pathfinder::mesh {
namespace {

// For each hub, the cheapest way to it from one end. A key holds, from the top, the query's number,
// a cost, and the corner that it was reached by. Numbers fall, so the least key is the best of the
// latest query, and nothing needs clearing.
class HubCosts {
 public:
  static constexpr int kSourceBits = 22;
  static constexpr int kNumberShift = 31 + kSourceBits;

  void Forget(size_t hubs) {
    if (keys_.size() < hubs || base_ == 0) {
      keys_.assign(std::max(hubs, keys_.size()), ~uint64_t{0});
      base_ = ~uint64_t{0} << kNumberShift;
    }
    base_ -= uint64_t{1} << kNumberShift;
  }

  void Offer(uint32_t hub, float cost, uint32_t source) {
    keys_[hub] = std::min(keys_[hub],
                          base_ | uint64_t{std::bit_cast<uint32_t>(cost)} << kSourceBits | source);
  }

  float CostOf(uint32_t hub) const {
    const uint64_t bits = (keys_[hub] - base_) >> kSourceBits;
    return std::bit_cast<float>(
        static_cast<uint32_t>(std::min<uint64_t>(bits, std::bit_cast<uint32_t>(Bounds::kFar))));
  }

  uint32_t SourceOf(uint32_t hub) const { return keys_[hub] & ((1 << kSourceBits) - 1); }
  size_t bytes() const { return BytesOf(keys_); }

 private:
  std::vector<uint64_t> keys_;
  uint64_t base_ = 0;
};

// A corner that one end sees.
struct Lead {
  float bound;  // On any route through it.
  float length;
  Pass pass;
  uint32_t end;  // 0 for the start, and 1 for the goal.
};

struct HubMemory : Scratch::Part {
  size_t bytes() const override {
    return sweeps[0].bytes() + sweeps[1].bytes() + BytesOf(leads) + costs[0].bytes() +
           costs[1].bytes();
  }

  std::array<Sweep, 2> sweeps;
  std::vector<Lead> leads;
  std::array<HubCosts, 2> costs;
};

// Finds the hub of the cheapest route, and leaves the ways to it in the scratch.
class HubMatcher {
 public:
  struct Match {
    uint32_t hub;  // kNone if there is no route, or the straight line is the cheapest.
    bool is_in_sight;
  };

  HubMatcher(const View& view, const Corners& corners, const HubLabels& labels,
             double least_cost_per_length, const Spot& start, const Spot& goal)
      : view_(view),
        corners_(corners),
        labels_(labels),
        scale_(least_cost_per_length),
        ends_{&start, &goal},
        memory_(view.work.scratch().Own<HubMemory>()) {}

  Match Run() {
    auto& [from_start, from_goal] = memory_.sweeps;
    const double direct = Distance(ends_[0]->at, ends_[1]->at);
    const bool has_shortcuts = scale_ < 1;
    double bound = has_shortcuts ? kInfinity : 1.002 * direct + view_.tolerance();
    const Lookouts goal({ends_[1], 1});
    from_start.Start(view_, corners_, *ends_[0], goal);
    double left = from_start.Widen(ends_[1]->at, bound, !has_shortcuts);
    const bool is_in_sight = !from_start.in_sight.empty();
    if (is_in_sight && !has_shortcuts) return {kNone, true};

    if (is_in_sight) best_ = static_cast<float>(direct);
    memory_.leads.clear();
    for (HubCosts& costs : memory_.costs) costs.Forget(corners_.count());
    const Lookouts none({});
    from_goal.Start(view_, corners_, *ends_[1], none);
    while (true) {
      left = std::min(left, from_goal.Widen(ends_[0]->at, bound, false));
      FollowNewLeads();
      if (best_ <= left || !view_.work.Spend()) return {hub_, is_in_sight};
      bound = std::max(left, std::min<double>(best_, direct + 6 * (left - direct)));
      left = from_start.Widen(ends_[1]->at, bound, false);
    }
  }

 private:
  void FollowNewLeads() {
    std::vector<Lead>& leads = memory_.leads;
    const uint32_t first = leads.size();
    for (const uint32_t end : {0, 1}) {
      for (const Pass pass : memory_.sweeps[end].passes) {
        const Vec2 at = corners_[pass / 2].at;
        const double length = Distance(ends_[end]->at, at);
        const double bound = length + scale_ * Distance(at, ends_[1 - end]->at);
        leads.push_back({static_cast<float>(bound), static_cast<float>(length), pass, end});
        __builtin_prefetch(ListsOf(end).At(pass).data());
      }
      memory_.sweeps[end].passes.clear();
    }
    std::ranges::sort(leads.begin() + first, leads.end(), {}, &Lead::bound);
    float best = best_;
    for (uint32_t i = first; i < leads.size() && leads[i].bound < best && view_.work.Spend(4);
         ++i) {
      const Lead lead = leads[i];
      HubCosts& mine = memory_.costs[lead.end];
      const HubCosts& theirs = memory_.costs[1 - lead.end];
      for (const HubLists::Entry entry : ListsOf(lead.end).At(lead.pass)) {
        const float cost = lead.length + entry.cost;
        mine.Offer(entry.hub, cost, i);
        if (const float whole = cost + theirs.CostOf(entry.hub); whole < best) [[unlikely]] {
          best = whole;
          hub_ = entry.hub;
        }
      }
    }
    best_ = best;
  }

  const HubLists& ListsOf(uint32_t end) const {
    return end == 0 ? labels_.to_hubs : labels_.from_hubs();
  }

  const View& view_;
  const Corners& corners_;
  const HubLabels& labels_;
  const double scale_;
  const std::array<const Spot*, 2> ends_;
  HubMemory& memory_;
  float best_ = Bounds::kFar;
  uint32_t hub_ = kNone;
};

// Each waypoint's passage is the one that leads on from it, toward the hub.
void AppendWayToHub(const Corners& corners, const HubLists& lists, Pass pass, uint32_t hub,
                    std::vector<Waypoint>& way) {
  while (pass != HubLists::kAtHub) {
    const Corners::Corner& corner = corners[pass / 2];
    const HubLists::Next next = lists.NextToward(hub, pass);
    way.push_back({corner.at, corner.face, next.by_passage ? corner.end : kNone});
    pass = next.pass;
  }
}

}  // namespace

std::optional<Route> MeshIndex::RouteBetween(const View& view, const Spot& start,
                                             const Spot& goal) const {
  const Corners& corners = *corners_;
  HubMemory& memory = view.work.scratch().Own<HubMemory>();
  const std::vector<Lead>& leads = memory.leads;
  const auto [hub, is_in_sight] =
      HubMatcher(view, corners, *labels_, least_cost_per_length_, start, goal).Run();
  if (hub == kNone && !is_in_sight) return std::nullopt;

  Route route;
  std::vector<Waypoint>& way = route.waypoints;
  way.reserve(32);
  way.push_back({start.at, start.faces[0]});
  if (hub != kNone) {
    AppendWayToHub(corners, labels_->to_hubs, leads[memory.costs[0].SourceOf(hub)].pass, hub, way);
    for (size_t i = way.size() - 1; i > 0; --i) way[i].passage = way[i - 1].passage;
    const size_t past_hub = way.size();
    AppendWayToHub(corners, labels_->from_hubs(), leads[memory.costs[1].SourceOf(hub)].pass, hub,
                   way);
    way.pop_back();
    std::reverse(way.begin() + past_hub, way.end());
    for (size_t i = past_hub; i < way.size(); ++i)
      way[i].passage ^= way[i].passage == kNone ? 0 : 1;
  }
  way.push_back({goal.at, goal.faces[0]});
  for (size_t i = 1; i < way.size(); ++i) {
    route.cost += way[i].passage != kNone ? view.CostFrom(way[i].passage)
                                          : view.costs.least() * Distance(way[i - 1].at, way[i].at);
  }
  return route;
}

std::vector<double> MeshIndex::CostsBetween(const View& view, std::span<const Spot> sources,
                                            std::span<const Spot> targets) const {
  const Corners& corners = *corners_;
  HubMemory& memory = view.work.scratch().Own<HubMemory>();
  HubCosts& hubs = memory.costs[0];
  // Fills `hubs` for a spot, and visits each hub once.
  const auto gather = [&](const Spot& spot, const Lookouts& lookouts, const HubLists& lists,
                          auto visit) {
    memory.sweeps[0].Run(view, corners, spot, lookouts);
    hubs.Forget(corners.count());
    for (const Pass pass : memory.sweeps[0].passes) {
      const auto length = static_cast<float>(Distance(spot.at, corners[pass / 2].at));
      view.work.Spend(4);
      for (const HubLists::Entry entry : lists.At(pass)) {
        if (hubs.CostOf(entry.hub) == Bounds::kFar) visit(entry.hub);
        hubs.Offer(entry.hub, length + entry.cost, 0);
      }
    }
  };

  // Targets go a few at a time, which bounds the memory that their hubs take.
  constexpr size_t kTargetsAtOnce = 2048;
  std::vector<double> costs(sources.size() * targets.size(), kInfinity);
  const Lookouts none({});
  for (size_t first = 0; first < targets.size() && view.work.Spend(); first += kTargetsAtOnce) {
    const Lookouts some(targets.subspan(first, std::min(kTargetsAtOnce, targets.size() - first)));
    std::vector<std::vector<HubLists::Entry>> lists(some.spots.size());
    for (size_t i = 0; i < lists.size() && view.work.Spend(); ++i) {
      gather(some.spots[i], none, labels_->from_hubs(),
             [&](uint32_t hub) { lists[i].push_back({hub, 0}); });
      for (HubLists::Entry& entry : lists[i]) entry.cost = hubs.CostOf(entry.hub);
    }
    for (size_t source = 0; source < sources.size() && view.work.Spend(); ++source) {
      gather(sources[source], some, labels_->to_hubs, [](uint32_t /*hub*/) {});
      double* const row = &costs[source * targets.size() + first];
      for (size_t i = 0; i < lists.size() && view.work.Spend(4); ++i) {
        float least = Bounds::kFar;
        for (const auto [hub, cost] : lists[i]) least = std::min(least, cost + hubs.CostOf(hub));
        row[i] = least * view.costs.least();
      }
      for (const uint32_t i : memory.sweeps[0].in_sight)
        row[i] =
            std::min(row[i], view.costs.least() * Distance(sources[source].at, some.spots[i].at));
    }
  }
  return costs;
}

}  // namespace pathfinder::mesh
