#include <functional>

#include "server/base/status_macros.h"
#include "server/engine/cells/grid_map.h"
#include "server/engine/cells/search/grid_search.h"
#include "server/engine/cells/spaces/neighbours.h"
#include "server/engine/core/questions/matrix_rows.h"

namespace pathfinder {
namespace {

// The costs from the open cell `cell` to `others`, or from them to it.
MatrixRow FillGridRow(GridQuery& query, RowFiller& filler, Cell cell, std::span<const Cell> others,
                      Way way) {
  MatrixRow wanted;
  int32_t reach = 0;
  for (const Cell other : others) {
    if (!query.view().IsOpen(other) || !query.MayConnect(cell, other)) continue;
    wanted[NodeAt(other)] = kInfinity;
    reach = std::max({reach, std::abs(other.x - cell.x), std::abs(other.y - cell.y)});
  }
  const auto search = [&](Node node) {
    const auto [start, goal] =
        way == Way::kForward ? std::pair(cell, CellOf(node)) : std::pair(CellOf(node), cell);
    const GridRoute route =
        SearchGrid(query, {.start = start}, GoalSet(query.grid(), {Goal{goal}}));
    return route.end ? route.cost : kInfinity;
  };
  const auto flood = [&] {
    Neighbours space(query.view(), cell, way, Neighbours::Moves::kCanonical);
    FloodUntilFound(space, NodeAt(cell), space.FloodPlan(), std::identity(), wanted, query.work());
  };
  const Box sheet = query.grid().bounds();
  filler.Fill(
      wanted,
      (query.grid().links().empty() ? Box::Around(cell, reach).Intersect(sheet) : sheet).area(),
      search, flood);
  return wanted;
}

}  // namespace

absl::StatusOr<std::vector<double>> GridMap::Answer(const QueryContext& context,
                                                    const MatrixRequest& request) const {
  RETURN_IF_ERROR(GridQuery::Validate(*this, request.traveller));
  GridQuery query(*this, context, request.traveller);
  ASSIGN_OR_RETURN(const std::vector<Cell> sources, query.LocateAll("sources", request.sources));
  ASSIGN_OR_RETURN(const std::vector<Cell> targets, query.LocateAll("targets", request.targets));
  std::vector<double> costs(sources.size() * targets.size(), kInfinity);

  // Work from the shorter list, unless `avoid` gives each source a map of its own.
  const bool backward = targets.size() < sources.size() && request.traveller.avoid.empty();
  const std::vector<Cell>& few = backward ? targets : sources;
  const std::vector<Cell>& many = backward ? sources : targets;
  RowFiller filler(query.work());
  for (size_t i = 0; i < few.size() && query.work().Spend(std::ssize(many)); ++i) {
    query.StartAt(few[i]);
    if (!query.view().IsOpen(few[i])) continue;
    const MatrixRow row =
        FillGridRow(query, filler, few[i], many, backward ? Way::kBackward : Way::kForward);
    for (size_t j = 0; j < many.size(); ++j) {
      costs[backward ? j * targets.size() + i : i * targets.size() + j] =
          query.rules().ToCost(CostIn(row, NodeAt(many[j])));
    }
  }
  return query.work().Finish(std::move(costs));
}

}  // namespace pathfinder
