#include "server/engine/mesh/surface/recutting.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_format.h"
#include "server/engine/mesh/surface/convex_parts.h"
#include "server/engine/mesh/surface/cutting.h"

namespace pathfinder::mesh {
namespace {

using FaceSet = std::set<FaceId>;

FaceSet WithNeighbours(const Faces& whole, const FaceSet& some) {
  FaceSet more = some;
  for (const FaceId face : some) {
    for (const Side& side : whole.SidesOf(face)) {
      if (side.twin != kNone) more.insert(whole.FaceOf(side.twin));
    }
  }
  return more;
}

std::map<FaceId, CutFace> CutEach(const Ground& ground, const FaceSet& some,
                                  std::span<const std::shared_ptr<const Blocker>> blockers) {
  Bounds all;
  for (const FaceId face : some) all.Add(PlanBoundsOf(ground, face));
  absl::flat_hash_map<FaceId, std::vector<const Blocker*>> near;
  for (const auto& blocker : blockers) {
    if (!blocker->bounds.Overlaps(all)) continue;
    blocker->ForEachFaceNear(ground, [&](FaceId face) {
      if (some.contains(face)) near[face].push_back(blocker.get());
    });
  }
  std::map<FaceId, CutFace> cuts;
  for (const FaceId face : some) cuts.try_emplace(face, ground, face, near[face]);
  return cuts;
}

void Detach(FaceId face, Faces& faces) {
  faces.ForEachPiece(face, [&](FaceId piece) {
    for (SideId side = piece; side < piece + faces[piece].count; ++side) {
      if (faces[side].twin == kNone) continue;
      faces.Mutable(std::exchange(faces.Mutable(side).twin, kNone)).twin = kNone;
    }
  });
}

// The face keeps its own sides, which nothing leads to while it has pieces.
void ReplacePieces(FaceId face, std::span<const Piece> pieces, Faces& faces) {
  Detach(face, faces);
  const Side whole = faces[face];
  for (FaceId piece = whole.next_piece; piece != kNone;)
    faces.Release(std::exchange(piece, faces[piece].next_piece));
  if (whole.next_piece != kNone) faces.Mutable(face).next_piece = kNone;
  if (pieces.size() == 1 && !pieces[0].is_covered && pieces[0].corners.size() == whole.count)
    return;

  FaceId last = face;
  std::vector<Vec2> ring;
  std::vector<Vec2> part;
  for (const Piece& piece : pieces) {
    ring.clear();
    for (const Piece::Corner& corner : piece.corners) ring.push_back(corner.at);
    ForEachConvexPart(ring, [&](std::span<const uint32_t> corners) {
      part.clear();
      for (const uint32_t corner : corners) part.push_back(ring[corner]);
      const FaceId added =
          faces.Add(part, whole.polygon, piece.is_covered ? kCovered : whole.terrain);
      faces.Mutable(std::exchange(last, added)).next_piece = added;
      for (const Side& side : faces.SidesOf(face)) {
        const auto same = side.at_pole ? std::ranges::find(part, side.at) : part.end();
        if (same != part.end()) faces.Mutable(added + (same - part.begin())).at_pole = 1;
      }
    });
  }
}

// A mouth is still one where nothing covered touches it.
void MarkMouths(FaceId face, double tolerance, Faces& faces) {
  for (SideId mouth = face; mouth < face + faces[face].count; ++mouth) {
    if (!faces[mouth].is_mouth || faces[face].next_piece == kNone) continue;
    const auto is_on = [&](Vec2 point) {
      return DistanceToSegment(faces[mouth].at, faces.EndOf(mouth), point) <= tolerance;
    };
    std::vector<SideId> parts;
    bool is_clear = true;
    faces.ForEachPiece(face, [&](FaceId piece) {
      for (SideId side = piece; side < piece + faces[piece].count; ++side) {
        if (!is_on(faces[side].at)) continue;
        is_clear &= faces[piece].terrain != kCovered;
        if (is_on(faces.EndOf(side))) parts.push_back(side);
      }
    });
    if (!is_clear) continue;
    for (const SideId part : parts) faces.Mutable(part).is_mouth = 1;
  }
}

// The face of the ground beyond the side of `face` on which `point` lies.
FaceId FaceBeyond(const Faces& whole, FaceId face, Vec2 point) {
  const Side nearest = std::ranges::min(whole.SidesOf(face), {}, [&](const Side& side) {
    return DistanceToSegment(side.at, whole.EndOf(face + side.place), point);
  });
  return nearest.twin == kNone ? kNone : whole.FaceOf(nearest.twin);
}

// `around` has the faces that were `replaced`, and their neighbours.
void JoinPieces(const Faces& whole, const FaceSet& replaced, const FaceSet& around, Faces& faces) {
  const auto for_each_side = [&](const FaceSet& some, auto visit) {
    for (const FaceId face : some) {
      faces.ForEachPiece(face, [&](FaceId piece) {
        for (SideId side = piece; side < piece + faces[piece].count; ++side)
          visit(face, side, faces[side].at, faces.EndOf(side));
      });
    }
  };
  absl::flat_hash_map<std::tuple<FaceId, Vec2, Vec2>, SideId> sides;
  for_each_side(around, [&](FaceId face, SideId side, Vec2 from, Vec2 to) {
    sides.try_emplace({face, from, to}, side);
  });
  const auto find = [&](FaceId face, Vec2 from, Vec2 to) {
    const auto found = sides.find({face, from, to});
    return found == sides.end() ? kNone : found->second;
  };

  for_each_side(replaced, [&](FaceId face, SideId side, Vec2 from, Vec2 to) {
    SideId twin = find(face, to, from);
    if (twin == kNone) twin = find(FaceBeyond(whole, face, Along(from, to, 0.5)), to, from);
    if (twin == kNone || faces[side].twin != kNone || faces[twin].twin != kNone) return;
    faces.Mutable(side).twin = twin;
    faces.Mutable(twin).twin = side;
  });
}

}  // namespace

absl::Status Recut(const Ground& ground, std::span<const Blocker* const> changed,
                   std::span<const std::shared_ptr<const Blocker>> blockers, Faces& faces) {
  const Faces& whole = ground.faces();
  FaceSet touched;
  for (const Blocker* blocker : changed)
    blocker->ForEachFaceNear(ground, [&](FaceId face) { touched.insert(face); });
  const FaceSet replaced = WithNeighbours(whole, touched);
  const FaceSet around = WithNeighbours(whole, replaced);
  const std::map<FaceId, CutFace> cuts = CutEach(ground, around, blockers);
  for (const auto& [face, cut] : cuts) {
    if (!cut.gave_up()) continue;
    return absl::InvalidArgumentError(absl::StrFormat(
        "the obstacles on polygon %d cross so often that they cut it into more than %d pieces; "
        "allowed: up to that many",
        whole[face].polygon, cut.max_pieces()));
  }
  for (const FaceId face : replaced) {
    std::vector<std::span<const Vec2>> beyond(whole[face].count);
    for (const Side& side : whole.SidesOf(face)) {
      if (side.twin != kNone)
        beyond[side.place] = cuts.at(whole.FaceOf(side.twin)).PointsOn(whole[side.twin].place);
    }
    ReplacePieces(face, cuts.at(face).Conforming(beyond), faces);
    MarkMouths(face, 4 * ground.polygons().tolerance(), faces);
  }
  JoinPieces(whole, replaced, around, faces);
  return absl::OkStatus();
}

}  // namespace pathfinder::mesh
