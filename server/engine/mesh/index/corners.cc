#include "server/engine/mesh/index/corners.h"

#include "server/engine/mesh/search/locating.h"

namespace pathfinder::mesh {

Corners::Corners(const View& view, Places& places) : at_end_(view.passages.end_count(), kNone) {
  places.by_side.resize(view.faces.id_limit());
  for (const FaceId whole : view.surface.ground().all_faces()) {
    if (!view.work.Spend()) return;
    view.faces.ForEachPiece(whole, [&](FaceId face) {
      for (SideId side = face; view.IsOpen(face) && side < face + view.faces[face].count; ++side) {
        if (!view.IsOpen(view.faces[side].twin)) AddIfCorner(view, side, places);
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
  places.ends_by_face = SparseLists(ends);
  corners_.shrink_to_fit();
}

void Corners::AddIfCorner(const View& view, SideId wall_out, Places& places) {
  const Faces& faces = view.faces;
  const Faces::Fan fan = faces.FanFrom(wall_out, [&](SideId twin) { return view.IsOpen(twin); });
  if (!fan.passes_half_turn) return;
  places.by_side[wall_out].at_start = places.by_side[fan.wall_in].at_end = count();
  // Round a thin wall or up a spiral stair, it casts a shadow from every side.
  for (SideId spoke = wall_out; fan.reaches_whole_turn && view.IsOpen(spoke);
       spoke = faces[faces.Previous(spoke)].twin) {
    places.by_side[spoke].at_start = count();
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

}  // namespace pathfinder::mesh
