// What every question about a grid starts with: the traveller's view of it, and the aids that fit.

#ifndef PATHFINDER_SERVER_QUERY_GRID_QUERY_H_
#define PATHFINDER_SERVER_QUERY_GRID_QUERY_H_

#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "server/index/grid_index.h"
#include "server/query/field_name.h"
#include "server/query/query.h"
#include "server/search/grid_view.h"

namespace pathfinder {

// Borrows the context's parts and the traveller.
class GridQuery {
 public:
  // `rpc` names the question, should the map be a graph.
  static absl::Status Validate(const char* rpc, const IndexedMap& map, const Traveller& traveller);

  // Validate has passed. The view avoids nothing until StartAt.
  GridQuery(const QueryContext& context, const Traveller& traveller);
  GridQuery(const GridQuery&) = delete;
  GridQuery& operator=(const GridQuery&) = delete;

  // Applies the traveller's `avoid`, sparing the cells under an agent at `start`.
  void StartAt(std::optional<Cell> start) { view_.Avoid(avoid_, start); }

  // The agent's cell. For a large agent at a point near the edge, that may be off the map.
  absl::StatusOr<Cell> Locate(const FieldName& field, const Location& location) const;
  absl::StatusOr<std::vector<Cell>> LocateAll(const char* field,
                                              std::span<const Location> locations) const;

  // The greatest SquaredDistance within a radius in world units.
  absl::StatusOr<int64_t> SquaredRadius(const char* field, double radius) const;

  // False proves that two open cells are not connected.
  bool MayConnect(Cell a, Cell b) const {
    return aids_.regions == nullptr || aids_.regions->RegionOf(a) == aids_.regions->RegionOf(b);
  }
  bool knows_connections() const { return aids_.regions_exact && !view_.avoids(); }

  const Grid& grid() const { return grid_; }
  const Rules& rules() const { return rules_; }
  const Aids& aids() const { return aids_; }
  GridView& view() { return view_; }
  Job& job() { return job_; }

 private:
  const Grid& grid_;
  const std::span<const Rect> avoid_;
  std::optional<Rules> request_rules_;
  const Rules& rules_;
  const Aids aids_;
  Job job_;
  GridView view_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_QUERY_GRID_QUERY_H_
