#include "server/engine/mesh/surface/fold_turns.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"

namespace pathfinder::mesh {
namespace {

// These bound the time and memory that a mesh with vast folds takes.
constexpr size_t kMaxFacesNearFold = 64;
constexpr size_t kMaxVerticesNearFolds = 100'000;
constexpr size_t kMaxPolygonsInFans = 2'000'000;  // Of crossings, and again of pivots.

// Names the faces that meet side to side round the start of `first`.
SideId FanAt(const Faces& faces, SideId first) {
  SideId least = first;
  SideId side = first;
  for (; faces[side].twin != kNone; least = std::min(least, side)) {
    side = faces.Next(faces[side].twin);
    if (side == first) return least;
  }
  return side;
}

std::vector<uint32_t> PolygonsOfFan(const Faces& faces, SideId fan) {
  std::vector<uint32_t> polygons;
  for (SideId side = fan; side != kNone && (side != fan || polygons.empty());
       side = faces[faces.Previous(side)].twin) {
    polygons.push_back(faces[side].polygon);
  }
  return polygons;
}

// The fan at `at`, which is an end of `side`.
SideId FanAtEnd(const Faces& faces, SideId side, Vec2 at) {
  return FanAt(faces, faces[side].at == at ? side : faces.Next(side));
}

void AddPolygon(uint32_t polygon, Anchor& anchor) {
  if (std::ranges::count(anchor.polygons, polygon) == 0) anchor.polygons.push_back(polygon);
}

void AddCrossings(const Ground& ground, Grain grain, std::vector<FoldTurn>& turns) {
  const Faces& faces = ground.faces();
  std::map<std::pair<SideId, SideId>, size_t> between;
  for (const auto& [sides, polygons] : ground.folds()) {
    for (const Vec2 at : {faces[sides[0]].at, faces.EndOf(sides[0])}) {
      const std::array fans = {FanAtEnd(faces, sides[0], at), FanAtEnd(faces, sides[1], at)};
      if (grain == kByPolygon) between.clear();
      const auto [entry, is_new] = between.emplace(std::minmax(fans[0], fans[1]), turns.size());
      FoldTurn& crossing = is_new ? turns.emplace_back() : turns[entry->second];
      crossing.grain = grain;
      crossing.is_loop = fans[0] == fans[1];
      for (const size_t i : {0, 1}) {
        const size_t end = fans[0] <= fans[1] ? i : 1 - i;
        if (is_new) crossing.fans[end] = PolygonsOfFan(faces, fans[i]);
        crossing.ends[end].at = at;
        AddPolygon(polygons[i], crossing.ends[end]);
      }
    }
  }
}

// The sides that start within the half circle that stands on `fold`. From any vertex beyond that,
// the way there and back is longer than the way by one of the fold's ends.
std::vector<SideId> SidesNear(const Ground& ground, SideId fold) {
  const Faces& faces = ground.faces();
  const Vec2 start = faces[fold].at;
  const Vec2 end = faces.EndOf(fold);
  const auto is_in_circle = [&](Vec2 point) { return Dot(point - start, point - end) < 0; };
  std::vector<SideId> near;
  std::vector<FaceId> reached = {faces.FaceOf(fold)};
  const auto enter = [&](SideId side) {
    if (side != kNone && reached.size() < kMaxFacesNearFold &&
        std::ranges::count(reached, faces.FaceOf(side)) == 0) {
      reached.push_back(faces.FaceOf(side));
    }
  };
  for (size_t next = 0; next < reached.size();) {
    const FaceId face = reached[next++];
    for (SideId side = face; side < face + faces[face].count; ++side) {
      const Vec2 a = faces[side].at;
      const Vec2 b = faces.EndOf(side);
      if (Orient(start, end, a) > 0 && is_in_circle(a)) near.push_back(side);
      if ((Orient(start, end, a) <= 0 && Orient(start, end, b) <= 0) ||
          !is_in_circle(NearestOnSegment(a, b, Along(start, end, 0.5)))) {
        continue;
      }
      enter(faces[side].twin);
      for (const auto [key, other] : ground.across_folds().At(side)) enter(other);
    }
  }
  return near;
}

void AddPivots(const Ground& ground, Grain grain, std::vector<FoldTurn>& turns) {
  const Faces& faces = ground.faces();
  std::set<SideId> forks;  // Those with several floors beyond.
  for (const Fold& fold : ground.folds()) {
    for (const SideId side : fold.sides) {
      if (ground.across_folds().At(side).size() + (faces[side].twin == kNone ? 0 : 1) > 1)
        forks.insert(side);
    }
  }
  std::map<SideId, size_t> numbers;
  size_t count = 0;
  size_t in_fans = 0;
  for (const SideId fork : forks) {
    for (const SideId side : SidesNear(ground, fork)) {
      if (++count > kMaxVerticesNearFolds || in_fans > kMaxPolygonsInFans) return;
      const SideId fan = FanAt(faces, side);
      const auto [entry, is_new] = numbers.emplace(grain == kByFan ? fan : side, turns.size());
      FoldTurn& pivot = is_new ? turns.emplace_back() : turns[entry->second];
      if (is_new || pivot.folds.back() != fork) pivot.folds.push_back(fork);
      if (is_new) {
        pivot.fans[0] = PolygonsOfFan(faces, fan);
        in_fans += pivot.fans[0].size();
      }
      pivot.grain = grain;
      pivot.ends[0].at = pivot.ends[1].at = faces[side].at;
      AddPolygon(faces[side].polygon, pivot.ends[0]);
    }
  }
}

}  // namespace

absl::Status FoldTurns::CheckSize(const Ground& ground) {
  const Faces& faces = ground.faces();
  size_t in_fans = 0;
  for (const Fold& fold : ground.folds()) {
    for (const SideId side : fold.sides) {
      for (const Vec2 at : {faces[side].at, faces.EndOf(side)})
        in_fans += PolygonsOfFan(faces, FanAtEnd(faces, side, at)).size();
    }
    RETURN_IF_ERROR(CheckRange("the number of polygons round each fold's ends, summed,", in_fans, 0,
                               kMaxPolygonsInFans));
  }
  return absl::OkStatus();
}

FoldTurns::FoldTurns(const Ground& ground) {
  for (const Grain grain : {kByFan, kByPolygon}) AddCrossings(ground, grain, all);
  for (const Grain grain : {kByFan, kByPolygon}) AddPivots(ground, grain, all);
  std::array<std::vector<SparseLists::Entry>, 2> ends;
  for (uint32_t end = 0; end < 2 * all.size(); ++end) {
    const FoldTurn& turn = all[end / 2];
    for (const uint32_t polygon : turn.fans[end % 2]) ends[turn.grain].push_back({polygon, end});
  }
  by_polygon = {SparseLists(ends[0]), SparseLists(ends[1])};
  size_t bytes = 0;
  for (const FoldTurn& turn : all) {
    ++counts[turn.grain];
    places.push_back(turn.ends[0].at);
    bytes += BytesOf(turn.fans[0], turn.fans[1], turn.folds);
  }
  charge = MemoryCharge(
      ground.meter(), bytes + BytesOf(all, places) + by_polygon[0].bytes() + by_polygon[1].bytes());
}

}  // namespace pathfinder::mesh
