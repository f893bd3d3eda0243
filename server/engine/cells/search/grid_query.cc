#include "server/engine/cells/search/grid_query.h"

#include <cmath>

#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"

namespace pathfinder {
namespace {

constexpr double kRoundingSlack = 1e-9;

}  // namespace

absl::Status GridQuery::Validate(const GridMap& map, const Traveller& traveller) {
  const uint32_t levels = map.grid().levels().count();
  for (size_t i = 0; i < traveller.avoid.size(); ++i) {
    if (traveller.avoid[i].level >= levels)
      return CheckLevel({"avoid", i}, traveller.avoid[i].level, levels);
  }
  for (size_t i = 0; i < traveller.penalties.size(); ++i) {
    RETURN_IF_ERROR(
        CheckLevel({"penalties", i, ".region"}, traveller.penalties[i].region.level, levels));
  }
  return ValidateMovement(traveller.movement, map.grid().header().frame.scale());
}

GridQuery::GridQuery(const GridMap& map, const QueryContext& context, const Traveller& traveller)
    : map_(map),
      grid_(map.grid()),
      avoid_(traveller.avoid),
      rules_(traveller.movement.empty() && !map.indexes().empty()
                 ? map.indexes().front()->rules()
                 : request_rules_.emplace(grid_, traveller.movement)),
      usable_(GridIndex::FindUsable(map.indexes(), rules_)),
      work_(context.scratch, context.interrupt),
      view_(grid_, rules_, usable_.open, work_) {
  if (traveller.penalties.empty()) return;
  penalties_.emplace(traveller.penalties, grid_, rules_, work_);
  if (!penalties_->empty()) view_.Penalise(&*penalties_);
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

absl::StatusOr<int64_t> GridQuery::SquaredMinRadius(const char* field, double radius) const {
  const double cell_size = grid_.header().frame.scale();
  RETURN_IF_ERROR(CheckRange(field, radius, 0, kMaxAgentCells * cell_size));
  const double cells = radius / cell_size * (1 - kRoundingSlack);
  return std::max<int64_t>(std::ceil(cells * cells), radius > 0 ? 1 : 0);
}

}  // namespace pathfinder
