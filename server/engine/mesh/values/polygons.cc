#include "server/engine/mesh/values/polygons.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/memory_meter.h"

namespace pathfinder::mesh {
namespace {

constexpr uint16_t kMaxPolygonsAtVertex = 1000;

Vec2 FarthestFrom(Vec2 from, std::span<const Vec2> ring) {
  return std::ranges::max(ring, {}, [&](Vec2 point) { return Dot(point - from, point - from); });
}

// Whether it turns one way, but for dents within `slack`, and goes round once.
bool TurnsOnce(std::span<const Vec2> ring, double winding, double slack) {
  std::vector<Vec2> points(ring.begin(), ring.end());
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.front() == points.back()) points.pop_back();
  double turned = 0;
  bool has_dents = false;
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec2 corner = points[(i + 1) % points.size()];
    const Vec2 in = corner - points[i];
    const Vec2 out = points[(i + 2) % points.size()] - corner;
    if (winding * Cross(in, out) < -slack * Length(in + out)) return false;
    has_dents |= winding * Cross(in, out) < 0;
    turned += points.size() > 4 ? std::atan2(winding * Cross(in, out), Dot(in, out)) : 0;
  }
  // Many shallow dents in a row make a deep one.
  const std::vector<Vec2> hull = has_dents ? HullOf(points) : std::vector<Vec2>();
  const auto is_on_hull = [&](Vec2 point) {
    for (size_t i = 0; i < hull.size(); ++i) {
      if (DistanceToSegment(hull[i], hull[(i + 1) % hull.size()], point) <= slack) return true;
    }
    return hull.empty();
  };
  return turned < 3 * std::numbers::pi && std::ranges::all_of(points, is_on_hull);
}

}  // namespace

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

RingShape::RingShape(std::span<const Vec2> ring) {
  const Vec2 one_end = FarthestFrom(ring[0], ring);
  const Vec2 other_end = FarthestFrom(one_end, ring);
  const double length = Distance(one_end, other_end);
  slack = 0x1p-22 * (std::abs(one_end.x) + std::abs(one_end.y)) + 0x1p-20 * length;
  double area = 0;
  double widest = 0;
  for (size_t i = 0; i < ring.size(); ++i) {
    area += Cross(ring[i] - ring[0], ring[(i + 1) % ring.size()] - ring[0]);
    widest = std::max(widest, std::abs(Cross(other_end - one_end, ring[i] - one_end)));
  }
  is_clockwise = ring.size() == 3 ? Orient(ring[0], ring[1], ring[2]) < 0 : area < 0;
  width = length == 0 ? 0 : widest / length;
  is_thin = width <= slack;
  is_convex = is_thin || ring.size() == 3 || TurnsOnce(ring, is_clockwise ? -1 : 1, slack);
}

absl::Status CheckCoordinates(const FieldName& field, const Point& point) {
  for (const auto& [axis, value] : {std::pair(".x", point.x), {".y", point.y}, {".z", point.z}}) {
    if (std::abs(value) <= kMaxMeshCoordinate) continue;
    return CheckRange(field.ToString() + axis, value, -kMaxMeshCoordinate, kMaxMeshCoordinate);
  }
  return absl::OkStatus();
}

absl::StatusOr<Polygons> Polygons::Take(MeshData& data) {
  Polygons polygons;
  MeshData& own = polygons.data_;
  own.x = std::move(data.x);
  own.y = std::move(data.y);
  own.z = std::move(data.z);
  own.corners = std::move(data.corners);
  own.corner_counts = std::move(data.corner_counts);
  own.z_is_up = data.z_is_up;
  own.snap_height = data.snap_height;
  RETURN_IF_ERROR(CheckNotNegative("mesh.snap_height", own.snap_height));
  RETURN_IF_ERROR(polygons.CheckVertices());
  RETURN_IF_ERROR(polygons.ListCorners());
  RETURN_IF_ERROR(polygons.CheckShapes());
  return polygons;
}

absl::Status Polygons::CheckVertices() {
  const size_t vertices = data_.x.size();
  RETURN_IF_ERROR(CheckCount("mesh.x", vertices, 3, kMaxMeshVertices));
  for (const auto& [field, list] :
       {std::pair("mesh.x", &data_.x), {"mesh.y", &data_.y}, {"mesh.z", &data_.z}}) {
    RETURN_IF_ERROR(CheckCount(field, list->size(), vertices, vertices));
    for (size_t i = 0; i < vertices; ++i) {
      const double value = (*list)[i];
      extent_ = std::max(extent_, std::abs(value));
      if (std::abs(value) <= kMaxMeshCoordinate) continue;
      return absl::InvalidArgumentError(
          absl::StrFormat("%s[%d], of vertex %d, is %.13g; allowed: a finite number from %g to %g",
                          field, i, i, value, -kMaxMeshCoordinate, kMaxMeshCoordinate));
    }
  }
  return absl::OkStatus();
}

