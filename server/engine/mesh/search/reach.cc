#include "server/engine/mesh/search/reach.h"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "server/engine/core/search/scratch.h"
#include "server/engine/mesh/search/face_marks.h"
#include "server/engine/mesh/search/locating.h"

namespace pathfinder::mesh {
namespace {

// With `backward`, the faces from which this one is reached. Links count even if fold ends do not.
template <typename Visitor>
void ForEachNextFace(const View& view, FaceId face, bool backward, bool by_fold_ends,
                     Visitor visit) {
  for (SideId side = face; side < face + view.faces[face].count; ++side)
    view.ForEachBeyond(side, [&](SideId other) { visit(view.faces.FaceOf(other)); });
  const uint32_t polygon = view.faces[face].polygon;
  for (const auto [key, end] :
       by_fold_ends ? view.passages.EndsOn(polygon) : view.passages.LinkEndsOn(polygon)) {
    view.work.Spend();
    if (view.CostFrom(backward ? end ^ 1 : end) == kInfinity ||
        !view.faces.IsWithin(view.tolerance(), face, view.passages.AnchorOf(end).at)) {
      continue;
    }
    if (const Spot near = SpotOfEnd(view, end); std::ranges::count(near.faces, face) == 0) continue;
    for (const FaceId beyond : SpotOfEnd(view, end ^ 1).faces) visit(beyond);
  }
}

bool ShareARegion(const View& view, const Spot& one, const Spot& other) {
  const auto region_of = [&](FaceId face) {
    return view.passages.RegionOf(view.surface.ground().IslandOf(view.faces[face].polygon));
  };
  return std::ranges::find_first_of(one.faces, other.faces, {}, region_of, region_of) !=
         one.faces.end();
}

bool RegionsTellAll(const View& view) {
  const auto is_open = [&](uint8_t terrain) { return view.costs[terrain] < kInfinity; };
  return !view.costs.has_blocked_ground() && view.passages.regions_are_exact() &&
         std::ranges::all_of(view.passages.terrains(), is_open);
}

// Two floods take turns, each heading for the other's source, until they meet or one runs dry. So
// a pocket costs no more than twice its size.
bool FloodsMeet(const View& view, const Spot& start, std::span<const Spot* const> goals,
                bool by_fold_ends) {
  FaceMarks marks(view);
  std::array<std::vector<std::pair<float, FaceId>>, 2> fronts;
  const std::array aims = {goals[0]->at, start.at};
  bool met = false;
  const auto reach = [&](uint32_t flood, FaceId face) {
    if (const uint32_t mark = marks[face]; mark != kNone) {
      met |= mark != flood;
      return;
    }
    marks.Set(face, flood);
    const Vec2 to_aim = aims[flood] - view.faces[face].at;
    fronts[flood].emplace_back(-Dot(to_aim, to_aim), face);
    std::push_heap(fronts[flood].begin(), fronts[flood].end());
  };
  for (const FaceId face : start.faces) reach(0, face);
  for (const Spot* goal : goals) {
    for (const FaceId face : goal->faces) reach(1, face);
  }
  for (uint32_t flood = 0; !met && !fronts[flood].empty() && view.work.Spend(); flood ^= 1) {
    std::pop_heap(fronts[flood].begin(), fronts[flood].end());
    const FaceId face = fronts[flood].back().second;
    fronts[flood].pop_back();
    ForEachNextFace(view, face, flood == 1, by_fold_ends, [&](FaceId next) { reach(flood, next); });
  }
  return met;
}

}  // namespace

bool CanReach(const View& view, const Spot& start, std::span<const Spot> goals) {
  absl::InlinedVector<const Spot*, 4> hopeful;
  for (const Spot& goal : goals) {
    if (ShareARegion(view, start, goal)) hopeful.push_back(&goal);
  }
  if (hopeful.empty()) return false;
  // The ends of folds are slow to pass, and seldom the only way.
  return RegionsTellAll(view) || FloodsMeet(view, start, hopeful, /*by_fold_ends=*/false) ||
         (!view.surface.ground().folds().empty() &&
          FloodsMeet(view, start, hopeful, /*by_fold_ends=*/true));
}

std::vector<FaceId> FacesReachedFrom(const View& view, const Spot& start) {
  FaceMarks marks(view);
  std::vector<FaceId> reached;
  const auto reach = [&](FaceId face) {
    if (marks[face] != kNone) return;
    marks.Set(face, 0);
    reached.push_back(face);
  };
  for (const FaceId face : start.faces) reach(face);
  for (size_t next = 0; next < reached.size() && view.work.Spend();)
    ForEachNextFace(view, reached[next++], /*backward=*/false, /*by_fold_ends=*/true, reach);
  return reached;
}

std::function<bool(FaceId)> ReachTestFrom(const View& view, const Spot& start) {
  if (RegionsTellAll(view))
    return [&view, &start](FaceId face) { return ShareARegion(view, start, {{}, {face}}); };
  const std::vector<FaceId> reached = FacesReachedFrom(view, start);
  FaceMarks marks(view);
  for (const FaceId face : reached) marks.Set(face, 0);
  return [marks](FaceId face) { return marks[face] != kNone; };
}

}  // namespace pathfinder::mesh
