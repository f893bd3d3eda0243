#include "server/engine/mesh/search/gates.h"

#include <algorithm>
#include <cmath>

#include "server/engine/mesh/search/straight_walk.h"

namespace pathfinder::mesh {
namespace {

constexpr double kLeastGapsOnASide = 8;
// Gates are close enough that walking from one to the next costs this share of the whole route.
constexpr double kShareOfRoute = 1.0 / 48;
constexpr size_t kMaxGoalsWithGates = 16;
constexpr int kZoom = 4;  // Between one round's gaps and the next's.

}  // namespace

GatePlan::GatePlan(const View& view, Vec2 start, std::span<const Spot> goals)
    : view_(view), start_(start) {
  if (view.costs.is_uniform() || goals.size() > kMaxGoalsWithGates) return;
  for (const Spot& goal : goals) goals_.push_back(goal.at);
}

GatePlan::GatePlan(const View& view, const Route& before, int round)
    : view_(view),
      start_(before.waypoints[0].at),
      goals_{before.waypoints.back().at},
      round_(round),
      cost_before_(before.cost) {
  for (size_t i = 0; i < before.waypoints.size(); ++i) {
    const Waypoint& to = before.waypoints[i];
    const Waypoint& from = i == 0 || to.passage != kNone ? to : before.waypoints[i - 1];
    const StraightWalk walk = StraightWalk::AlongLeg(view, from, to);
    for (const StraightWalk::Touch& touch : walk.touches())
      corridor_[touch.face].insert(corridor_[touch.face].end(), {from.at, to.at});
  }
}

std::vector<double> GatePlan::SharesOn(SideId side, Vec2 root, double estimate) const {
  const SideId twin = view_.faces[side].twin;
  const Vec2 a = view_.faces[side].at;
  const Vec2 b = view_.faces[twin].at;
  const double cost_along = Distance(a, b) * std::min(view_.CostOf(side), view_.CostOf(twin));
  const double gap =
      std::clamp(kShareOfRoute * (round_ == 0 ? estimate : cost_before_) / cost_along, 1e-7,
                 1 / kLeastGapsOnASide);
  std::vector<double> shares;
  if (round_ > 0) {
    const double step = gap / std::pow(kZoom, round_);
    std::vector<double> before;
    for (const Vec2 point : corridor_.at(view_.faces.FaceOf(side))) {
      if (DistanceToSegment(a, b, point) <= 4 * view_.tolerance())
        before.push_back(ShareAlong(a, b, point));
    }
    // Where the route ran along the border, only the ends of that run matter.
    for (int steps = -2 * kZoom; steps <= 2 * kZoom && !before.empty(); ++steps) {
      const auto [first, last] = std::ranges::minmax(before);
      shares.insert(shares.end(), {first + steps * step, last + steps * step});
    }
  } else {
    // A route that crosses far from the root is the dearer for it, so gates thin out.
    const double nearest = std::clamp(ShareAlong(a, b, root), 0.0, 1.0);
    for (double off = 0; off < 1;) {
      shares.insert(shares.end(), {nearest - off, nearest + off});
      off += std::clamp(kShareOfRoute * off, gap, 1 / kLeastGapsOnASide);
    }
    // A route into very dear ground leaves the border square to the place that it heads for.
    const SideId dear = view_.CostOf(side) > view_.CostOf(twin) ? side : twin;
    for (const Side& corner : view_.faces.SidesOf(view_.faces.FaceOf(dear)))
      shares.push_back(ShareAlong(a, b, corner.at));
    for (const auto [polygon, end] : view_.passages.EndsOn(view_.faces[dear].polygon))
      shares.push_back(ShareAlong(a, b, view_.passages.AnchorOf(end).at));
  }
  for (const Vec2 goal : goals_) {
    shares.push_back(ShareAlong(a, b, goal));
    // So that a route which can be straight is.
    if (const double across = Cross(goal - start_, b - a); across != 0)
      shares.push_back(Cross(goal - start_, start_ - a) / across);
  }

  const double least_gap = 16 * view_.tolerance() / Distance(a, b);
  std::erase_if(shares, [&](double share) { return share < least_gap || share > 1 - least_gap; });
  std::ranges::sort(shares);
  const auto repeats =
      std::ranges::unique(shares, [&](double x, double y) { return y - x < least_gap; });
  shares.erase(repeats.begin(), repeats.end());
  return shares;
}

}  // namespace pathfinder::mesh
