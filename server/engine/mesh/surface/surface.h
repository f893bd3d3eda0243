// The ground with one version's terrains and obstacles.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_SURFACE_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_SURFACE_H_

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "server/engine/core/edit.h"
#include "server/engine/mesh/surface/blocker.h"
#include "server/engine/mesh/surface/by_id.h"
#include "server/engine/mesh/surface/ground.h"

namespace pathfinder::mesh {

// Immutable once shared. Versions and forks share the pages that they have not changed.
class Surface {
 public:
  // `terrain` is what `ground` was made with.
  Surface(std::shared_ptr<const Ground> ground, const std::string& terrain);

  // The changes are valid. Returns `surface` itself if they change nothing.
  static absl::StatusOr<std::shared_ptr<const Surface>> Edited(
      const std::shared_ptr<const Surface>& surface, std::span<const PolygonChange> polygons,
      const ChangesById<Blocker>& blockers);

  const Ground& ground() const { return *ground_; }
  const Polygons& polygons() const { return ground_->polygons(); }
  const Faces& faces() const { return faces_; }
  const ById<Blocker>& blockers() const { return *blockers_; }
  std::span<const uint8_t> terrains() const { return terrains_; }  // Those that some polygon has.
  uint8_t TerrainOf(uint32_t polygon) const { return terrain_[polygon]; }
  size_t corner_estimate() const { return ground_->corner_estimate() + added_corners_; }

  // What turns the terrains of `other`, which has the same polygons, into these.
  std::vector<PolygonChange> TerrainChangesFrom(const Surface& other) const;

  size_t bytes() const;
  size_t BytesSharedWith(const Surface& other) const;

 private:
  void SetTerrain(uint32_t polygon, uint8_t terrain);
  void ListTerrains();

  std::shared_ptr<const Ground> ground_;
  Faces faces_;
  Paged<uint8_t, 4096> terrain_;
  std::array<uint32_t, 256> polygons_of_terrain_{};
  std::vector<uint8_t> terrains_;
  std::shared_ptr<const ById<Blocker>> blockers_;
  size_t blocker_bytes_ = 0;
  size_t added_corners_ = 0;
  MemoryCharge charge_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_SURFACE_H_
