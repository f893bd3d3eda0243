#include <algorithm>
#include <random>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "server/base/status_macros.h"
#include "server/engine/mesh/questions/mesh_query.h"
#include "server/engine/mesh/search/locating.h"
#include "server/engine/mesh/search/patches.h"
#include "server/engine/mesh/search/reach.h"

namespace pathfinder {

namespace mesh {
namespace {

// Draws points evenly by area in plan view, from ground that patches cover once or more.
class PointDrawer {
 public:
  PointDrawer(const View& view, std::vector<Patch> patches, double max_cost, uint64_t seed)
      : view_(view), patches_(std::move(patches)), max_cost_(max_cost), random_(seed) {
    double area = 0;
    for (uint32_t i = 0; i < patches_.size() && view.work.Spend(); ++i) {
      const std::vector<Vec2> ring = OutlineOf(view, patches_[i], max_cost);
      for (size_t corner = 2; corner < ring.size(); ++corner) area += AreaOf(ring, corner);
      area_so_far_.push_back(area);
      if (max_cost < kInfinity && !ring.empty()) by_face_[patches_[i].face].push_back(i);
    }
  }

  // Nothing if there is next to no area.
  std::optional<Position> Draw() {
    constexpr int kMaxTries = 10'000;
    for (int tries = 0; tries < kMaxTries && view_.work.Spend(4) && area_so_far_.back() > 0;
         ++tries) {
      const auto drawn = std::ranges::upper_bound(area_so_far_, Share() * area_so_far_.back());
      if (drawn == area_so_far_.end()) continue;
      const uint32_t index = drawn - area_so_far_.begin();
      const Patch& patch = patches_[index];
      const Vec2 point = PointIn(OutlineOf(view_, patch, max_cost_));
      if (view_.faces.Contains(patch.face, point) && IsFirstToCover(index, point))
        return view_.PositionOf(patch.face, point);
    }
    area_so_far_ = {0};
    return std::nullopt;
  }

 private:
  static double AreaOf(std::span<const Vec2> ring, size_t corner) {
    return std::abs(Cross(ring[corner - 1] - ring[0], ring[corner] - ring[0]));
  }

  // The standard fixes this generator's output, but not its distributions'.
  double Share() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

  Vec2 PointIn(std::span<const Vec2> ring) {
    size_t chosen = 2;
    double area = 0;
    for (size_t corner = 2; corner < ring.size(); ++corner) {
      area += AreaOf(ring, corner);
      if (Share() * area < AreaOf(ring, corner)) chosen = corner;
    }
    const Vec2 on_far_side = Along(ring[chosen - 1], ring[chosen], Share());
    return Along(ring[0], on_far_side, std::sqrt(Share()));
  }

  bool IsFirstToCover(uint32_t index, Vec2 point) const {
    if (max_cost_ == kInfinity) return true;
    for (const uint32_t other : by_face_.at(patches_[index].face)) {
      view_.work.Spend();
      const bool covers = Covers(view_, patches_[other], max_cost_, point);
      if (covers || other == index) return covers && other == index;
    }
    return false;
  }

  const View& view_;
  const std::vector<Patch> patches_;
  const double max_cost_;
  std::mt19937_64 random_;
  std::vector<double> area_so_far_;
  absl::flat_hash_map<FaceId, std::vector<uint32_t>> by_face_;
};

std::vector<Patch> PatchesWithin(const View& view, const Spot& start, double max_cost) {
  std::vector<Patch> patches;
  if (max_cost < kInfinity) {
    const GatePlan gates(view, start.at, {});
    const ConeSearch flood(view, start, {}, gates,
                           {.max_cost = max_cost, .is_flood = true, .patches = &patches});
  } else {
    for (const FaceId face : FacesReachedFrom(view, start))
      patches.push_back({face, 0, start.at, 0, {start.at, start.at}});
  }
  return patches;
}

}  // namespace
}  // namespace mesh

absl::StatusOr<std::vector<Location>> MeshMap::Answer(const QueryContext& context,
                                                      const RandomPlacesRequest& request) const {
  RETURN_IF_ERROR(mesh::MeshQuery::Check(request.traveller));
  mesh::MeshQuery query(*this, context, request.traveller);
  const mesh::View& view = query.view();
  ASSIGN_OR_RETURN(const mesh::Position from,
                   PositionIn(view.polygons(), {"start"}, request.start));
  const mesh::Spot start = Locate(view, from);
  std::vector<Location> places;
  if (!start.is_blocked()) {
    const double max_cost = request.max_cost.value_or(kInfinity);
    mesh::PointDrawer drawer(view, mesh::PatchesWithin(view, start, max_cost), max_cost,
                             request.seed);
    while (places.size() < request.count)
      places.emplace_back(view.polygons().ToWorld(drawer.Draw().value_or(view.PositionOf(start))));
  }
  return query.work().Finish(std::move(places));
}

}  // namespace pathfinder
