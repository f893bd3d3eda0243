#include "server/engine/mesh/index/mesh_index.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/hash/hash.h"
#include "server/engine/core/search/scratch.h"
#include "server/engine/mesh/index/explorer.h"
#include "server/engine/mesh/search/line_of_sight.h"

namespace pathfinder::mesh {
namespace {

// After more changes than this, too few of an earlier version's routes are still clear.
constexpr size_t kMaxChangesToBorrow = 64;

// With fewer, labels are quick to make on any ground.
constexpr uint32_t kFewCorners = 1024;

// Where they need many more, a search over cones is as quick as reading them.
constexpr double kSightingsPerSide = 64;

struct IndexBudget {
  IndexBudget(const Surface& surface, const Passages& passages, const TerrainCosts& costs)
      : corners(
            surface.corner_estimate() + 64 +
            2 * (passages.links().size() + passages.fold_turns().counts[costs.finest_grain()])) {
    const double each = std::clamp(5 * std::sqrt(corners), 256.0, 1024.0);
    const double entries = corners * each * (passages.has_one_way() ? 2 : 1) +
                           kSightingsPerSide * surface.faces().id_limit();
    bytes = static_cast<size_t>(std::min(entries, 0x1p30)) * HubLabels::kBytesPerEntry;
  }

  size_t corners;
  size_t bytes;  // For sightings, and labels or lines.
};

// Then labels would be long and slow to make, while a search of the graph hardly strays.
bool RoutesAreStraight(const View& view, const Corners& corners, const CornerGraph& graph) {
  constexpr uint64_t kSamples = 8;
  Explorer explorer(view, corners, graph);
  double strayed = 0;
  double direct = 0;
  for (uint64_t sample = 0; sample < kSamples; ++sample) {
    const uint32_t source = (2 * sample + 1) * corners.count() / (2 * kSamples);
    explorer.Explore(source, /*backward=*/false, [&](const Explorer::Arrival& arrival) {
      const double distance = Distance(corners[source].at, corners[arrival.pass / 2].at);
      strayed += std::abs(arrival.cost - distance);
      direct += distance;
      return true;
    });
  }
  return strayed < 0.02 * direct;
}

double LinkRate(const TerrainCosts& costs, uint8_t terrain) {
  return costs[terrain] / costs.least();
}

}  // namespace

MeshIndex::MeshIndex(std::shared_ptr<const Surface> surface,
                     std::shared_ptr<const Passages> passages, const TerrainCosts& costs,
                     InterruptibleWork& work)
    : surface_(std::move(surface)), passages_(std::move(passages)), costs_(costs) {
  const View view = ViewFor(work);
  Build(view, IndexBudget(*surface_, *passages_, costs_).bytes);
  for (EndId end = 0; end < 2 * passages_->links().size(); ++end) {
    const double span = Distance(passages_->AnchorOf(end).at, passages_->AnchorOf(end ^ 1).at);
    const double as_length = view.CostFrom(end) / costs_.least();
    if (as_length < least_cost_per_length_ * span) least_cost_per_length_ = as_length / span;
  }
  const auto bytes_of = [](const auto&... parts) { return ((parts ? parts->bytes() : 0) + ...); };
  charge_ = MemoryCharge(surface_->ground().meter(),
                         sizeof(MeshIndex) + bytes_of(corners_, sightings_, labels_, graph_));
}

void MeshIndex::Build(const View& view, size_t max_bytes) {
  Corners::Places places;
  corners_.emplace(view, places);
  Sightings::Builder sightings(*corners_);
  graph_ = CornerGraph::Create(view, *corners_, places, max_bytes, sightings);
  if (!graph_) return corners_.reset();
  // While labels are made, each line has its length too.
  const size_t left = max_bytes - std::min(max_bytes, sightings.bytes() + 3 * graph_->bytes());
  sightings_ = std::move(sightings).Finish(view.faces);
  if (corners_->count() < kFewCorners || !RoutesAreStraight(view, *corners_, *graph_))
    labels_ = HubLabels::Create(view, *corners_, *graph_, left);
  if (labels_) graph_.reset();
}

std::optional<Route> MeshIndex::RouteBetween(const View& view, const Spot& start,
                                             const Spot& goal) const {
  const bool is_in_sight = Sees(view, start, goal);
  Route route;
  std::vector<Waypoint>& way = route.waypoints;
  way.reserve(32);
  way.push_back({start.at, start.faces[0]});
  if (!is_in_sight || least_cost_per_length_ < 1) {
    const double limit = is_in_sight ? Distance(start.at, goal.at) : kInfinity;
    if (labels_) {
      FollowHubs(view, start, goal, limit, way);
    } else {
      SearchGraph(view, start, goal, limit, way);
    }
    if (!is_in_sight && way.size() == 1) return std::nullopt;
  }
  way.push_back({goal.at, goal.faces[0]});
  for (size_t i = 1; i < way.size(); ++i) {
    route.cost += way[i].passage != kNone ? view.CostFrom(way[i].passage)
                                          : view.costs.least() * Distance(way[i - 1].at, way[i].at);
  }
  return route;
}

IndexStatus MeshIndex::StatusFor(const Surface& surface, const Passages& passages,
                                 const TerrainCosts& costs) {
  uint64_t key = 0;
  for (const uint8_t terrain : surface.terrains())
    key = absl::HashOf(key, costs[terrain] < kInfinity);
  for (const uint8_t terrain : passages.terrains())
    key = absl::HashOf(key, LinkRate(costs, terrain));
  const IndexBudget budget(surface, passages, costs);
  const size_t sides = surface.faces().id_limit();
  return {.key = key,
          .bytes = sizeof(MeshIndex) + (sides + passages.end_count()) * sizeof(uint32_t) +
                   budget.corners * (sizeof(Corners::Corner) + 64) + budget.bytes,
          .working_bytes = sides * (sizeof(Corners::Places::Ends) + sizeof(NodeState)) +
                           budget.corners * HubLabels::WorkingBytesPerCorner() + 3 * budget.bytes};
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
