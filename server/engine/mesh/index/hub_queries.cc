// A MeshIndex's answers from labels. The hubs of the corners that the two ends see are matched.

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "server/engine/core/search/scratch.h"
#include "server/engine/mesh/index/mesh_index.h"
#include "server/engine/mesh/search/line_of_sight.h"
#include "server/engine/mesh/search/lookouts.h"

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

// A lead of one end, by its index.
struct Candidate {
  float bound;  // On any route through it.
  uint32_t lead : 31;
  uint32_t end : 1;
};

struct HubMemory : Scratch::Part {
  size_t bytes() const override {
    return BytesOf(leads[0], leads[1], waiting, due) + costs[0].bytes() + costs[1].bytes();
  }

  // These are for the start, and then the goal.
  std::array<std::vector<Lead>, 2> leads;
  std::array<HubCosts, 2> costs;
  std::vector<Candidate> waiting;
  std::vector<Candidate> due;
};

// Moves those within `band` to `due`, and drops those past `best`. Returns the least bound left.
float TakeBand(float band, float best, std::vector<Candidate>& waiting,
               std::vector<Candidate>& due) {
  due.resize(waiting.size());
  size_t taken = 0;
  size_t kept = 0;
  for (const Candidate candidate : waiting) {
    due[taken] = waiting[kept] = candidate;
    taken += static_cast<size_t>(candidate.bound <= band);
    kept +=
        static_cast<size_t>(candidate.bound > band) & static_cast<size_t>(candidate.bound < best);
  }
  due.resize(taken);
  waiting.resize(kept);
  float least = Bounds::kFar;
  for (const Candidate candidate : waiting) least = std::min(least, candidate.bound);
  return least;
}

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

// Labels know only routes that turn. `lookouts` are at the targets.
void LowerToStraightLines(const View& view, const Spot& from, std::span<const Spot> targets,
                          Lookouts& lookouts, double* row) {
  const auto straight = [&](size_t i) {
    return view.costs.least() * Distance(from.at, targets[i].at);
  };
  if (const auto seen = lookouts.SeenFrom(from)) {
    for (const uint32_t i : *seen) row[i] = std::min(row[i], straight(i));
    return;
  }
  for (size_t i = 0; i < targets.size() && view.work.Spend(); ++i) {
    if (straight(i) < row[i] && Sees(view, from, targets[i])) row[i] = straight(i);
  }
}

}  // namespace

void MeshIndex::FollowHubs(const View& view, const Spot& start, const Spot& goal, double limit,
                           std::vector<Waypoint>& way) const {
  HubMemory& memory = view.work.scratch().Own<HubMemory>();
  std::array<std::vector<Lead>, 2>& leads = memory.leads;
  std::array<HubCosts, 2>& costs = memory.costs;
  const std::array ends = {&start, &goal};
  const std::array lists = {&labels_->to_hubs, &labels_->from_hubs()};
  memory.waiting.clear();
  for (const uint32_t end : {0, 1}) {
    costs[end].Forget(corners_->count());
    sightings_->LeadsFrom(*ends[end], leads[end]);
    if (leads[end].empty()) return;
    for (uint32_t i = 0; i < leads[end].size(); ++i) {
      const auto [pass, length] = leads[end][i];
      const double left =
          least_cost_per_length_ * Distance(sightings_->At(pass), ends[1 - end]->at);
      memory.waiting.push_back({static_cast<float>(length + left), i, end});
    }
  }

  // Leads that stray less from the straight line go first, in bands, since sorting them would take
  // longer than matching the few that are needed on open ground.
  const auto direct = static_cast<float>(least_cost_per_length_ * Distance(start.at, goal.at));
  auto best = static_cast<float>(limit);
  uint32_t hub = kNone;
  for (float band = 1.002F * direct; !memory.waiting.empty() && view.work.Spend();) {
    const float least_left = TakeBand(band, best, memory.waiting, memory.due);
    for (const Candidate next : memory.due)
      __builtin_prefetch(lists[next.end]->At(leads[next.end][next.lead].pass).data());
    for (const Candidate next : memory.due) {
      if (next.bound >= best || !view.work.Spend(4)) continue;
      const auto [pass, length] = leads[next.end][next.lead];
      HubCosts& mine = costs[next.end];
      const HubCosts& theirs = costs[1 - next.end];
      for (const HubLists::Entry entry : lists[next.end]->At(pass)) {
        const float cost = static_cast<float>(length) + entry.cost;
        mine.Offer(entry.hub, cost, next.lead);
        if (const float whole = cost + theirs.CostOf(entry.hub); whole < best) [[unlikely]] {
          best = whole;
          hub = entry.hub;
        }
      }
    }
    if (least_left >= best) break;
    band = least_left + 4 * std::max(0.0F, least_left - direct);
  }
  if (hub == kNone) return;

  AppendWayToHub(*corners_, *lists[0], leads[0][costs[0].SourceOf(hub)].pass, hub, way);
  for (size_t i = way.size() - 1; i > 0; --i) way[i].passage = way[i - 1].passage;
  const size_t past_hub = way.size();
  AppendWayToHub(*corners_, *lists[1], leads[1][costs[1].SourceOf(hub)].pass, hub, way);
  way.pop_back();
  std::reverse(way.begin() + past_hub, way.end());
  for (size_t i = past_hub; i < way.size(); ++i) way[i].passage ^= way[i].passage == kNone ? 0 : 1;
}

