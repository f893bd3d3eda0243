// What a ConeSearch does where the cost of the ground changes.

#include <algorithm>
#include <cmath>

#include "server/engine/mesh/search/cone_search.h"

namespace pathfinder::mesh {

ConeSearch::Border& ConeSearch::BorderAt(SideId side) {
  const SideId twin = faces_[side].twin;
  const auto [entry, is_new] = borders_.try_emplace(std::min(side, twin));
  Border& border = entry->second;
  if (is_new) {
    border.side = side;
    border.shares = gates_.SharesOn(side, root_, std::max(estimate_, root_cost_));
    border.stops.assign(border.shares.size(), kNone);
    view_.work.Spend(border.shares.size());
  }
  return border;
}

[[gnu::noinline]] void ConeSearch::ReachVertex(SideId starts_there) {
  // The first side is a wall, or if the faces go all the way round, the one with the least end.
  SideId first = starts_there;
  for (SideId side = starts_there;;) {
    if (CostBeyond(faces_[side].twin) == kInfinity) {
      first = side;
      break;
    }
    side = faces_.Next(faces_[side].twin);
    if (side == starts_there) break;
    if (faces_.EndOf(side) < faces_.EndOf(first)) first = side;
  }
  uint32_t best = corner_stops_[first];
  Offer(best, StopAt(faces_[first].at, faces_.FaceOf(starts_there), Stop::Kind::kVertex, first));
  corner_stops_.Set(first, best);
}

[[gnu::noinline]] void ConeSearch::MeetBorder(SideId side, const Wedge& wedge, bool sees_start,
                                              bool sees_end) {
  if (sees_start) ReachVertex(side);
  if (sees_end) ReachVertex(faces_.Next(side));
  const SideId twin = faces_[side].twin;
  Border& border = BorderAt(side);
  const Vec2 a = faces_[border.side].at;
  const Vec2 b = faces_.EndOf(border.side);
  const auto [from, to] = SharesMet(root_, wedge, faces_[side].at, faces_[twin].at);
  const double first = (border.side == side ? from : 1 - to) - 1e-6;
  const double last = (border.side == side ? to : 1 - from) + 1e-6;
  for (size_t i = std::ranges::lower_bound(border.shares, first) - border.shares.begin();
       i < border.shares.size() && border.shares[i] <= last; ++i) {
    const Stop gate =
        StopAt(Along(a, b, border.shares[i]), faces_.FaceOf(side), Stop::Kind::kGate, twin);
    if (border.stops[i] != kNone && memory_.stops[border.stops[i]].cost <= gate.cost) continue;
    if (wedge.Contains(root_, gate.at)) Offer(border.stops[i], gate);
  }
  view_.work.Spend(1 + border.shares.size() / 16);

  // Out of dear ground, a route along the border joins it at the critical angle of Snell's law.
  // Without this, crossing a thin and very dear strip would depend on gates that face each other.
  const double beyond = view_.CostOf(twin);
  if (beyond > rate_) return;
  const Vec2 along = faces_[twin].at - faces_[side].at;
  const double off = std::abs(Cross(along, root_ - faces_[side].at)) / Dot(along, along);
  const double foot = ShareAlong(faces_[side].at, faces_[twin].at, root_);
  for (const double way : {-1.0, 1.0}) {
    const double share = foot + way * off * beyond / std::sqrt((rate_ - beyond) * (rate_ + beyond));
    const Vec2 at = faces_[side].at + along * share;
    if (share <= 0 || share >= 1 || !wedge.Contains(root_, at)) continue;
    const uint32_t stop = stop_;
    const size_t count = memory_.stops.size();
    SetRoot(AddStop(StopAt(at, faces_.FaceOf(side), Stop::Kind::kOnTheWay, 0)), twin);
    SlideFrom(twin, way < 0);
    if (memory_.stops.size() == count + 1) memory_.stops.pop_back();
    SetRoot(stop, side);
  }
}

// Along a border that the root is in line with, to the next gate or to its end.
[[gnu::noinline]] void ConeSearch::SlideFrom(SideId side, bool toward_end) {
  Border& border = BorderAt(side);
  const Vec2 a = faces_[border.side].at;
  const Vec2 b = faces_.EndOf(border.side);
  const bool rises = toward_end == (border.side == side);
  const double past =
      ShareAlong(a, b, root_) + (rises ? 1 : -1) * view_.tolerance() / Distance(a, b);
  const ptrdiff_t next =
      std::ranges::lower_bound(border.shares, past) - border.shares.begin() - (rises ? 0 : 1);
  if (next < 0 || next == std::ssize(border.shares))
    return ReachVertex(toward_end ? faces_.Next(side) : side);
  Offer(border.stops[next], StopAt(Along(a, b, border.shares[next]), faces_.FaceOf(side),
                                   Stop::Kind::kGateBothWays, side));
}

}  // namespace pathfinder::mesh
