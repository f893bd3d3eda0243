#include "server/engine/mesh/search/lookouts.h"

namespace pathfinder::mesh {

Lookouts::Lookouts(const View& view, std::span<const Spot> spots) : view_(view), spots_(spots) {
  std::vector<SparseLists::Entry> entries;
  for (uint32_t i = 0; i < spots.size(); ++i) {
    for (const FaceId face : spots[i].faces) entries.push_back({face, i});
  }
  by_face_ = SparseLists(entries);
}

std::span<const uint32_t> Lookouts::SeenFrom(const Spot& from) {
  root_ = from.at;
  seen_.clear();
  fold_cones_.Clear();
  for (const FaceId face : from.faces) {
    Enter(face, {root_, root_});
    SpreadWithin(view_.faces, root_, face, {root_, root_}, *this);
  }
  while (!waiting_.empty() && view_.work.Spend()) {
    const Cone cone = waiting_.back();
    waiting_.pop_back();
    Enter(view_.faces.FaceOf(cone.entry), cone.wedge);
    SpreadAcross(view_.faces, root_, cone, *this);
  }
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
