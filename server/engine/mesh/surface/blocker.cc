#include "server/engine/mesh/surface/blocker.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"

namespace pathfinder::mesh {
namespace {

// A dent that rounding made would otherwise give a side whose line cuts through the obstacle.
std::vector<Vec2> HullOf(std::vector<Vec2> points) {
  std::sort(points.begin(), points.end());
  std::vector<Vec2> hull;
  for (int half = 0; half < 2; ++half) {
    const size_t fixed = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= fixed + 2 && Orient(hull[hull.size() - 2], hull.back(), point) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

}  // namespace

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
  blocker->ring = HullOf(points);
  const double margin = ground.polygons().tolerance();
  for (const Vec2 point : points) {
    for (const double height : {obstacle.bottom, obstacle.top}) {
      blocker->bounds.Add(Bounds::Around(
          {point, std::clamp(height, -kMaxMeshCoordinate, kMaxMeshCoordinate)}, margin, margin));
    }
  }
  blocker->charge = MemoryCharge(ground.meter(),
                                 sizeof(Blocker) + BytesOf(blocker->stated.outline, blocker->ring));
  return blocker;
}

}  // namespace pathfinder::mesh
