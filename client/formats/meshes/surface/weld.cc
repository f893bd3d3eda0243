#include "client/formats/meshes/surface/weld.h"

#include <array>
#include <cmath>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "client/formats/meshes/surface/plan.h"

namespace pathfinder::meshes {
namespace {

// The vertices that are kept, by the cube that they lie in.
class KeptVertices {
 public:
  KeptVertices(std::span<const Vertex> vertices, double tolerance)
      : vertices_(vertices), tolerance_(tolerance), next_in_cube_(vertices.size(), kNone) {}

  // The first kept vertex near this one, which is itself kept if there is none.
  uint32_t FindOrKeep(uint32_t index) {
    const Vertex& vertex = vertices_[index];
    const Cube least = CubeOf(vertex, -tolerance_);
    const Cube most = CubeOf(vertex, tolerance_);
    uint32_t found = index;
    for (int64_t x = least[0]; x <= most[0]; ++x) {
      for (int64_t y = least[1]; y <= most[1]; ++y) {
        for (int64_t z = least[2]; z <= most[2]; ++z)
          found = std::min(found, FirstNear(vertex, {x, y, z}));
      }
    }
    if (found != index) return found;
    uint32_t& head = heads_.try_emplace(CubeOf(vertex, 0), kNone).first->second;
    next_in_cube_[index] = head;
    head = index;
    return index;
  }

 private:
  using Cube = std::array<int64_t, 3>;
  static constexpr uint32_t kNone = UINT32_MAX;

  // Rounded, since round coordinates would otherwise all lie between cubes.
  Cube CubeOf(const Vertex& vertex, double shift) const {
    const auto along = [&](double value) { return std::llround((value + shift) / tolerance_ / 8); };
    return {along(vertex.x), along(vertex.y), along(vertex.z)};
  }

  uint32_t FirstNear(const Vertex& vertex, const Cube& cube) const {
    const auto head = heads_.find(cube);
    uint32_t first = kNone;
    if (head == heads_.end()) return first;
    for (uint32_t other = head->second; other != kNone; other = next_in_cube_[other]) {
      const Vertex gap = vertices_[other] - vertex;
      if (std::max({std::abs(gap.x), std::abs(gap.y), std::abs(gap.z)}) <= tolerance_)
        first = other;
    }
    return first;
  }

  std::span<const Vertex> vertices_;
  double tolerance_;
  absl::flat_hash_map<Cube, uint32_t> heads_;
  std::vector<uint32_t> next_in_cube_;
};

}  // namespace

void Weld(Draft& draft, double tolerance) {
  KeptVertices kept(draft.vertices, tolerance);
  std::vector<uint32_t> welded(draft.vertices.size());
  for (uint32_t vertex = 0; vertex < welded.size(); ++vertex)
    welded[vertex] = kept.FindOrKeep(vertex);
  for (Corner& corner : draft.faces.corners()) corner.vertex = welded[corner.vertex];
}

}  // namespace pathfinder::meshes
