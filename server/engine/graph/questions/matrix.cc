#include "server/base/status_macros.h"
#include "server/engine/core/questions/matrix_rows.h"
#include "server/engine/graph/graph_map.h"
#include "server/engine/graph/hierarchy/sweep.h"
#include "server/engine/graph/search/graph_search.h"

namespace pathfinder {
namespace {

MatrixRow FillGraphRow(GraphQuery& query, RowFiller& filler, NodeId source,
                       std::span<const NodeId> targets) {
  MatrixRow wanted;
  for (const NodeId target : targets) {
    if (query.index().MayConnect(source, target)) wanted[target] = kInfinity;
  }
  const OpenArcs& arcs = query.arcs();
  const auto search = [&](NodeId target) {
    const PathAnswer answer = SearchGraph(query, {.start = source, .goals = {{target, 0}}});
    return answer.path ? answer.path->cost : kInfinity;
  };
  const auto flood = [&] {
    const auto place_of = [&](Node node) { return arcs.NodeOf(node); };
    FloodUntilFound(arcs, source, {.bucket_width = arcs.bucket_width()}, place_of, wanted,
                    query.work());
  };
  filler.Fill(wanted, query.graph().edge_count(), search, flood);
  return wanted;
}

}  // namespace

absl::StatusOr<std::vector<double>> GraphMap::Answer(const QueryContext& context,
                                                     const MatrixRequest& request) const {
  GraphQuery query(*this, context);
  RETURN_IF_ERROR(query.Admit(request.traveller));
  ASSIGN_OR_RETURN(const auto sources, query.LocateAll("sources", request.sources));
  ASSIGN_OR_RETURN(const auto targets, query.LocateAll("targets", request.targets));
  const Hierarchy* hierarchy = index_->hierarchy();
  if (hierarchy != nullptr && query.tables_are_exact()) {
    return query.work().Finish(SweepMatrix(*hierarchy, sources, targets, query.work()));
  }
  // Weights of the request's own take about as long as a few floods, or a few hundred searches.
  if (hierarchy != nullptr && sources.size() > 4 && sources.size() * targets.size() > 256) {
    const Hierarchy own = {hierarchy->contraction,
                           std::make_shared<const Weights>(*hierarchy->contraction, query.arcs(),
                                                           nullptr, query.work()),
                           nullptr};
    if (query.work().interrupted()) return query.work().Finish(std::vector<double>());
    return query.work().Finish(SweepMatrix(own, sources, targets, query.work()));
  }
  std::vector<double> costs;
  costs.reserve(sources.size() * targets.size());
  RowFiller filler(query.work());
  for (size_t i = 0; i < sources.size() && query.work().Spend(std::ssize(targets)); ++i) {
    const MatrixRow row = FillGraphRow(query, filler, sources[i], targets);
    for (const NodeId target : targets) costs.push_back(CostIn(row, target));
  }
  return query.work().Finish(std::move(costs));
}

}  // namespace pathfinder
