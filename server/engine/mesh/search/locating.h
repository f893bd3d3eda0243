// From a point in space to a spot on the surface.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_LOCATING_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_LOCATING_H_

#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/engine/core/field_name.h"
#include "server/engine/mesh/search/view.h"

namespace pathfinder::mesh {

// Refuses all but a point with coordinates in range.
absl::StatusOr<Position> PositionIn(const Polygons& polygons, const FieldName& field,
                                    const Location& location);

// The spot at `at`, or as near as rounding allows, in those of `near` that are open and touch it.
Spot Settle(const View& view, Vec2 at, std::span<const FaceId> near);
Spot Settle(const View& view, const Anchor& anchor);
// Where polygons touch at a vertex, the end of a passage is on the first alone, and so joins
// nothing.
Spot SpotOfEnd(const View& view, EndId end);

Anchor AnchorOf(const View& view, const Spot& spot);

// The spot straight above or below, on the vertically nearest polygon within the snap height. It is
// blocked if that ground is.
std::optional<Spot> SpotOver(const View& view, const Position& position);

// The nearest spot within `radius`, among the open faces that `allows`.
Spot NearestSpot(const View& view, const Position& position, double radius,
                 absl::FunctionRef<bool(FaceId)> allows);

// For each of those faces that comes within `radius`, its nearest spot.
std::vector<Spot> SpotsWithin(const View& view, const Position& position, double radius,
                              absl::FunctionRef<bool(FaceId)> allows);

// What a request means by a point. On blocked ground it moves only if `snap_radius` is set.
Spot Locate(const View& view, const Position& position, std::optional<double> snap_radius = {});

struct NearestPoint {
  Vec2 at;
  double distance = kInfinity;
};

// The point nearest to `position` in space, of a convex part of one polygon.
NearestPoint NearestInRing(const Polygons& polygons, uint32_t polygon, std::span<const Vec2> ring,
                           const Position& position);

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_LOCATING_H_
