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
    keys_[hub] = std::min(keys_[hub], base_ | uint64_t{std::bit_cast<uint32_t>(cost)} << kSourceBits | source);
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
    return sweep.bytes() + BytesOf(leads) + costs[0].bytes() + costs[1].bytes();
  }

  Sweep sweep;
  std::vector<Lead> leads;
  std::array<HubCosts, 2> costs;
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
  std::vector<Lead>& leads = memory.leads;
  leads.clear();
  const auto sweep = [&](uint32_t end, const Spot& from, Vec2 other, std::span<const Spot> wanted) {
    memory.sweep.Run(view, corners, from, Lookouts(wanted), least_cost_per_length_ == 1);
    for (const Pass pass : memory.sweep.passes) {
      const double length = Distance(from.at, corners[pass / 2].at);
      const double bound = length + least_cost_per_length_ * Distance(corners[pass / 2].at, other);
      leads.push_back({static_cast<float>(bound), static_cast<float>(length), pass, end});
    }
    memory.costs[end].Forget(corners.count());
  };
  sweep(0, start, goal.at, {&goal, 1});
  const bool is_in_sight = !memory.sweep.in_sight.empty();
  float best = is_in_sight ? static_cast<float>(Distance(start.at, goal.at)) : Bounds::kFar;
  uint32_t hub = kNone;
  if (!is_in_sight || least_cost_per_length_ < 1) {
    sweep(1, goal, start.at, {});
    std::ranges::sort(leads, {}, &Lead::bound);
    for (uint32_t i = 0; i < leads.size() && leads[i].bound < best && view.work.Spend(4); ++i) {
      const Lead lead = leads[i];
      HubCosts& mine = memory.costs[lead.end];
      const HubCosts& theirs = memory.costs[1 - lead.end];
      const HubLists& lists = lead.end == 0 ? labels_->to_hubs : labels_->from_hubs();
      for (const HubLists::Entry entry : lists.At(lead.pass)) {
        const float cost = lead.length + entry.cost;
        mine.Offer(entry.hub, cost, i);
        if (const float whole = cost + theirs.CostOf(entry.hub); whole < best) [[unlikely]] {
          best = whole;
          hub = entry.hub;
        }
      }
    }
  }
  if (hub == kNone && !is_in_sight) return std::nullopt;

  Route route;
  std::vector<Waypoint>& way = route.waypoints;
  way.reserve(32);
  way.push_back({start.at, start.faces[0]});
  if (hub != kNone) {
    AppendWayToHub(corners, labels_->to_hubs, leads[memory.costs[0].SourceOf(hub)].pass, hub, way);
    for (size_t i = way.size() - 1; i > 0; --i) way[i].passage = way[i - 1].passage;
    const size_t past_hub = way.size();
    AppendWayToHub(corners, labels_->from_hubs(), leads[memory.costs[1].SourceOf(hub)].pass, hub, way);
    way.pop_back();
    std::reverse(way.begin() + past_hub, way.end());
    for (size_t i = past_hub; i < way.size(); ++i) way[i].passage ^= way[i].passage == kNone ? 0 : 1;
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
  const auto gather = [&](const Spot& spot, const Lookouts& lookouts, const HubLists& lists, auto visit) {
    memory.sweep.Run(view, corners, spot, lookouts);
    hubs.Forget(corners.count());
    for (const Pass pass : memory.sweep.passes) {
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
      gather(some.spots[i], none, labels_->from_hubs(), [&](uint32_t hub) { lists[i].push_back({hub, 0}); });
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
      for (const uint32_t i : memory.sweep.in_sight)
        row[i] = std::min(row[i], view.costs.least() * Distance(sources[source].at, some.spots[i].at));
    }
  }
  return costs;
}

}  // namespace pathfinder::mesh
