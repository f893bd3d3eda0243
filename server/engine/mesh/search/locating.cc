#include "server/engine/mesh/search/locating.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"

namespace pathfinder::mesh {
namespace {

using FaceList = absl::InlinedVector<FaceId, 8>;

// Rounding may leave the nearest point of a face just outside it.
std::optional<Vec2> NudgeInto(const Faces& faces, FaceId face, Vec2 at, double limit) {
  const Vec2 nearest = faces.NearestIn(face, at);
  if (faces.Contains(face, nearest)) return nearest;
  Vec2 inward;
  for (const Side& side : faces.SidesOf(face)) inward = inward + (side.at - nearest);
  inward = inward * (1.0 / faces[face].count);
  for (int exponent = -56; exponent <= 0; exponent += 2) {
    const Vec2 step = inward * std::ldexp(1, exponent);
    if (Length(step) > limit) break;
    if (faces.Contains(face, nearest + step)) return nearest + step;
  }
  return std::nullopt;
}

void AddTouchingNeighbours(const View& view, Spot& spot) {
  for (size_t i = 0; i < spot.faces.size(); ++i) {
    const std::span<const Side> sides = view.faces.SidesOf(spot.faces[i]);
    const Side* side = &sides.back();
    for (const Side& next : sides) {
      if (Orient(side->at, next.at, spot.at) == 0 &&
          Dot(side->at - spot.at, next.at - spot.at) <= 0 && view.IsOpen(side->twin)) {
        const FaceId beyond = view.faces.FaceOf(side->twin);
        // Round a vertex, a face that is listed already is nearly always among the last.
        if (std::find(spot.faces.rbegin(), spot.faces.rend(), beyond) == spot.faces.rend())
          spot.faces.push_back(beyond);
      }
      side = &next;
    }
  }
}

// `visit` may lessen `reach`.
void ForEachSpotWithin(const View& view, const Position& position, double& reach,
                       absl::FunctionRef<bool(FaceId)> allows,
                       absl::FunctionRef<void(Spot, double distance)> visit) {
  const Ground& ground = view.surface.ground();
  absl::InlinedVector<Vec2, 8> ring;
  ground.tree().ForEachWithin(position, reach, [&](uint32_t rank) {
    view.faces.ForEachPiece(ground.all_faces()[rank], [&](FaceId face) {
      if (!view.work.Spend()) reach = -1;
      if (!view.IsOpen(face) || !allows(face)) return;
      if (Distance(view.faces.NearestIn(face, position.at), position.at) > reach) return;
      ring.clear();
      for (const Side& side : view.faces.SidesOf(face)) ring.push_back(side.at);
      const auto [at, distance] =
          NearestInRing(view.polygons(), view.faces[face].polygon, ring, position);
      if (distance > reach) return;
      if (Spot spot = Settle(view, at, {&face, 1}); !spot.is_blocked())
        visit(std::move(spot), distance);
    });
  });
}

}  // namespace

absl::StatusOr<Position> PositionIn(const Polygons& polygons, const FieldName& field,
                                    const Location& location) {
  RETURN_IF_ERROR(CheckLevel(field, location.level, 1));
  const auto* point = std::get_if<Point>(&location);
  if (point == nullptr) {
    return absl::InvalidArgumentError(absl::StrCat(
        field.ToString(), " is a ", std::holds_alternative<Cell>(location) ? "cell" : "node",
        "; allowed on a mesh: a point"));
  }
  RETURN_IF_ERROR(CheckCoordinates(field, *point));
  return polygons.ToPlan(*point);
}

Spot Settle(const View& view, Vec2 at, std::span<const FaceId> near) {
  Spot spot = {at, {}};
  for (const FaceId face : near) {
    if (view.IsOpen(face) && view.faces.Contains(face, at)) spot.faces.push_back(face);
  }
  for (const double limit : {0x1p10 * view.tolerance(), kInfinity}) {
    for (size_t i = 0; i < near.size() && spot.is_blocked(); ++i) {
      if (!view.IsOpen(near[i]) || !view.faces.IsWithin(view.tolerance(), near[i], at)) continue;
      if (const std::optional<Vec2> inside = NudgeInto(view.faces, near[i], at, limit))
        spot = {*inside, {near[i]}};
    }
  }
  AddTouchingNeighbours(view, spot);
  return spot;
}

Spot Settle(const View& view, const Anchor& anchor) {
  FaceList near;
  for (const uint32_t polygon : anchor.polygons) {
    for (const FaceId whole : view.surface.ground().FacesOf(polygon))
      view.faces.ForEachPiece(whole, [&](FaceId face) { near.push_back(face); });
  }
  view.work.Spend(near.size() / 4);
  return Settle(view, anchor.at, near);
}

Spot SpotOfEnd(const View& view, EndId end) {
  Spot spot = Settle(view, view.passages.AnchorOf(end));
  if (spot.faces.size() > 1) {
    spot.faces.resize(1);
    AddTouchingNeighbours(view, spot);
  }
  return spot;
}

Anchor AnchorOf(const View& view, const Spot& spot) {
  Anchor anchor = {spot.at, {}};
  for (const FaceId face : spot.faces) {
    anchor.polygons.push_back(view.faces[face].polygon);
    // A spot that is on an edge but for rounding stays open while either side is.
    for (const Side& side : view.faces.SidesOf(face)) {
      if (side.twin == kNone) continue;
      const Side& twin = view.faces[side.twin];
      if (DistanceToSegment(side.at, twin.at, spot.at) <= view.tolerance())
        anchor.polygons.push_back(twin.polygon);
    }
  }
  std::ranges::sort(anchor.polygons);
  anchor.polygons.erase(std::unique(anchor.polygons.begin(), anchor.polygons.end()),
                        anchor.polygons.end());
  return anchor;
}

std::optional<Spot> SpotOver(const View& view, const Position& position) {
  const Ground& ground = view.surface.ground();
  const double tolerance = view.tolerance();
  double least_gap = view.polygons().snap_height() + tolerance;
  absl::InlinedVector<std::pair<FaceId, double>, 8> floors;
  int64_t tried = 0;
  ground.tree().ForEachNear(Bounds::Around(position, tolerance, least_gap), [&](uint32_t rank) {
    const FaceId whole = ground.all_faces()[rank];
    ++tried;
    if (!view.faces.IsWithin(tolerance, whole, position.at)) return;
    const double gap = view.PositionOf(whole, position.at).height - position.height;
    if (std::abs(gap) <= least_gap + tolerance) floors.emplace_back(whole, gap);
    least_gap = std::min(least_gap, std::abs(gap));
  });

  // Midway between two floors, the point means the lower.
  double chosen = kInfinity;
  for (const auto& [whole, gap] : floors) {
    if (std::abs(gap) <= least_gap + tolerance) chosen = std::min(chosen, gap);
  }
  FaceList near;
  for (const auto& [whole, gap] : floors) {
    if (std::abs(gap - chosen) <= 4 * tolerance)
      view.faces.ForEachPiece(whole, [&](FaceId face) { near.push_back(face); });
  }
  view.work.Spend(1 + (tried + near.size()) / 4);
  if (near.empty()) return std::nullopt;
  return Settle(view, position.at, near);
}

NearestPoint NearestInRing(const Polygons& polygons, uint32_t polygon, std::span<const Vec2> ring,
                           const Position& position) {
  const auto lifted = [&](Vec2 at) { return Position{at, polygons.HeightAt(polygon, at)}; };
  NearestPoint nearest;
  const auto consider = [&](Vec2 at) {
    const double distance = Distance(lifted(at), position);
    if (distance < nearest.distance) nearest = {at, distance};
  };

  const Vec2 slope = polygons.SlopeOf(polygon);
  Position from = lifted(ring.back());
  const double above = position.height - from.height - Dot(slope, position.at - from.at);
  const Vec2 foot = position.at + slope * (above / (1 + Dot(slope, slope)));
  bool foot_is_inside = true;
  for (const Vec2 corner : ring) {
    const Position to = lifted(corner);
    if (from.at == to.at) continue;
    const double rise = to.height - from.height;
    const double share =
        (Dot(position.at - from.at, to.at - from.at) + (position.height - from.height) * rise) /
        (Dot(to.at - from.at, to.at - from.at) + rise * rise);
    consider(share <= 0 ? from.at : share >= 1 ? to.at : Along(from.at, to.at, share));
    foot_is_inside &= Orient(from.at, to.at, foot) > 0;
    from = to;
  }
  if (nearest.distance == kInfinity) {
    consider(ring[0]);
  } else if (foot_is_inside) {
    consider(foot);
  }
  return nearest;
}

Spot NearestSpot(const View& view, const Position& position, double radius,
                 absl::FunctionRef<bool(FaceId)> allows) {
  double reach = radius + view.tolerance();
  Spot nearest;
  ForEachSpotWithin(view, position, reach, allows, [&](Spot spot, double distance) {
    if (distance < reach || nearest.is_blocked()) nearest = std::move(spot);
    reach = distance;
  });
  return nearest;
}

std::vector<Spot> SpotsWithin(const View& view, const Position& position, double radius,
                              absl::FunctionRef<bool(FaceId)> allows) {
  std::vector<Spot> spots;
  ForEachSpotWithin(view, position, radius, allows,
                    [&](Spot spot, double /*distance*/) { spots.push_back(std::move(spot)); });
  return spots;
}

Spot Locate(const View& view, const Position& position, std::optional<double> snap_radius) {
  std::optional<Spot> over = SpotOver(view, position);
  if (over && (!over->is_blocked() || !snap_radius)) return *std::move(over);
  return NearestSpot(view, position, snap_radius.value_or(kInfinity), [](FaceId) { return true; });
}

}  // namespace pathfinder::mesh
