#include "server/engine/grid/search/grid_query.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"

namespace pathfinder {
namespace {

constexpr double kRoundingSlack = 1e-9;

}  // namespace

absl::Status GridQuery::Validate(const GridMap& map, const Traveller& traveller) {
  return ValidateMovement(traveller.movement, map.grid().header().frame.scale());
}

GridQuery::GridQuery(const GridMap& map, const QueryContext& context, const Traveller& traveller)
    : grid_(map.grid()),
      avoid_(traveller.avoid),
      rules_(traveller.movement.empty() && !map.indexes().empty()
                 ? map.indexes().front()->rules()
                 : request_rules_.emplace(grid_.header(), traveller.movement)),
      usable_(GridIndex::FindUsable(map.indexes(), rules_)),
      work_(context.scratch, context.interrupt),
      view_(grid_, rules_, usable_.open, work_) {}

absl::StatusOr<Cell> GridQuery::Locate(const FieldName& field, const Location& location) const {
  if (const auto* cell = std::get_if<Cell>(&location)) {
    if (grid_.bounds().Contains(*cell)) return *cell;
    return absl::InvalidArgumentError(absl::StrFormat(
        "%s is cell (%d,%d); allowed: a cell inside the map, of width %d and height %d",
        field.ToString(), cell->x, cell->y, grid_.width(), grid_.height()));
  }
  const auto* point = std::get_if<Point>(&location);
  if (point == nullptr) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s is node %d; allowed on a grid: a cell or a point", field.ToString(),
                        std::get<NodeId>(location)));
  }
  const FrameTransform transform(grid_.header().frame);
  // 0.3 m is the edge of cell 3 on cells of 0.1 m, however the division rounds.
  const Point rounded = transform.ToGrid(*point);
  const Point at = {rounded.x + kRoundingSlack, rounded.y + kRoundingSlack};
  if (at.x >= 0 && at.x < grid_.width() && at.y >= 0 && at.y < grid_.height()) {
    const double to_own_cell = rules_.footprint().centre() - 0.5;
    return Cell{static_cast<int32_t>(std::floor(at.x - to_own_cell)),
                static_cast<int32_t>(std::floor(at.y - to_own_cell))};
  }
  const Point first = transform.ToWorld({0, 0});
  const Point last = transform.ToWorld({1.0 * grid_.width(), 1.0 * grid_.height()});
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s is point (%.9g,%.9g), outside the map; allowed: a point between its corners (%.9g,%.9g) "
      "and (%.9g,%.9g), which span width %d and height %d",
      field.ToString(), point->x, point->y, first.x, first.y, last.x, last.y, grid_.width(),
      grid_.height()));
}

absl::StatusOr<std::vector<Cell>> GridQuery::LocateAll(const char* field,
                                                       std::span<const Location> locations) const {
  std::vector<Cell> cells(locations.size());
  for (size_t i = 0; i < cells.size(); ++i) {
    ASSIGN_OR_RETURN(cells[i], Locate({field, i}, locations[i]));
  }
  return cells;
}

absl::StatusOr<int64_t> GridQuery::SquaredRadius(const char* field, double radius) const {
  const double cell_size = grid_.header().frame.scale();
  RETURN_IF_ERROR(CheckRange(field, radius, 0, kMaxAgentCells * cell_size));
  // 0.3 m is three cells of 0.1 m, however the division rounds.
  const double cells = radius / cell_size * (1 + kRoundingSlack);
  return static_cast<int64_t>(cells * cells);
}

}  // namespace pathfinder