std::vector<double> MeshIndex::CostsBetween(const View& view, std::span<const Spot> sources,
                                            std::span<const Spot> targets) const {
  HubMemory& memory = view.work.scratch().Own<HubMemory>();
  HubCosts& hubs = memory.costs[0];
  // Fills `hubs` for a spot, and visits each hub once.
  const auto gather = [&](const Spot& spot, const HubLists& lists, auto visit) {
    sightings_->LeadsFrom(spot, memory.leads[0]);
    hubs.Forget(corners_->count());
    for (const auto [pass, length] : memory.leads[0]) {
      view.work.Spend(4);
      for (const HubLists::Entry entry : lists.At(pass)) {
        if (hubs.CostOf(entry.hub) == Bounds::kFar) visit(entry.hub);
        hubs.Offer(entry.hub, static_cast<float>(length) + entry.cost, 0);
      }
    }
  };

  // Targets go a few at a time, which bounds the memory that their hubs take.
  constexpr size_t kTargetsAtOnce = 2048;
  std::vector<double> costs(sources.size() * targets.size(), kInfinity);
  for (size_t first = 0; first < targets.size() && view.work.Spend(); first += kTargetsAtOnce) {
    const std::span some = targets.subspan(first, std::min(kTargetsAtOnce, targets.size() - first));
    std::vector<std::vector<HubLists::Entry>> lists(some.size());
    for (size_t i = 0; i < lists.size() && view.work.Spend(); ++i) {
      gather(some[i], labels_->from_hubs(), [&](uint32_t hub) { lists[i].push_back({hub, 0}); });
      for (HubLists::Entry& entry : lists[i]) entry.cost = hubs.CostOf(entry.hub);
    }
    Lookouts lookouts(view, some);
    for (size_t source = 0; source < sources.size() && view.work.Spend(); ++source) {
      const Spot& from = sources[source];
      gather(from, labels_->to_hubs, [](uint32_t /*hub*/) {});
      double* const row = &costs[source * targets.size() + first];
      for (size_t i = 0; i < lists.size() && view.work.Spend(4); ++i) {
        float least = Bounds::kFar;
        for (const auto [hub, cost] : lists[i]) least = std::min(least, cost + hubs.CostOf(hub));
        row[i] = least * view.costs.least();
      }
      LowerToStraightLines(view, from, some, lookouts, row);
    }
  }
  return costs;
}

}  // namespace pathfinder::mesh
