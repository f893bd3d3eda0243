// A pocket is a part of the ground that a single edge, its mouth, joins to the rest. Over even
// ground a cheapest route passes a mouth only if it has business on both sides.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_POCKETS_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_POCKETS_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/engine/core/memory_meter.h"
#include "server/engine/mesh/surface/faces.h"

namespace pathfinder::mesh {

// Immutable.
class Pockets {
 public:
  Pockets() = default;
  // Marks each side of each mouth in `faces`.
  Pockets(uint32_t polygons, absl::FunctionRef<std::span<const FaceId>(uint32_t)> faces_of,
          Faces& faces);

  // The polygons of a pocket have consecutive ranks.
  uint32_t RankOf(uint32_t polygon) const { return ranks_[polygon].first; }

  // How many of `ranks`, which are sorted, are in the pocket whose mouth is between two polygons.
  size_t CountWithin(uint32_t one, uint32_t other, std::span<const uint32_t> ranks) const {
    const auto [first, end] = std::max(ranks_[one], ranks_[other]);
    return std::ranges::lower_bound(ranks, end) - std::ranges::lower_bound(ranks, first);
  }

  size_t bytes() const { return BytesOf(ranks_); }

 private:
  std::vector<std::pair<uint32_t, uint32_t>>
      ranks_;  // Its own, and the first after its descendants'.
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_POCKETS_H_
