// What every question about a grid starts with: the traveller's view of it, and the indexes that
// fit.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GRID_QUERY_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GRID_QUERY_H_

#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/cells/grid_map.h"
#include "server/engine/cells/index/grid_index.h"
#include "server/engine/cells/spaces/grid_view.h"
#include "server/engine/core/field_name.h"
#include "server/engine/core/questions/query.h"

namespace pathfinder {

// Borrows the map, the context's parts and the traveller.
class GridQuery {
 public:
  static absl::Status Validate(const GridMap& map, const Traveller& traveller);

  // Validate has passed. The view avoids nothing until StartAt.
  GridQuery(const GridMap& map, const QueryContext& context, const Traveller& traveller);
  GridQuery(const GridQuery&) = delete;
  GridQuery& operator=(const GridQuery&) = delete;

  // Applies the traveller's `avoid`, sparing the cells under an agent at `start`.
  void StartAt(std::optional<Cell> start) { view_.Avoid(avoid_, start); }

  // The agent's cell. For a large agent at a point near the edge, that may be off the map.
  absl::StatusOr<Cell> Locate(const FieldName& field, const Location& location) const {
    return grid_.Locate(field, location, rules_.footprint().centre() - 0.5);
  }
  absl::StatusOr<std::vector<Cell>> LocateAll(const char* field,
                                              std::span<const Location> locations) const;

  // The greatest SquaredDistance within a radius in world units.
  absl::StatusOr<int64_t> SquaredRadius(const char* field, double radius) const;
  // The least that is at or beyond one.
  absl::StatusOr<int64_t> SquaredMinRadius(const char* field, double radius) const;

  // False proves that two open cells are not connected.
  bool MayConnect(Cell a, Cell b) const {
    return usable_.regions == nullptr ||
           usable_.regions->RegionOf(a) == usable_.regions->RegionOf(b);
  }
  bool knows_connections() const { return usable_.regions_exact && !view_.avoids(); }

  const GridMap& map() const { return map_; }
  const Grid& grid() const { return grid_; }
  const Rules& rules() const { return rules_; }
  const UsableIndexes& usable() const { return usable_; }
  GridView& view() { return view_; }
  InterruptibleWork& work() { return work_; }

 private:
  const GridMap& map_;
  const Grid& grid_;
  const std::span<const Rect> avoid_;
  std::optional<Rules> request_rules_;
  const Rules& rules_;
  const UsableIndexes usable_;
  InterruptibleWork work_;
  std::optional<PenaltyField> penalties_;
  GridView view_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GRID_QUERY_H_
