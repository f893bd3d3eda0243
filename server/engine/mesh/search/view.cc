#include "server/engine/mesh/search/view.h"

#include <algorithm>
#include <numeric>

namespace pathfinder::mesh {

TerrainCosts::TerrainCosts(const Surface& surface, const Movement& own, const Movement& request) {
  static constexpr auto kByDefault = [] {
    std::array<double, kCovered + 1> costs{};
    std::iota(costs.begin(), costs.end(), 0);
    costs[0] = 1;
    costs[1] = costs[kCovered] = kInfinity;
    return costs;
  }();
  costs_ = kByDefault;
  for (const Movement* movement : {&own, &request}) {
    for (const auto& [terrain, cost] : movement->terrain)
      costs_[terrain] = cost.value_or(kInfinity);
  }
  double least = kInfinity;
  double most = 0;
  for (const uint8_t terrain : surface.terrains()) {
    has_blocked_ground_ |= costs_[terrain] == kInfinity;
    least = std::min(least, costs_[terrain]);
    if (costs_[terrain] < kInfinity) most = std::max(most, costs_[terrain]);
  }
  least_ = least < kInfinity ? least : 1;
  is_uniform_ = most <= least;
  has_blocked_ground_ |= !surface.blockers().empty();
}

bool View::TouchesBlockedGround(const FoldTurn& turn) const {
  bool touches = false;
  const auto look_at = [&](FaceId face) {
    touches = touches || (!IsOpen(face) && faces.IsWithin(4 * tolerance(), face, turn.ends[0].at));
  };
  for (const std::vector<uint32_t>& fan : turn.fans) {
    for (const uint32_t polygon : fan) {
      for (const FaceId whole : surface.ground().FacesOf(polygon))
        faces.ForEachPiece(whole, look_at);
      if (touches) return true;
    }
  }
  return false;
}

}  // namespace pathfinder::mesh
