#include <algorithm>
#include <utility>

#include "server/base/status_macros.h"
#include "server/engine/mesh/questions/mesh_query.h"
#include "server/engine/mesh/search/locating.h"
#include "server/engine/mesh/search/reach.h"

namespace pathfinder {

namespace mesh {
namespace {

// With fewer targets than this, a search for each is quicker than one for all.
constexpr size_t kTargetsWorthOneSearch = 6;

void FillRow(MeshQuery& query, const Spot& source, std::span<const Spot> targets, double* row) {
  const View& view = query.view();
  // Where costs differ, each route needs refining.
  if (targets.size() < kTargetsWorthOneSearch || !view.costs.is_uniform()) {
    for (size_t i = 0; i < targets.size() && view.work.Spend(); ++i) {
      const auto [outcome, best] = query.Find(source, targets.subspan(i, 1));
      if (outcome == Outcome::kFound) row[i] = best.route.cost;
    }
    return;
  }
  // One target out of reach would keep the search going over all that is within it.
  std::vector<Spot> within(targets.size());
  for (size_t i = 0; i < targets.size() && view.work.Spend(); ++i) {
    if (CanReach(view, source, targets.subspan(i, 1))) within[i] = targets[i];
  }
  if (std::ranges::all_of(within, &Spot::is_blocked)) return;
  const GatePlan no_gates(view, source.at, within);
  const ConeSearch search(view, source, within, no_gates, {.wants_every_goal = true});
  for (size_t i = 0; i < targets.size(); ++i) row[i] = search.CostTo(i);
}

std::vector<Spot> LocateAll(const View& view, std::span<const Position> positions) {
  std::vector<Spot> spots(positions.size());
  for (size_t i = 0; i < spots.size() && view.work.Spend(); ++i)
    spots[i] = Locate(view, positions[i]);
  return spots;
}

}  // namespace
}  // namespace mesh

absl::StatusOr<std::vector<double>> MeshMap::Answer(const QueryContext& context,
                                                    const MatrixRequest& request) const {
  RETURN_IF_ERROR(mesh::MeshQuery::Check(request.traveller));
  mesh::MeshQuery query(*this, context, request.traveller);
  ASSIGN_OR_RETURN(const auto from, query.PositionsIn("sources", request.sources));
  ASSIGN_OR_RETURN(const auto to, query.PositionsIn("targets", request.targets));
  const std::vector<mesh::Spot> sources = mesh::LocateAll(query.view(), from);
  const std::vector<mesh::Spot> targets = mesh::LocateAll(query.view(), to);
  if (const mesh::MeshIndex* index = query.exact_labels())
    return query.work().Finish(index->CostsBetween(query.view(), sources, targets));

  std::vector<double> costs(sources.size() * targets.size(), kInfinity);
  for (size_t i = 0; i < sources.size() && query.work().Spend(); ++i) {
    if (!sources[i].is_blocked())
      mesh::FillRow(query, sources[i], targets, &costs[i * targets.size()]);
  }
  return query.work().Finish(std::move(costs));
}

}  // namespace pathfinder
