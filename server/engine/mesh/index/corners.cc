#include "server/engine/mesh/index/corners.h"

#include <algorithm>
#include <utility>

#include "server/engine/core/search/a_star.h"
#include "server/engine/mesh/search/locating.h"

namespace pathfinder::mesh {

Corners::Corners(const View& view)
    : sides_(view.faces.id_limit()), at_end_(view.passages.end_count(), kNone) {
  static_assert(sizeof(Beyond) == kBytesPerSide);
  for (const FaceId whole : view.surface.ground().all_faces()) {
    if (!view.work.Spend()) return;
    view.faces.ForEachPiece(whole, [&](FaceId face) {
      for (SideId side = face; view.IsOpen(face) && side < face + view.faces[face].count; ++side) {
        if (view.IsOpen(view.faces[side].twin)) {
          sides_[side].twin = view.faces[side].twin;
        } else {
          AddIfCorner(view, side);
        }
      }
    });
  }
  std::vector<SparseLists::Entry> ends;
  for (EndId end = 0; end < at_end_.size() && view.work.Spend(); ++end) {
    if (view.CostFrom(end & ~1U) == kInfinity) continue;
    const Spot spot = SpotOfEnd(view, end);
    if (spot.is_blocked()) continue;
    at_end_[end] = count();
    for (const FaceId face : spot.faces) ends.push_back({face, count()});
    corners_.push_back({spot.at, spot.at, spot.at, spot.faces[0], end});
  }
  ends_by_face_ = SparseLists(std::move(ends));
  corners_.shrink_to_fit();
}

void Corners::AddIfCorner(const View& view, SideId wall_out) {
  const Faces& faces = view.faces;
  const Faces::Fan fan = faces.FanFrom(wall_out, [&](SideId twin) { return view.IsOpen(twin); });
  if (!fan.passes_half_turn) return;
  sides_[wall_out].corner_at_start = sides_[fan.wall_in].corner_at_end = count();
  // Round a thin wall or up a spiral stair, it casts a shadow from every side.
  for (SideId spoke = wall_out; fan.reaches_whole_turn && view.IsOpen(spoke);
       spoke = faces[faces.Previous(spoke)].twin) {
    sides_[spoke].corner_at_start = count();
  }
  const Vec2 at = faces[wall_out].at;
  corners_.push_back({at, fan.reaches_whole_turn ? at : faces[fan.wall_in].at,
                      faces.EndOf(wall_out), faces.FaceOf(wall_out)});
}

Spot Corners::SpotOf(const View& view, uint32_t corner) const {
  const Corner& place = corners_[corner];
  if (place.end != kNone) return SpotOfEnd(view, place.end);
  return Settle(view, place.at, {&place.face, 1});
}

Lookouts::Lookouts(std::span<const Spot> all) : spots(all) {
  std::vector<SparseLists::Entry> entries;
  for (uint32_t i = 0; i < spots.size(); ++i) {
    for (const FaceId face : spots[i].faces) entries.push_back({face, i});
  }
  by_face = SparseLists(std::move(entries));
}

void Sweep::Start(const View& view, const Corners& corners, const Spot& from,
                  const Lookouts& lookouts) {
  view_ = &view;
  lookouts_ = &lookouts;
  corners_ = &corners;
  root_ = from.at;
  spread_ = 0;
  passes.clear();
  in_sight.clear();
  waiting_.clear();
  put_off_.clear();
  for (const FaceId face : from.faces) {
    Enter(face, {root_, root_});
    SpreadWithin(view.faces, root_, face, {root_, root_}, *this);
  }
}

PATHFINDER_INLINE_ALL double Sweep::Widen(Vec2 aim, double bound, bool one_will_do) {
  // Indoors a sweep is over sooner than its bounds could be worked out.
  constexpr size_t kConesWithoutBound = 24;
  const Faces& faces = view_->faces;
  std::erase_if(put_off_, [&](const auto& entry) {
    if (entry.first <= bound) waiting_.push_back(entry.second);
    return entry.first <= bound;
  });
  while (!waiting_.empty() && (in_sight.empty() || !one_will_do) && view_->work.Spend()) {
    const Cone cone = waiting_.back();
    waiting_.pop_back();
    if (++spread_ > kConesWithoutBound && bound < kInfinity) {
      const Vec2 start = faces.EndOf(cone.entry);
      const Vec2 end = faces[cone.entry].at;
      const double length =
          LengthThrough(root_, start, end, SharesMet(root_, cone.wedge, start, end), aim);
      if (length > bound) {
        put_off_.emplace_back(length, cone);
        continue;
      }
    }
    Enter(faces.FaceOf(cone.entry), cone.wedge);
    SpreadAcross(faces, root_, cone, *this);
  }
  double least = kInfinity;
  for (const auto& [length, cone] : put_off_) least = std::min(least, length);
  return least;
}

inline void Sweep::Enter(FaceId face, const Wedge& wedge) {
  for (const auto [key, i] : lookouts_->by_face.At(face)) {
    if (wedge.Contains(root_, lookouts_->spots[i].at)) in_sight.push_back(i);
  }
  for (const auto [key, corner] : corners_->ends_by_face_.At(face)) {
    if (wedge.Contains(root_, (*corners_)[corner].at)) passes.push_back(2 * corner);
  }
}

inline void Sweep::Meet(SideId side, Vec2 /*start*/, Vec2 /*end*/, const Wedge& wedge,
                        bool sees_start, bool sees_end) {
  const Corners::Beyond& beyond = corners_->sides_[side];
  if (sees_start) See(beyond.corner_at_start, false);
  view_->ForEachAcrossFold(side, [&](SideId other) { waiting_.push_back({wedge, other}); });
  if (beyond.twin != kNone) return waiting_.push_back({wedge, beyond.twin});
  if (sees_end) See(beyond.corner_at_end, true);
}

inline void Sweep::Graze(SideId side, bool toward_end) {
  const Corners::Beyond& beyond = corners_->sides_[side];
  See(toward_end ? beyond.corner_at_end : beyond.corner_at_start, toward_end);
}

inline void Sweep::See(uint32_t corner, bool on_the_right) {
  if (corner == kNone) return;
  const Corners::Corner& place = (*corners_)[corner];
  if (place.is_free()) return passes.push_back(2 * corner);
  if (on_the_right ? Orient(root_, place.at, place.wall_out) <= 0
                   : Orient(root_, place.at, place.wall_in) >= 0) {
    passes.push_back(2 * corner + (on_the_right ? 1 : 0));
  }
}

}  // namespace pathfinder::mesh