absl::Status Polygons::ListCorners() {
  const size_t corners = data_.corners.size();
  const std::vector<uint32_t>& counts = data_.corner_counts;
  RETURN_IF_ERROR(CheckCount("mesh.corners", corners, 3, kMaxMeshCorners));
  const size_t polygons = counts.empty() ? corners / 3 : counts.size();
  RETURN_IF_ERROR(CheckCount("the mesh's list of polygons", polygons, 1, kMaxMeshPolygons));
  first_corner_.assign(polygons + 1, 0);
  for (size_t i = 0; i < polygons; ++i) {
    const uint32_t sides = counts.empty() ? 3 : counts[i];
    if (sides < 3 || sides > kMaxPolygonCorners) {
      return CheckRange(absl::StrFormat("mesh.corner_counts[%d], of polygon %d,", i, i), sides, 3,
                        kMaxPolygonCorners);
    }
    first_corner_[i + 1] = first_corner_[i] + sides;
  }
  if (first_corner_.back() == corners) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "mesh.corners has %d items; allowed: %s", corners,
      counts.empty() ? "a multiple of 3, as corner_counts is empty"
                     : absl::StrFormat("%d, the sum of corner_counts", first_corner_.back())));
}

absl::Status Polygons::CheckShapes() const {
  std::vector<Vec2> ring;
  std::vector<uint16_t> uses(vertex_count());
  for (uint32_t polygon = 0; polygon < count(); ++polygon) {
    ring.clear();
    for (const uint32_t vertex : CornersOf(polygon)) {
      if (vertex >= vertex_count()) {
        return CheckRange(absl::StrFormat("mesh.corners[%d], a vertex of polygon %d,",
                                          first_corner_[polygon] + ring.size(), polygon),
                          vertex, 0, vertex_count() - 1);
      }
      if (++uses[vertex] > kMaxPolygonsAtVertex) {
        return absl::InvalidArgumentError(absl::StrFormat(
            "vertex %d is a corner of more than %d polygons; allowed: up to that many", vertex,
            kMaxPolygonsAtVertex));
      }
      ring.push_back(Vertex(vertex).at);
    }
    if (ring.size() == 3 || RingShape(ring).is_convex) continue;
    return absl::InvalidArgumentError(absl::StrFormat(
        "polygon %d is not convex in plan view, with %s up; allowed: convex polygons", polygon,
        data_.z_is_up ? "z" : "y"));
  }
  return absl::OkStatus();
}

Point Polygons::ToWorld(const Position& position) const {
  if (data_.z_is_up) return {position.at.x, position.at.y, position.height};
  return {position.at.x, position.height, position.at.y};
}

double Polygons::HeightAt(uint32_t polygon, Vec2 at) const {
  const std::span<const uint32_t> corners = CornersOf(polygon);
  const std::vector<double>& heights = data_.z_is_up ? data_.z : data_.y;
  double height = heights[corners[0]];
  if (std::ranges::all_of(corners, [&](uint32_t corner) { return heights[corner] == height; }))
    return height;
  const Position apex = Vertex(corners[0]);
  double least_outside = kInfinity;
  Position b = Vertex(corners[1]);
  for (size_t i = 2; i < corners.size() && least_outside > 0; ++i) {
    const Position a = std::exchange(b, Vertex(corners[i]));
    if (at == a.at) return a.height;
    if (at == b.at) return b.height;
    const double area = Cross(a.at - apex.at, b.at - apex.at);
    if (area == 0) continue;
    const double toward_a = Cross(at - apex.at, b.at - apex.at) / area;
    const double toward_b = Cross(a.at - apex.at, at - apex.at) / area;
    const double outside = std::max({-toward_a, -toward_b, toward_a + toward_b - 1});
    if (outside >= least_outside) continue;
    least_outside = outside;
    const auto [low, high] = std::minmax({apex.height, a.height, b.height});
    height = std::clamp(
        apex.height + toward_a * (a.height - apex.height) + toward_b * (b.height - apex.height),
        low, high);
  }
  return height;
}

Vec2 Polygons::SlopeOf(uint32_t polygon) const {
  const std::span<const uint32_t> corners = CornersOf(polygon);
  const Position apex = Vertex(corners[0]);
  Vec2 rise;
  double area = 0;
  for (size_t i = 2; i < corners.size(); ++i) {
    const Position a = Vertex(corners[i - 1]);
    const Position b = Vertex(corners[i]);
    area += Cross(a.at - apex.at, b.at - apex.at);
    rise = rise + LeftOf(a.at - apex.at) * (b.height - apex.height) -
           LeftOf(b.at - apex.at) * (a.height - apex.height);
  }
  return area == 0 ? Vec2() : rise * (1 / area);
}

size_t Polygons::bytes() const {
  return BytesOf(data_.x, data_.y, data_.z, data_.corners, data_.corner_counts, first_corner_);
}

}  // namespace pathfinder::mesh
