#include "server/engine/mesh/search/cone_search.h"

#include <algorithm>
#include <utility>

#include "server/engine/core/search/a_star.h"
#include "server/engine/mesh/search/locating.h"

namespace pathfinder::mesh {
namespace {

constexpr uint32_t kIsStop = uint32_t{1} << 31;  // In the open list. The other entries are cones.
constexpr double kTie = 1 + 1e-12;               // Costs within this factor are equal.

}  // namespace

ConeSearch::ConeSearch(const View& view, const Spot& start, std::span<const Spot> goals,
                       const GatePlan& gates, const ConePlan& plan)
    : view_(view),
      faces_(view.faces),
      start_(start),
      goals_(goals),
      gates_(gates),
      plan_(plan),
      aim_(plan.is_flood ? Aim() : Aim(view, goals)),
      memory_(view.work.scratch().Own<Memory>()),
      open_(view.work.scratch().open_list),
      corner_stops_(view, view.passages.end_count()),
      edge_bounds_(memory_.edges, view),
      goal_stops_(goals.size(), kNone),
      limit_(plan.max_cost * kTie + view.costs.least() * view.tolerance() / 64) {
  absl::InlinedVector<SparseLists::Entry, 4> entries;
  for (uint32_t goal = 0; goal < goals.size(); ++goal) {
    for (const FaceId face : goals[goal].faces) entries.push_back({face, goal});
  }
  if (view.costs.is_uniform() && plan.patches == nullptr) {
    const auto add = [&](FaceId face) {
      end_ranks_.push_back(view.surface.ground().pockets().RankOf(faces_[face].polygon));
    };
    for (const FaceId face : start.faces) add(face);
    for (const auto [face, goal] : entries) add(face);
    std::ranges::sort(end_ranks_);
    end_ranks_.erase(std::unique(end_ranks_.begin(), end_ranks_.end()), end_ranks_.end());
  }
  goals_by_face_ = SparseLists(entries);
  memory_.stops.clear();
  memory_.cones.clear();
  memory_.unused_cones.clear();
  memory_.children.clear();
  Run();
}

void ConeSearch::Run() {
  const double direct = Distance(start_.at, aim_.centre());
  const double typical =
      plan_.is_flood ? std::min(plan_.max_cost, 1e12) : direct * view_.costs.least();
  estimate_ = view_.costs.least() * aim_.LengthLeft(direct);
  open_.Reset(estimate_, typical / 1024 + view_.tolerance(), OpenList::Order::kExact);
  Expand(AddStop({start_.at, 0, kNone, start_.faces[0], 0, Stop::Kind::kStart}));

  size_t goals_left = std::ranges::count(goals_, false, &Spot::is_blocked);
  // Rounding may let a goal come up twice.
  std::vector<bool> came_up(goals_left > 1 ? goals_.size() : 0);
  for (uint64_t expanded = 1; !open_.empty() && view_.work.Spend();) {
    const auto [estimate, entry] = open_.Pop();
    if (estimate > limit_) return;
    estimate_ = estimate;
    const uint32_t index = entry & ~kIsStop;
    const bool is_stop = index != entry;
    if (!is_stop) memory_.unused_cones.push_back(index);
    const Stop& stop = memory_.stops[is_stop ? index : memory_.cones[index].stop];
    if (stop.is_superseded) continue;
    if (stop.kind == Stop::Kind::kGoal) {
      if (!found_ || (!plan_.wants_every_goal && stop.item < *found_)) found_ = stop.item;
      if (came_up.empty() || (!came_up[stop.item] && --goals_left == 0)) return;
      came_up[stop.item] = true;
      continue;
    }
    if (!found_ && expanded++ == plan_.max_expansions) return;
    if (is_stop) {
      Expand(index);
    } else {
      ExpandCone(memory_.cones[index]);
    }
  }
}

// Whether all of the route's ends and all links are on one side of it.
bool ConeSearch::IsBlindAlley(const Side& mouth) const {
  if (end_ranks_.empty() || !faces_[mouth.twin].is_mouth) return false;
  const Pockets& pockets = view_.surface.ground().pockets();
  const uint32_t other = faces_[mouth.twin].polygon;
  if (other == mouth.polygon) return false;
  const std::span<const uint32_t> links = view_.passages.ranks();
  const size_t within = pockets.CountWithin(mouth.polygon, other, end_ranks_) +
                        (links.empty() ? 0 : pockets.CountWithin(mouth.polygon, other, links));
  return within == 0 || within == end_ranks_.size() + links.size();
}

void ConeSearch::SetRoot(uint32_t stop, SideId side) {
  stop_ = stop;
  root_ = memory_.stops[stop].at;
  root_cost_ = memory_.stops[stop].cost;
  rate_ = view_.CostOf(side);
}

void ConeSearch::Expand(uint32_t index) {
  view_.work.CountExpansion();
  const Stop stop = memory_.stops[index];
  SetRoot(index, stop.face);
  folds_ = 0;
  const Wedge all = {root_, root_};
  switch (stop.kind) {
    case Stop::Kind::kStart:
    case Stop::Kind::kLinkEnd:
      for (const FaceId face : (index == 0 ? start_ : LinkEndOf(stop.item).spot).faces)
        Fill(face, all);
      break;
    case Stop::Kind::kTurnLeft:
    case Stop::Kind::kTurnRight:
      ExpandTurn(stop);
      break;
    case Stop::Kind::kVertex:
      for (SideId side = stop.item;;) {
        Fill(faces_.FaceOf(side), all);
        side = faces_[faces_.Previous(side)].twin;
        if (side == stop.item || CostBeyond(side) == kInfinity) break;
      }
      break;
    case Stop::Kind::kGate:
    case Stop::Kind::kGateBothWays: {
      const SideId behind = faces_[stop.item].twin;
      Fill(faces_.FaceOf(stop.item), all, stop.item);
      if (stop.kind == Stop::Kind::kGateBothWays) Fill(faces_.FaceOf(behind), all, behind);
      break;
    }
    case Stop::Kind::kFoldTurn:
      ExpandFoldTurn(index);
      break;
    case Stop::Kind::kGoal:
    case Stop::Kind::kOnTheWay:
      break;
  }
}

PATHFINDER_INLINE_ALL void ConeSearch::ExpandCone(WaitingCone waiting) {
  view_.work.CountExpansion();
  SetRoot(waiting.stop, waiting.cone.entry);
  std::vector<Child>& children = memory_.children;
  folds_ = waiting.folds;
  // An only child need not queue.
  for (Cone cone = waiting.cone;; children.clear()) {
    if (faces_[cone.entry].is_fold) folds_ |= HeadingsInto(cone.entry);
    Enter(faces_.FaceOf(cone.entry), cone.wedge);
    SpreadAcross(faces_, root_, cone, *this);
    if (children.size() != 1 || !view_.work.Spend()) break;
    cone = children[0].cone;
  }
  for (const Child& child : children) QueueCone(child);
  children.clear();
}

// Only the shadow of the corner is worth seeing from it.
void ConeSearch::ExpandTurn(const Stop& stop) {
  const bool leftward = stop.kind == Stop::Kind::kTurnLeft;
  const Vec2 edge_of_shadow = FarAhead(memory_.stops[stop.parent].at, root_, !leftward);
  Wedge clip = {root_, root_};
  if (leftward && Orient(root_, edge_of_shadow, faces_.EndOf(stop.item)) < 0)
    clip.right = edge_of_shadow;
  if (!leftward && Orient(root_, edge_of_shadow, faces_[faces_.Previous(stop.item)].at) > 0)
    clip.left = edge_of_shadow;

  for (SideId side = stop.item;; clip = {root_, root_}) {
    Fill(faces_.FaceOf(side), clip);
    const SideId beyond = faces_[leftward ? faces_.Previous(side) : side].twin;
    if (CostBeyond(beyond) == kInfinity) return;
    side = leftward ? beyond : faces_.Next(beyond);
  }
}

PATHFINDER_INLINE_ALL void ConeSearch::Fill(FaceId face, const Wedge& clip, SideId own) {
  if (!view_.work.Spend() || !gates_.Allows(face)) return;
  rate_ = view_.CostOf(face);
  Enter(face, clip);
  if (!fold_turns_here_.empty()) SeeFoldTurnsAtRoot(face);
  SpreadWithin(faces_, root_, face, clip, *this, own);
  for (const Child& child : memory_.children) QueueCone(child);
  memory_.children.clear();
}

void ConeSearch::Enter(FaceId face, const Wedge& wedge) {
  if (plan_.patches != nullptr) plan_.patches->push_back({face, stop_, root_, root_cost_, wedge});
  for (const auto [key, goal] : goals_by_face_.At(face)) {
    view_.work.Spend();
    if (!wedge.Contains(root_, goals_[goal].at)) continue;
    const Stop stop = StopAt(goals_[goal].at, face, Stop::Kind::kGoal, goal);
    Offer(goal_stops_[goal], stop);
    if (!plan_.wants_every_goal) limit_ = std::min(limit_, stop.cost * kTie);
  }
  for (const auto [key, end] : view_.passages.LinkEndsOn(faces_[face].polygon))
    TakeLink(end, face, wedge);
  fold_turns_here_ = view_.passages.fold_turns().by_polygon[kByFan].At(faces_[face].polygon);
}

ConeSearch::LinkEnd& ConeSearch::LinkEndOf(EndId end) {
  std::unique_ptr<LinkEnd>& known = link_ends_[end];
  if (known == nullptr) known = std::make_unique<LinkEnd>(LinkEnd{SpotOfEnd(view_, end)});
  return *known;
}

[[gnu::noinline]] void ConeSearch::TakeLink(EndId end, FaceId face, const Wedge& wedge) {
  const double cost = view_.CostFrom(end);
  if (!view_.work.Spend() || cost == kInfinity) return;
  // Rounding may have moved the spot from the anchor, but not by as much as this.
  const Vec2 toward = view_.passages.AnchorOf(end).at - root_;
  const auto is_beyond = [&](Vec2 ray, double sign) {
    return sign * Cross(ray, toward) >
           0x1p12 * view_.tolerance() * (std::abs(ray.x) + std::abs(ray.y));
  };
  if (is_beyond(wedge.left - root_, 1) || is_beyond(wedge.right - root_, -1)) return;
  const Spot& near = LinkEndOf(end).spot;
  if (std::ranges::count(near.faces, face) == 0 || !wedge.Contains(root_, near.at)) return;
  LinkEnd& far = LinkEndOf(end ^ 1);
  const Stop entrance = StopAt(near.at, face, Stop::Kind::kOnTheWay, 0);
  if (far.spot.is_blocked() || !gates_.Allows(far.spot.faces[0]) ||
      (far.stop != kNone && memory_.stops[far.stop].cost <= entrance.cost + cost)) {
    return;
  }
  Offer(far.stop, {far.spot.at, entrance.cost + cost, AddStop(entrance), far.spot.faces[0], end ^ 1,
                   Stop::Kind::kLinkEnd});
}

void ConeSearch::Meet(SideId side, Vec2 start, Vec2 end, const Wedge& wedge, bool sees_start,
                      bool sees_end) {
  const SideId twin = faces_[side].twin;
  const double beyond = CostBeyond(twin);
  view_.ForEachAcrossFold(side, [&](SideId other) {
    if (CostBeyond(other) == rate_) CrossFold(side, {wedge, other});
  });
  if (!fold_turns_here_.empty()) SeeFoldTurnsAtEnds(side, sees_start, sees_end);
  if (faces_[side].at_pole && sees_start) ReachVertex(side);
  if (beyond == rate_) {
    if (faces_[twin].is_fold) return CrossFold(side, {wedge, twin});
    const auto shares = SharesMet(root_, wedge, start, end);
    if (edge_bounds_.Admit({root_, root_cost_, rate_, folds_}, side, {wedge, twin}, shares))
      memory_.children.push_back({{wedge, twin}, shares});
  } else if (beyond == kInfinity) {
    if (sees_start) TurnAt(side, false);
    if (sees_end) TurnAt(side, true);
  } else {
    MeetBorder(side, wedge, sees_start, sees_end);
  }
}

void ConeSearch::Graze(SideId side, bool toward_end) {
  if (!fold_turns_here_.empty()) SeeFoldTurnsAt(toward_end ? faces_.Next(side) : side);
  const double beyond = CostBeyond(faces_[side].twin);
  if (beyond == kInfinity) {
    TurnAt(side, toward_end);
  } else if (beyond != rate_) {
    SlideFrom(side, toward_end);
  }
}

// The root sees one end of this wall. Goes round that vertex, to find whether it casts a shadow.
void ConeSearch::TurnAt(SideId wall, bool at_end) {
  const SideId seen = at_end ? faces_.Next(wall) : wall;
  // The first face holds the way back to the root, so the shadow can only be in a later one.
  SideId twin = faces_[at_end ? seen : faces_.Previous(seen)].twin;
  if (twin == kNone) return;
  const Vec2 corner = faces_[seen].at;
  SideId shadow = kNone;
  SideId side = seen;
  for (double beyond; (beyond = CostBeyond(twin)) < kInfinity;) {
    if (beyond != rate_ || faces_[seen].at_pole) return ReachVertex(seen);
    side = at_end ? faces_.Next(twin) : twin;
    const SideId spoke = at_end ? side : faces_.Previous(side);
    if (shadow == kNone && Orient(root_, corner, at_end ? faces_.EndOf(spoke) : faces_[spoke].at) ==
                               (at_end ? -1 : 1)) {
      shadow = side;
    }
    twin = faces_[spoke].twin;
  }
  if (shadow == kNone) return;
  const SideId name = at_end ? side : wall;
  uint32_t best = corner_stops_[name];
  Offer(best, StopAt(corner, faces_.FaceOf(seen),
                     at_end ? Stop::Kind::kTurnRight : Stop::Kind::kTurnLeft, shadow));
  corner_stops_.Set(name, best);
}

[[gnu::noinline]] void ConeSearch::QueueCone(const Child& child) {
  const auto& [cone, shares] = child;
  const Vec2 start = faces_.EndOf(cone.entry);
  const Vec2 end = faces_[cone.entry].at;
  const double through = LengthThrough(root_, start, end, shares, aim_.centre());
  const double least = view_.costs.least();
  double estimate = least * through;
  if (!aim_.is_plain() || rate_ != least) {
    const Vec2 first = Along(start, end, shares.first);
    const Vec2 last = Along(start, end, shares.second);
    const double near = DistanceToSegment(first, last, root_);
    estimate = std::max(
        least * aim_.LengthLeft(through) + (rate_ - least) * near,
        rate_ * near + least * aim_.LengthLeft(DistanceToSegment(first, last, aim_.centre())));
  }
  if (root_cost_ + estimate > limit_) return;

  uint32_t index = memory_.cones.size();
  if (memory_.unused_cones.empty()) {
    memory_.cones.push_back({cone, stop_, folds_});
  } else {
    index = memory_.unused_cones.back();
    memory_.unused_cones.pop_back();
    memory_.cones[index] = {cone, stop_, folds_};
  }
  open_.Push(root_cost_ + estimate, estimate, index);
}

ConeSearch::Stop ConeSearch::StopAt(Vec2 at, FaceId face, Stop::Kind kind, uint32_t item) const {
  return {at, root_cost_ + rate_ * Distance(root_, at), stop_, face, item, kind};
}

uint32_t ConeSearch::AddStop(const Stop& stop) {
  memory_.stops.push_back(stop);
  return memory_.stops.size() - 1;
}

[[gnu::noinline]] void ConeSearch::Offer(uint32_t& best, const Stop& stop) {
  if (best != kNone && memory_.stops[best].cost <= stop.cost * kTie) return;
  const double left = view_.costs.least() * aim_.LengthLeft(Distance(stop.at, aim_.centre()));
  if (stop.cost + left > limit_) return;
  if (best != kNone) memory_.stops[best].is_superseded = true;
  best = AddStop(stop);
  open_.Push(stop.cost + left, left, best | kIsStop);
}

double ConeSearch::CostTo(uint32_t goal) const {
  return goal_stops_[goal] == kNone ? kInfinity : memory_.stops[goal_stops_[goal]].cost;
}

Route ConeSearch::Trace(uint32_t last) const {
  Route route = {{}, memory_.stops[last].cost};
  for (uint32_t index = last; index != kNone; index = memory_.stops[index].parent) {
    const Stop& stop = memory_.stops[index];
    route.waypoints.push_back(
        {stop.at, stop.face, stop.kind == Stop::Kind::kLinkEnd ? stop.item ^ 1 : kNone});
  }
  std::ranges::reverse(route.waypoints);
  return route;
}

Route ConeSearch::RouteTo(const Patch& patch, Vec2 point) const {
  Route route = Trace(patch.stop);
  route.waypoints.push_back({point, patch.face});
  route.cost += view_.CostOf(patch.face) * Distance(patch.root, point);
  return route;
}

}  // namespace pathfinder::mesh
