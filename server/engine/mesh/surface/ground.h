// All that versions and forks of a mesh have in common: its faces before any obstacle cuts them.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_GROUND_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_GROUND_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/mesh/surface/box_tree.h"
#include "server/engine/mesh/surface/faces.h"
#include "server/engine/mesh/surface/pockets.h"
#include "server/engine/mesh/values/polygons.h"
#include "server/engine/mesh/values/sparse_lists.h"

namespace pathfinder::mesh {

// An edge that two polygons share, though their sides are not twins: they lie on the same side of
// it, or one has a twin there already.
struct Fold {
  std::array<SideId, 2> sides;
  std::array<uint32_t, 2> polygons;
};

// Immutable.
class Ground {
 public:
  // `terrain` has a byte for each polygon.
  static absl::StatusOr<std::shared_ptr<const Ground>> Create(Polygons polygons,
                                                              const std::string& terrain,
                                                              std::shared_ptr<MemoryMeter> meter);

  Ground(Polygons polygons, std::shared_ptr<MemoryMeter> meter)
      : polygons_(std::move(polygons)), faces_(meter), charge_(std::move(meter), 0) {}

  const Polygons& polygons() const { return polygons_; }
  const Faces& faces() const { return faces_; }
  std::span<const FaceId> all_faces() const { return by_rank_; }  // By their ranks in the tree.
  const BoxTree& tree() const { return tree_; }
  const Pockets& pockets() const { return pockets_; }
  std::span<const Fold> folds() const { return folds_; }
  // For a side, those that lie opposite it across a fold.
  const SparseLists& across_folds() const { return across_folds_; }

  std::span<const FaceId> FacesOf(uint32_t polygon) const {
    return {by_polygon_.data() + first_face_[polygon],
            by_polygon_.data() + first_face_[polygon + 1]};
  }

  // Only links join two islands.
  uint32_t IslandOf(uint32_t polygon) const { return islands_[polygon]; }
  uint32_t island_count() const { return island_count_; }
  // About how many vertices a path can turn at, whichever terrains are blocked.
  size_t corner_estimate() const { return corner_estimate_; }

  const std::shared_ptr<MemoryMeter>& meter() const { return charge_.meter(); }
  size_t bytes_but_faces() const { return charge_.bytes(); }

 private:
  struct NamedSide;

  absl::StatusOr<std::vector<NamedSide>> LayOutFaces(const std::string& terrain);
  absl::Status JoinSides(std::vector<NamedSide> sides);
  void Survey();

  Polygons polygons_;
  Faces faces_;
  BoxTree tree_;
  Pockets pockets_;
  std::vector<FaceId> by_rank_;
  std::vector<FaceId> by_polygon_;
  std::vector<uint32_t> first_face_;
  std::vector<Fold> folds_;
  SparseLists across_folds_;
  std::vector<uint32_t> islands_;
  uint32_t island_count_ = 0;
  size_t corner_estimate_ = 0;
  MemoryCharge charge_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_GROUND_H_
