// What a ConeSearch does at folds.

#include <algorithm>
#include <array>

#include "server/engine/mesh/search/cone_search.h"
#include "server/engine/mesh/search/locating.h"

namespace pathfinder::mesh {

[[gnu::noinline]] void ConeSearch::CrossFold(SideId from, const Cone& cone) {
  const EdgeBounds::Source source = {root_, root_cost_, rate_, folds_ | HeadingsInto(cone.entry)};
  fold_cones_.Admit(stop_, root_, from, cone, [&](const Cone& part) {
    const auto shares = SharesMet(root_, part.wedge, faces_[from].at, faces_[cone.entry].at);
    if (edge_bounds_.Admit(source, from, part, shares)) memory_.children.push_back({part, shares});
  });
}

void ConeSearch::SeeFoldTurnsAtRoot(FaceId face) {
  for (const Side& side : faces_.SidesOf(face)) {
    if (side.at == root_) SeeFoldTurnsAt(face + side.place);
  }
}

// Sight that comes in past a vertex has not reached it over this face, and so does not count.
void ConeSearch::SeeFoldTurnsAtEnds(SideId side, bool sees_start, bool sees_end) {
  const auto faces_root = [&](SideId id) {
    return Orient(faces_[id].at, faces_.EndOf(id), root_) >= 0;
  };
  if (sees_start && faces_root(faces_.Previous(side))) SeeFoldTurnsAt(side);
  if (sees_end && faces_root(faces_.Next(side))) SeeFoldTurnsAt(faces_.Next(side));
}

[[gnu::noinline]] void ConeSearch::SeeFoldTurnsAt(SideId starts_there) {
  const FoldTurns& turns = view_.passages.fold_turns();
  const Side& side = faces_[starts_there];
  // False if some do not serve, and so finer ones must.
  const auto see = [&](std::span<const SparseLists::Entry> ends) {
    bool all = true;
    for (const auto [polygon, number] : ends) {
      if (turns.places[number / 2] != side.at) continue;
      const EndId end = 2 * view_.passages.links().size() + number;
      if (corner_stops_[MarkOf(end)] != kNone || view_.Serves(turns.all[number / 2])) {
        SeeFoldTurn(end, starts_there);
      } else {
        all = false;
      }
    }
    return all;
  };
  if (!see(fold_turns_here_)) see(turns.by_polygon[kByPolygon].At(side.polygon));
}

// Most are never expanded, so their spots are not worked out here unless they must be.
void ConeSearch::SeeFoldTurn(EndId end, SideId starts_there) {
  const FaceId face = faces_.FaceOf(starts_there);
  const Stop stop = StopAt(faces_[starts_there].at, face, Stop::Kind::kFoldTurn, end);
  uint32_t best = corner_stops_[MarkOf(end)];
  if (best != kNone && memory_.stops[best].cost <= stop.cost) return;
  // Blocked ground may stand between this face and the turn's part of the fan.
  if (view_.passages.FoldTurnOf(end).grain == kByPolygon &&
      std::ranges::count(LinkEndOf(end).spot.faces, face) == 0) {
    return;
  }
  Offer(best, stop);
  corner_stops_.Set(MarkOf(end), best);
}

void ConeSearch::ExpandFoldTurn(uint32_t index) {
  const Stop stop = memory_.stops[index];
  const FoldTurn& turn = view_.passages.FoldTurnOf(stop.item);
  if (turn.is_pivot()) {
    if (!CanDoubleBack(stop)) return;
    for (const FaceId face : LinkEndOf(stop.item).spot.faces) Fill(face, {root_, root_});
    return;
  }
  // A route that gets to the far end as cheaply without the crossing does better not to turn there.
  const EndId far_end = stop.item ^ 1;
  const uint32_t seen = corner_stops_[MarkOf(far_end)];
  if (seen != kNone && !turn.is_loop) {
    const Stop& rival = memory_.stops[seen];
    if (rival.cost <= stop.cost && memory_.stops[rival.parent].at != stop.at) return;
  }
  LinkEnd& far = LinkEndOf(far_end);
  if (far.spot.is_blocked() || !gates_.Allows(far.spot.faces[0])) return;
  Offer(far.stop, {stop.at, stop.cost, index, far.spot.faces[0], far_end, Stop::Kind::kLinkEnd});
}

// Whether sight came to it through a fold by some of the floors before that, but not by all.
bool ConeSearch::CanDoubleBack(const Stop& pivot) const {
  const Vec2 root = memory_.stops[pivot.parent].at;
  return std::ranges::any_of(view_.passages.FoldTurnOf(pivot.item).folds, [&](SideId fold) {
    std::array<bool, 2> some_floor = {};
    view_.ForEachBeyond(fold, [&](SideId from) {
      some_floor[fold_cones_.HasPassed(pivot.parent, root, from, fold, pivot.at) ? 1 : 0] = true;
    });
    return some_floor[0] && some_floor[1];
  });
}

}  // namespace pathfinder::mesh
