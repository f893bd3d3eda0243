#include "server/base/status_macros.h"
#include "server/engine/core/questions/matrix_rows.h"
#include "server/engine/graph/graph_map.h"
#include "server/engine/graph/hierarchy/sweep.h"
#include "server/engine/graph/search/graph_search.h"
#include "server/engine/graph/search/terminals.h"

namespace pathfinder {
namespace {

// The sources or the targets.
struct MatrixSide {
  std::vector<std::optional<Spot>> spots;
  Terminals terminals;  // In the order of their spots.

  std::span<const Terminal> TerminalsOf(uint32_t index) const {
    return std::ranges::equal_range(terminals, index, {}, &Terminal::index);
  }
};

template <typename Append>
absl::StatusOr<MatrixSide> LocateSide(GraphQuery& query, const char* field,
                                      std::span<const Location> locations, bool to_edges,
                                      Append append) {
  MatrixSide side;
  side.spots.resize(locations.size());
  for (uint32_t i = 0; i < locations.size(); ++i) {
    ASSIGN_OR_RETURN(side.spots[i], query.Snap({field, i}, locations[i], to_edges));
    if (side.spots[i]) append(query, *side.spots[i], i, side.terminals);
  }
  return side;
}

// Floods until the columns that `wanted` still lacks are final. `arrivals` are sorted.
void FloodRow(GraphQuery& query, std::span<const Terminal> starts,
              std::span<const Terminal> arrivals, MatrixRow& wanted) {
  auto missing = std::ranges::count(wanted, kInfinity, &MatrixRow::value_type::second);
  double dearest = 0;  // No less than any cost found.
  const OpenArcs& arcs = query.arcs();
  AStar(arcs, kNoHeuristic, AsSeeds(starts), {.bucket_width = arcs.bucket_width()}, query.work(),
        [&](const Visit& visit) {
          for (const Terminal& end :
               std::ranges::equal_range(arrivals, visit.node, {}, &Terminal::node)) {
            double& cost = wanted[end.index];
            missing -= cost == kInfinity ? 1 : 0;
            cost = std::min(cost, visit.cost + end.cost);
            dearest = std::max(dearest, cost);
          }
          return missing == 0 && visit.cost >= dearest ? Verdict::kStop : Verdict::kExpand;
        });
}

std::vector<double> SearchMatrix(GraphQuery& query, const MatrixSide& sources,
                                 const MatrixSide& targets) {
  const size_t width = targets.spots.size();
  std::vector<double> costs(sources.spots.size() * width, kInfinity);
  Terminals arrivals = targets.terminals;
  std::ranges::sort(arrivals);
  RowFiller filler(query.work());
  for (uint32_t row = 0; row < sources.spots.size() && query.work().Spend(width); ++row) {
    if (!sources.spots[row]) continue;
    const std::span<const Terminal> starts = sources.TerminalsOf(row);
    MatrixRow wanted;  // By column.
    for (const Terminal& end : arrivals) {
      if (query.index().MayConnect(sources.spots[row]->from, query.arcs().NodeOf(end.node))) {
        wanted[end.index] = kInfinity;
      }
    }
    const auto search = [&](uint32_t column) {
      const std::span<const Terminal> goals = targets.TerminalsOf(column);
      const PathAnswer answer = SearchGraph(
          query, {.starts = {starts.begin(), starts.end()}, .goals = {goals.begin(), goals.end()}});
      return answer.path ? answer.path->cost : kInfinity;
    };
    filler.Fill(wanted, query.graph().edge_count(), search,
                [&] { FloodRow(query, starts, arrivals, wanted); });
    for (const auto& [column, cost] : wanted) costs[row * width + column] = cost;
  }
  return costs;
}

// Of the routes that pass a node.
std::vector<double> MatrixByNodes(GraphQuery& query, const MatrixSide& sources,
                                  const MatrixSide& targets) {
  const size_t height = sources.spots.size();
  const size_t width = targets.spots.size();
  const auto sweep = [&](const Hierarchy& hierarchy) {
    std::vector<double> costs(height * width, kInfinity);
    if (query.work().interrupted()) return costs;
    SweepMatrix(hierarchy, sources.terminals, targets.terminals, width, costs, query.work());
    return costs;
  };
  const Hierarchy* hierarchy = query.index().hierarchy();
  if (hierarchy != nullptr && query.tables_are_exact()) return sweep(*hierarchy);
  // Weights of the request's own take about as long as a few floods, or a few hundred searches.
  if (hierarchy == nullptr || height <= 4 || height * width <= 256) {
    return SearchMatrix(query, sources, targets);
  }
  return sweep({hierarchy->contraction,
                std::make_shared<const Weights>(*hierarchy->contraction, query.arcs(), nullptr,
                                                query.work()),
                nullptr});
}

}  // namespace

absl::StatusOr<std::vector<double>> GraphMap::Answer(const QueryContext& context,
                                                     const MatrixRequest& request) const {
  GraphQuery query(*this, context);
  RETURN_IF_ERROR(query.Admit(request.traveller));
  const bool to_edges = request.snap_to_edges;
  ASSIGN_OR_RETURN(const MatrixSide sources,
                   LocateSide(query, "sources", request.sources, to_edges, AppendDepartures));
  ASSIGN_OR_RETURN(const MatrixSide targets,
                   LocateSide(query, "targets", request.targets, to_edges, AppendArrivals));
  std::vector<double> costs = MatrixByNodes(query, sources, targets);
  const size_t width = targets.spots.size();
  for (size_t row = 0; row < sources.spots.size(); ++row) {
    const std::optional<Spot>& source = sources.spots[row];
    if (!source || source->is_node()) continue;
    for (size_t column = 0; column < width; ++column) {
      double& cost = costs[row * width + column];
      if (const std::optional<Spot>& target = targets.spots[column]) {
        cost = std::min(cost, CostWithinEdge(query, *source, *target));
      }
    }
  }
  return query.work().Finish(std::move(costs));
}

}  // namespace pathfinder
