// The kind of map whose places are the points of a navigation mesh.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_MESH_MAP_H_
#define PATHFINDER_SERVER_ENGINE_MESH_MESH_MAP_H_

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/engine/core/map.h"
#include "server/engine/mesh/values/mesh_data.h"

namespace pathfinder {

namespace mesh {
class MeshIndex;
class Passages;
class Surface;
}  // namespace mesh

extern const MapKind kMeshKind;

class MeshMap final : public Map {
 public:
  struct Parts {
    std::shared_ptr<const mesh::Surface> surface;
    std::shared_ptr<const mesh::Passages> passages;
    std::shared_ptr<const Movement> movement;
    // Oldest first. Each is of this version, or of an earlier one that bounds its costs.
    std::vector<std::shared_ptr<const mesh::MeshIndex>> indexes = {};
  };

  // Validates its input. The map, and all that is derived from it, charges `meter`.
  static absl::StatusOr<MapHandle> Create(MeshData data,
                                          std::shared_ptr<MemoryMeter> meter = nullptr);

  explicit MeshMap(Parts parts) : parts_(std::move(parts)) {}

  const Parts& parts() const { return parts_; }
  // Links and obstacles are by ID, and `terrain` is empty if all are 0.
  MeshData Data() const;
  size_t least_listed_bytes() const;  // Of its vertices and corners, on the wire.

  const MapKind& kind() const override { return kMeshKind; }
  MapShape shape() const override;

  // Each is in questions/.
  using Map::Answer;
  absl::StatusOr<PathAnswer> Answer(const QueryContext& context,
                                    const PathRequest& request) const override;
  absl::StatusOr<SightAnswer> Answer(const QueryContext& context,
                                     const SightRequest& request) const override;
  absl::StatusOr<std::vector<double>> Answer(const QueryContext& context,
                                             const MatrixRequest& request) const override;
  absl::StatusOr<std::vector<Location>> Answer(const QueryContext& context,
                                               const RandomPlacesRequest& request) const override;
  absl::StatusOr<std::vector<std::string>> Remarks(const QueryContext& context,
                                                   const PathRequest& request,
                                                   Outcome outcome) const override;

  // These two are in mesh_edits.cc.
  absl::StatusOr<MapHandle> Edited(std::span<const Edit> edits) const override;
  std::optional<std::vector<Edit>> EditsFrom(const Map& other) const override;

  IndexStatus StatusOf(const Movement& movement) const override;
  absl::StatusOr<BuiltIndex> BuildIndex(const Movement& movement,
                                        Interrupt interrupt) const override;
  MapHandle WithIndex(const BuiltIndex& index) const override;
  MapHandle WithoutIndexes() const override;

  size_t memory_bytes() const override;
  size_t BytesSharedWith(const Map& relative) const override;

  EncodedMap Encode() const override;
  uint64_t weight() const override;

 private:
  const Parts parts_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_MESH_MESH_MAP_H_
