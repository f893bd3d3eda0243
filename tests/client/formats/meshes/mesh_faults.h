// What every mesh that a reader returns must satisfy, judged without the readers' geometry.

#ifndef PATHFINDER_TESTS_CLIENT_FORMATS_MESHES_MESH_FAULTS_H_
#define PATHFINDER_TESTS_CLIENT_FORMATS_MESHES_MESH_FAULTS_H_

#include <cmath>
#include <cstddef>
#include <numeric>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/formats/meshes/surface/mesh.h"

namespace pathfinder::meshes {

// Empty if there is none.
inline std::string FaultOf(const Mesh& mesh) {
  if (mesh.terrain.size() != mesh.corner_counts.size() ||
      mesh.corners.size() !=
          std::accumulate(mesh.corner_counts.begin(), mesh.corner_counts.end(), size_t{0})) {
    return "the lists do not fit each other";
  }
  const auto plan = [&](uint32_t index) -> std::pair<long double, long double> {
    const Vertex& vertex = mesh.vertices.at(index);
    return {vertex.x, mesh.z_up ? -vertex.y : vertex.z};
  };
  std::set<std::pair<uint32_t, uint32_t>> sides;
  size_t first = 0;
  for (const size_t count : mesh.corner_counts) {
    if (count < 3) return "a polygon has under three corners";
    const auto corner = [&](size_t i) { return mesh.corners[first + i % count]; };
    const auto turn = [&](size_t i, size_t j, size_t k) {
      const auto [ax, az] = plan(corner(i));
      const auto [bx, bz] = plan(corner(j));
      const auto [cx, cz] = plan(corner(k));
      return (bx - ax) * (cz - az) - (bz - az) * (cx - ax);
    };
    const bool is_riser = count <= 4 && turn(0, 1, 2) == 0 && turn(0, 1, count - 1) == 0;
    for (size_t i = 0; i < count && !is_riser; ++i) {
      if (!sides.emplace(corner(i), corner(i + 1)).second)
        return absl::StrCat("two polygons lie on one side of the edge from corner ", first + i);
      const auto [ax, az] = plan(corner(i));
      const auto [bx, bz] = plan(corner(i + 1));
      if (ax == bx && az == bz) return absl::StrCat("corner ", first + i, " is repeated");
      for (size_t j = 2; j < count; ++j) {
        const auto [cx, cz] = plan(corner(i + j));
        const long double left = (bx - ax) * (cz - az);
        const long double right = (bz - az) * (cx - ax);
        // The allowance is for this sum's own rounding, and is finer than a double's.
        if (!(left - right >= -1e-18L * (std::abs(left) + std::abs(right))))
          return absl::StrCat("the polygon of corner ", first, " is not convex");
      }
    }
    first += count;
  }
  return "";
}

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_TESTS_CLIENT_FORMATS_MESHES_MESH_FAULTS_H_
