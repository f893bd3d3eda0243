// A map whose places are cells, of whatever shape its tiling gives them.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_GRID_MAP_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_GRID_MAP_H_

#include <memory>
#include <span>
#include <vector>

#include "server/engine/cells/values/grid.h"
#include "server/engine/core/map.h"

namespace pathfinder {

class GridIndex;

// What every tiling supports.
inline constexpr OptionSet kCellOptions = {
    Option::kStraightCost,  Option::kTerrainRules,  Option::kAvoid,      Option::kPenalties,
    Option::kManyGoals,     Option::kTurnsForm,     Option::kSmoothForm, Option::kPlainAStar,
    Option::kGoalRadius,    Option::kGoalMinRadius, Option::kGoalSight,  Option::kFleeRadius,
    Option::kSnapRadius,    Option::kSnapReachable, Option::kMaxCost,    Option::kAllowPartial,
    Option::kMaxExpansions, Option::kStepByStep};

class GridMap final : public Map {
 public:
  using Indexes = std::vector<std::shared_ptr<const GridIndex>>;

  // Validates its input. The map, and all that is derived from it, charges `meter`.
  static absl::StatusOr<MapHandle> Create(const Tiling& tiling, GridData data,
                                          std::shared_ptr<MemoryMeter> meter = nullptr);

  // For MapKind's decoders. `tilings` are the kind's.
  static absl::StatusOr<MapHandle> Decode(std::span<const Tiling* const> tilings,
                                          absl::string_view fields,
                                          const std::shared_ptr<MemoryMeter>& meter);
  static absl::StatusOr<MapHandle> DecodeFormat1(const Tiling& tiling, absl::string_view fields,
                                                 const std::shared_ptr<MemoryMeter>& meter);

  // `indexes` are for this version of the grid.
  GridMap(std::shared_ptr<const Grid> grid, Indexes indexes)
      : grid_(std::move(grid)), indexes_(std::move(indexes)) {}

  const Grid& grid() const { return *grid_; }

  // The map's own movement first. Empty before WithQuickTables.
  const Indexes& indexes() const { return indexes_; }

  const MapKind& kind() const override { return grid_->tiling().kind(); }
  MapShape shape() const override;
  double cell_size() const override { return grid_->header().frame.scale(); }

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
  absl::StatusOr<std::vector<Location>> Answer(const QueryContext& context,
                                               const RandomPlacesRequest& request) const override;
  absl::StatusOr<std::unique_ptr<Places>> PlacesFor(const QueryContext& context,
                                                    const Traveller& traveller) const override;
  absl::StatusOr<std::vector<std::string>> Remarks(const QueryContext& context,
                                                   const PathRequest& request,
                                                   Outcome outcome) const override;

  absl::StatusOr<MapHandle> Edited(std::span<const Edit> edits) const override;
  std::optional<std::vector<Edit>> EditsFrom(const Map& other) const override;

  // The quick tables are bitmaps and regions, for the map's own movement.
  MapHandle WithQuickTables() const override;
  std::span<const Movement> prepared_movements() const override {
    return grid_->header().prepared_movements;
  }
  IndexStatus StatusOf(const Movement& movement) const override;
  absl::StatusOr<BuiltIndex> BuildIndex(const Movement& movement,
                                        Interrupt interrupt) const override;
  MapHandle WithIndex(const BuiltIndex& index) const override;
  MapHandle WithoutIndexes() const override;

  size_t memory_bytes() const override;
  size_t BytesSharedWith(const Map& relative) const override;

  EncodedMap Encode() const override;
  uint64_t weight() const override { return grid_->cell_count(); }

 private:
  Indexes WithOwnIndex() const;

  const std::shared_ptr<const Grid> grid_;
  const Indexes indexes_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_GRID_MAP_H_
