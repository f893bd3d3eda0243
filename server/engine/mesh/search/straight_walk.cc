#include "server/engine/mesh/search/straight_walk.h"

#include <algorithm>

#include "server/engine/mesh/search/face_marks.h"
#include "server/engine/mesh/search/locating.h"

namespace pathfinder::mesh {

StraightWalk::StraightWalk(const View& view, Vec2 from, std::span<const FaceId> first, Vec2 to)
    : view_(view),
      from_(from),
      to_(to),
      length_(Distance(from, to)),
      direction_(length_ == 0 ? Vec2{1, 0} : (to - from) * (1 / length_)),
      tolerance_(4 * view.tolerance()) {
  FaceMarks marks(view);
  const auto touch = [&](FaceId face, uint32_t previous) {
    if (marks[face] != kNone) return;
    marks.Set(face, 0);
    touches_.push_back({face, previous});
  };
  // At a shallow angle, an end that is on a side may be far from where the line crosses it.
  const auto is_on = [&](Vec2 a, Vec2 b, Vec2 point) {
    return std::abs(Cross(b - a, point - a)) <=
               tolerance_ * (std::abs(b.x - a.x) + std::abs(b.y - a.y)) &&
           DistanceToSegment(a, b, point) <= tolerance_;
  };

  for (const FaceId face : first) touch(face, kNone);
  for (uint32_t i = 0; i < touches_.size() && view.work.Spend(); ++i) {
    const std::span<const Side> sides = view.faces.SidesOf(touches_[i].face);
    double leaves = 0;
    const Side* side = &sides.back();
    for (const Side& next : sides) {
      Contact contact = ContactWith(side->at, next.at);
      if (is_on(side->at, next.at, from))
        contact = {std::min(contact.first, 0.0), std::max(contact.last, 0.0)};
      if (is_on(side->at, next.at, to))
        contact = {std::min(contact.first, length_), std::max(contact.last, length_)};
      leaves = std::max(leaves, contact.last);
      if (contact.first <= length_ && contact.last >= 0) {
        view.ForEachBeyond(touches_[i].face + side->place,
                           [&](SideId other) { touch(view.faces.FaceOf(other), i); });
      }
      side = &next;
    }

    touches_[i].leaves = std::min(leaves, length_);
  }
}

StraightWalk StraightWalk::AlongLeg(const View& view, const Waypoint& from, const Waypoint& to) {
  StraightWalk walk(view, from.at, {&from.face, 1}, to.at);
  if (walk.Farthest().leaves >= walk.length_ - walk.tolerance_) return walk;
  // A start or a link's end, where two polygons touch at a vertex, is on both.
  const std::optional<Spot> spot = SpotOver(view, view.PositionOf(from.face, from.at));
  if (!spot || spot->is_blocked()) return walk;
  return {view, from.at, spot->faces, to.at};
}

StraightWalk::Contact StraightWalk::ContactWith(Vec2 a, Vec2 b) const {
  const double a_left = Cross(direction_, a - from_);
  const double b_left = Cross(direction_, b - from_);
  const double a_ahead = Dot(direction_, a - from_);
  const double b_ahead = Dot(direction_, b - from_);
  const bool a_is_on = std::abs(a_left) <= tolerance_;
  const bool b_is_on = std::abs(b_left) <= tolerance_;
  if (a_is_on && b_is_on) return {std::min(a_ahead, b_ahead), std::max(a_ahead, b_ahead)};
  if (a_is_on) return {a_ahead, a_ahead};
  if (b_is_on) return {b_ahead, b_ahead};
  if ((a_left < 0) == (b_left < 0)) return {};
  const double ahead = a_ahead + (b_ahead - a_ahead) * (a_left / (a_left - b_left));
  return {ahead, ahead};
}

Vec2 StraightWalk::PointAt(double distance) const {
  return distance >= length_ ? to_ : from_ + direction_ * distance;
}

const StraightWalk::Touch& StraightWalk::Farthest() const {
  return *std::ranges::max_element(touches_, {}, &Touch::leaves);
}

std::vector<StraightWalk::Stretch> StraightWalk::StretchesTo(FaceId last) const {
  std::vector<const Touch*> chain;
  const auto found = std::ranges::find(touches_, last, &Touch::face);
  for (const Touch* touch = found == touches_.end() ? &Farthest() : &*found; touch != nullptr;
       touch = touch->previous == kNone ? nullptr : &touches_[touch->previous]) {
    chain.push_back(touch);
  }
  std::ranges::reverse(chain);

  std::vector<Stretch> stretches;
  double walked = 0;
  const auto walk_to = [&](double distance, FaceId face) {
    if (distance <= walked + 2 * tolerance_) return;
    stretches.push_back({face, PointAt(walked), distance - walked});
    walked = distance;
  };
  std::vector<std::tuple<double, double, FaceId>> cheaper;
  for (const Touch* touch : chain) {
    cheaper.clear();
    for (const Side& side : view_.faces.SidesOf(touch->face)) {
      if (view_.CostOf(side.twin) >= view_.CostOf(touch->face)) continue;
      const Contact contact = ContactWith(side.at, view_.faces[side.twin].at);
      if (contact.first < contact.last)
        cheaper.emplace_back(contact.first, contact.last, view_.faces.FaceOf(side.twin));
    }
    std::ranges::sort(cheaper);
    for (const auto& [first, end, beside] : cheaper) {
      walk_to(std::min(first, length_), touch->face);
      walk_to(std::min(end, length_), beside);
    }
    walk_to(touch->leaves, touch->face);
  }
  if (stretches.empty()) stretches.push_back({chain.back()->face, from_, length_});
  return stretches;
}

double StraightWalk::CostTo(FaceId last) const {
  double cost = 0;
  for (const Stretch& stretch : StretchesTo(last))
    cost += stretch.length * view_.CostOf(stretch.face);
  return cost;
}

}  // namespace pathfinder::mesh
