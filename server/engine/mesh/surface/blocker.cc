#include "server/engine/mesh/surface/blocker.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"

namespace pathfinder::mesh {

Bounds PlanBoundsOf(const Ground& ground, FaceId face) {
  Bounds bounds;
  for (const Side& side : ground.faces().SidesOf(face))
    bounds.Add(Bounds::Around({side.at}, 0, kInfinity));
  return bounds;
}

absl::StatusOr<std::shared_ptr<const Blocker>> Blocker::Create(const Obstacle& obstacle,
                                                               const FieldName& field,
                                                               const Ground& ground) {
  const std::string name = field.ToString();
  const std::string outline = name + ".outline";
  RETURN_IF_ERROR(CheckCount(outline, obstacle.outline.size(), 3, kMaxObstacleCorners));
  RETURN_IF_ERROR(CheckFinite(name + ".bottom", obstacle.bottom));
  RETURN_IF_ERROR(CheckFinite(name + ".top", obstacle.top));
  if (obstacle.top < obstacle.bottom) {
    return absl::InvalidArgumentError(absl::StrCat(
        name, ".top is ", obstacle.top, "; allowed: at least its bottom, ", obstacle.bottom));
  }
  std::vector<Vec2> points;
  for (const Point& point : obstacle.outline) {
    RETURN_IF_ERROR(CheckCoordinates({outline.c_str(), points.size()}, point));
    points.push_back(ground.polygons().ToPlan(point).at);
  }
  if (const RingShape shape(points); shape.width == 0 || !shape.is_convex) {
    return absl::InvalidArgumentError(absl::StrCat(
        outline, shape.width == 0 ? " has no area" : " is not convex", " in plan view, with ",
        ground.polygons().data().z_is_up ? "z" : "y", " up; allowed: a convex outline"));
  }

  auto blocker = std::make_shared<Blocker>();
  blocker->stated = obstacle;
  // A dent that rounding made would give a side whose line cuts through the obstacle.
  blocker->ring = HullOf(points);
  const double margin = ground.polygons().tolerance();
  for (const Vec2 point : points) {
    for (const double height : {obstacle.bottom, obstacle.top}) {
      blocker->bounds.Add(Bounds::Around(
          {point, std::clamp(height, -kMaxMeshCoordinate, kMaxMeshCoordinate)}, margin, margin));
    }
  }
  blocker->ForEachFaceNear(ground, [&](FaceId /*face*/) { ++blocker->faces_near; });
  RETURN_IF_ERROR(
      CheckRange("the number of polygons near " + name, blocker->faces_near, 0, kMaxFacesNearOne));
  blocker->charge = MemoryCharge(ground.meter(),
                                 sizeof(Blocker) + BytesOf(blocker->stated.outline, blocker->ring));
  return blocker;
}

}  // namespace pathfinder::mesh
