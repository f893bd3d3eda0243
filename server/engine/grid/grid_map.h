// The kind of map whose places are square cells.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_GRID_MAP_H_
#define PATHFINDER_SERVER_ENGINE_GRID_GRID_MAP_H_

#include <memory>
#include <span>
#include <vector>

#include "server/engine/core/map.h"
#include "server/engine/grid/values/grid.h"

namespace pathfinder {

class GridIndex;

extern const MapKind kGridKind;

class GridMap final : public Map {
 public:
  using Indexes = std::vector<std::shared_ptr<const GridIndex>>;

  // Validates its input. The map, and all that is derived from it, charges `meter`.
  static absl::StatusOr<MapHandle> Create(GridHeader header, absl::string_view cells,
                                          std::shared_ptr<MemoryMeter> meter = nullptr);

  // `indexes` are for this version of the grid.
  GridMap(std::shared_ptr<const Grid> grid, Indexes indexes)
      : grid_(std::move(grid)), indexes_(std::move(indexes)) {}

  const Grid& grid() const { return *grid_; }

  // The map's own movement first. Empty before WithQuickTables.
  const Indexes& indexes() const { return indexes_; }

  const MapKind& kind() const override { return kGridKind; }
  MapShape shape() const override;

  // Each is in questions/.
  absl::StatusOr<PathAnswer> Answer(const QueryContext& context,
                                    const PathRequest& request) const override;
  absl::StatusOr<SightAnswer> Answer(const QueryContext& context,
                                     const SightRequest& request) const override;
  absl::StatusOr<std::vector<double>> Answer(const QueryContext& context,
                                             const MatrixRequest& request) const override;
  absl::StatusOr<Reachable> Answer(const QueryContext& context,
                                   const ReachableRequest& request) const override;
  absl::StatusOr<FlowField> Answer(const QueryContext& context,
                                   const FlowFieldRequest& request) const override;

  absl::StatusOr<MapHandle> Edited(std::span<const Edit> edits) const override;
  std::optional<std::vector<Edit>> EditsFrom(const Map& other) const override;

  // The quick tables are bitmaps and regions, for the map's own movement.
  MapHandle WithQuickTables() const override;
  IndexStatus StatusOf(const Movement& movement) const override;
  absl::StatusOr<BuiltIndex> BuildIndex(const Movement& movement,
                                        Interrupt interrupt) const override;
  MapHandle WithIndex(const BuiltIndex& index) const override;
  MapHandle WithoutIndexes() const override;

  size_t memory_bytes() const override;
  size_t BytesSharedWith(const Map& relative) const override;
  size_t scratch_bytes() const override;

  EncodedMap Encode() const override;
  uint64_t weight() const override { return grid_->bounds().area(); }

 private:
  Indexes WithOwnIndex() const;

  const std::shared_ptr<const Grid> grid_;
  const Indexes indexes_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_GRID_MAP_H_
