#include "server/engine/mesh/index/mesh_index.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/hash/hash.h"

namespace pathfinder::mesh {
namespace {

// After more changes than this, too few of an earlier version's routes are still clear.
constexpr size_t kMaxChangesToBorrow = 64;

struct IndexBudget {
  IndexBudget(const Surface& surface, const Passages& passages)
      : corners(surface.corner_estimate() + passages.end_count() + 64) {
    const double each = std::clamp(5 * std::sqrt(corners), 256.0, 1024.0);
    entries = std::min(corners * each * (passages.has_one_way() ? 2 : 1), 0x1p30);
  }

  size_t corners;
  size_t entries;
};

double LinkRate(const TerrainCosts& costs, uint8_t terrain) {
  return costs[terrain] / costs.least();
}

}  // namespace

MeshIndex::MeshIndex(std::shared_ptr<const Surface> surface,
                     std::shared_ptr<const Passages> passages, const TerrainCosts& costs,
                     InterruptibleWork& work)
    : surface_(std::move(surface)), passages_(std::move(passages)), costs_(costs) {
  const View view = ViewFor(work);
  corners_.emplace(view);
  labels_ = HubLabels::Create(view, *corners_, IndexBudget(*surface_, *passages_).entries);
  if (!labels_) corners_.reset();
  for (EndId end = 0; end < 2 * passages_->links().size(); ++end) {
    const double span = Distance(passages_->AnchorOf(end).at, passages_->AnchorOf(end ^ 1).at);
    const double as_length = view.CostFrom(end) / costs_.least();
    if (as_length < least_cost_per_length_ * span) least_cost_per_length_ = as_length / span;
  }
  charge_ = MemoryCharge(surface_->ground().meter(),
                         sizeof(MeshIndex) + (labels_ ? corners_->bytes() + labels_->bytes() : 0));
}

IndexStatus MeshIndex::StatusFor(const Surface& surface, const Passages& passages,
                                 const TerrainCosts& costs) {
  uint64_t key = 0;
  for (const uint8_t terrain : surface.terrains())
    key = absl::HashOf(key, costs[terrain] < kInfinity);
  for (const uint8_t terrain : passages.terrains())
    key = absl::HashOf(key, LinkRate(costs, terrain));
  const IndexBudget budget(surface, passages);
  return {.key = key,
          .bytes = sizeof(MeshIndex) + surface.faces().id_limit() * Corners::kBytesPerSide +
                   budget.corners * (sizeof(Corners::Corner) + 64) +
                   budget.entries * HubLabels::kBytesPerEntry,
          .working_bytes = HubLabels::MaxWorkingBytes(budget.corners, budget.entries)};
}

bool MeshIndex::Suits(const TerrainCosts& costs) const {
  return std::ranges::all_of(
             surface_->terrains(),
             [&](uint8_t t) { return (costs[t] < kInfinity) == (costs_[t] < kInfinity); }) &&
         std::ranges::all_of(passages_->terrains(),
                             [&](uint8_t t) { return LinkRate(costs, t) == LinkRate(costs_, t); });
}

bool MeshIndex::IsBoundFor(const TerrainCosts& costs) const {
  return std::ranges::all_of(
             surface_->terrains(),
             [&](uint8_t t) { return costs[t] == kInfinity || costs_[t] < kInfinity; }) &&
         std::ranges::all_of(passages_->terrains(),
                             [&](uint8_t t) { return LinkRate(costs, t) >= LinkRate(costs_, t); });
}

bool MeshIndex::IsBoundFor(const Surface& surface, const Passages& passages) const {
  if (&passages != passages_.get()) return false;
  if (&surface == surface_.get()) return true;
  const auto is_still_there = [&](const auto& blocker) {
    return FindById(surface.blockers(), blocker->id()) == blocker.get();
  };
  if (!std::ranges::all_of(surface_->blockers(), is_still_there)) return false;
  const std::vector<PolygonChange> undoing = surface_->TerrainChangesFrom(surface);
  return undoing.size() + surface.blockers().size() <=
             surface_->blockers().size() + kMaxChangesToBorrow &&
         std::ranges::all_of(undoing,
                             [&](PolygonChange was) { return costs_[was.terrain] < kInfinity; });
}

}  // namespace pathfinder::mesh
