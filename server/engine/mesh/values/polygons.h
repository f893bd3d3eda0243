// The vertices and polygons of a mesh, which no edit changes.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_VALUES_POLYGONS_H_
#define PATHFINDER_SERVER_ENGINE_MESH_VALUES_POLYGONS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/core/field_name.h"
#include "server/engine/core/geometry.h"
#include "server/engine/mesh/values/mesh_data.h"
#include "server/engine/mesh/values/plane.h"

namespace pathfinder::mesh {

// The shape of a ring of points in plan view, allowing for the rounding of 32-bit floats.
struct RingShape {
  explicit RingShape(std::span<const Vec2> ring);

  double slack = 0;  // How far that rounding may have moved a point.
  bool is_clockwise = false;
  double width = 0;
  bool is_thin = false;  // No wider than the slack.
  bool is_convex = true;
};

// Anticlockwise, with no corners in line.
std::vector<Vec2> HullOf(std::vector<Vec2> points);

absl::Status CheckCoordinates(const FieldName& field, const Point& point);

// Immutable.
class Polygons {
 public:
  // Validates the vertices, corners, axis and snap height of `data`, and takes them from it.
  static absl::StatusOr<Polygons> Take(MeshData& data);

  // With nothing but what was taken.
  const MeshData& data() const { return data_; }
  uint32_t count() const { return first_corner_.size() - 1; }
  uint32_t vertex_count() const { return data_.x.size(); }
  double snap_height() const { return data_.snap_height == 0 ? 2 : data_.snap_height; }
  // Points this close count as one. It is some thousands of times the rounding of a coordinate.
  double tolerance() const { return 0x1p-40 * extent_; }
  // The same for points that have been through 32-bit floats.
  double float_tolerance() const { return 0x1p-22 * extent_; }

  Position ToPlan(const Point& point) const {
    // Products of smaller numbers could underflow, and Orient would not be exact.
    const auto flushed = [](double value) { return std::abs(value) < 1e-30 ? 0 : value; };
    if (data_.z_is_up) return {{flushed(point.x), flushed(point.y)}, point.z};
    return {{flushed(point.x), flushed(point.z)}, point.y};
  }

  Point ToWorld(const Position& position) const;
  Position Vertex(uint32_t vertex) const {
    return ToPlan({data_.x[vertex], data_.y[vertex], data_.z[vertex]});
  }

  std::span<const uint32_t> CornersOf(uint32_t polygon) const {
    return {data_.corners.data() + first_corner_[polygon],
            data_.corners.data() + first_corner_[polygon + 1]};
  }

  // A polygon that is not planar is a fan of triangles from its first corner.
  double HeightAt(uint32_t polygon, Vec2 at) const;
  // How the height changes along each axis, on average.
  Vec2 SlopeOf(uint32_t polygon) const;

  size_t bytes() const;

 private:
  absl::Status CheckVertices();
  absl::Status ListCorners();
  absl::Status CheckShapes() const;

  MeshData data_;
  std::vector<uint32_t> first_corner_;
  double extent_ = 0;  // The greatest magnitude of a coordinate.
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_VALUES_POLYGONS_H_
