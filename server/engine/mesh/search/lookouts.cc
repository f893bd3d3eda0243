#include "server/engine/mesh/search/lookouts.h"

namespace pathfinder::mesh {

Lookouts::Lookouts(const View& view, std::span<const Spot> spots) : view_(view), spots_(spots) {
  std::vector<SparseLists::Entry> entries;
  for (uint32_t i = 0; i < spots.size(); ++i) {
    for (const FaceId face : spots[i].faces) entries.push_back({face, i});
  }
  by_face_ = SparseLists(entries);
}

std::optional<std::span<const uint32_t>> Lookouts::SeenFrom(const Spot& from) {
  // Cones split at each vertex, so on finely divided open ground they far outnumber a walk's faces.
  constexpr size_t kConesWorthAWalk = 16;
  size_t cones_left = kConesWorthAWalk * spots_.size();
  root_ = from.at;
  grazed_a_fold_ = false;
  waiting_.clear();
  seen_.clear();
  fold_cones_.Clear();
  for (const FaceId face : from.faces) {
    Enter(face, {root_, root_});
    SpreadWithin(view_.faces, root_, face, {root_, root_}, *this);
  }
  for (; !waiting_.empty() && cones_left > 0 && view_.work.Spend(); --cones_left) {
    const Cone cone = waiting_.back();
    waiting_.pop_back();
    Enter(view_.faces.FaceOf(cone.entry), cone.wedge);
    SpreadAcross(view_.faces, root_, cone, *this);
  }
  if (!waiting_.empty() || grazed_a_fold_) return std::nullopt;
  return seen_;
}

void Lookouts::Enter(FaceId face, const Wedge& wedge) {
  for (const auto [key, i] : by_face_.At(face)) {
    if (wedge.Contains(root_, spots_[i].at)) seen_.push_back(i);
  }
}

void Lookouts::Meet(SideId side, Vec2 /*start*/, Vec2 /*end*/, const Wedge& wedge,
                    bool /*sees_start*/, bool /*sees_end*/) {
  view_.ForEachBeyond(side, [&](SideId entry) {
    if (!view_.faces[entry].is_fold) return waiting_.push_back({wedge, entry});
    fold_cones_.Admit(0, root_, side, {wedge, entry},
                      [&](const Cone& part) { waiting_.push_back(part); });
  });
}

}  // namespace pathfinder::mesh
