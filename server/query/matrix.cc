#include "server/query/matrix.h"

#include <functional>

#include "absl/container/flat_hash_map.h"
#include "server/map/limits.h"
#include "server/map/status_macros.h"
#include "server/query/graph_search.h"
#include "server/query/grid_search.h"
#include "server/search/neighbours.h"

namespace pathfinder {
namespace {

// The places that a row needs, with their costs: infinity until they are found.
using Wanted = absl::flat_hash_map<Node, double>;

template <Space SpaceType, typename PlaceOfNode>
void FloodUntilFound(SpaceType& space, Node from, const SearchPlan& plan, PlaceOfNode place_of,
                     Wanted& wanted, Job& job) {
  auto missing = std::ranges::count(wanted, kInfinity, &Wanted::value_type::second);
  const Step seed = {from, 0};
  AStar(space, kNoHeuristic, {&seed, 1}, plan, job, [&](const Visit& visit) {
    const auto found = wanted.find(place_of(visit.node));
    if (found != wanted.end() && found->second == kInfinity) {
      found->second = visit.cost;
      --missing;
    }
    return missing == 0 ? Verdict::kStop : Verdict::kExpand;
  });
}

// Fills rows by a search for each place, until the searches so far suggest that a flood is less
// work. Work is counted in a flood's expansions.
class RowFiller {
 public:
  explicit RowFiller(Job& job) : job_(job) {}

  // `search` returns the cost to one place. `flood` finds all that are left, for about
  // `flood_work`.
  template <typename Search, typename Flood>
  void Fill(Wanted& wanted, double flood_work, Search search, Flood flood) {
    size_t left = wanted.size();
    for (auto& [place, cost] : wanted) {
      if (left-- * work_ / searches_ > flood_work) return flood();
      if (!job_.Spend(kWorkPerSearch)) return;
      const uint64_t before = job_.expanded();
      cost = search(place);
      work_ += kWorkPerSearch + kWorkPerExpansion * (job_.expanded() - before);
      ++searches_;
    }
  }

 private:
  static constexpr int64_t kWorkPerSearch = 20;
  static constexpr int64_t kWorkPerExpansion = 6;

  Job& job_;
  double work_ = kWorkPerSearch;
  double searches_ = 1;
};

// The costs from the open cell `cell` to `others`, or from them to it.
Wanted FillGridRow(GridQuery& query, RowFiller& filler, Cell cell, std::span<const Cell> others,
                   Way way) {
  Wanted wanted;
  int32_t reach = 0;
  for (const Cell other : others) {
    if (!query.view().IsOpen(other) || !query.MayConnect(cell, other)) continue;
    wanted[NodeAt(other)] = kInfinity;
    reach = std::max({reach, std::abs(other.x - cell.x), std::abs(other.y - cell.y)});
  }
  const auto search = [&](Node node) {
    const auto [start, goal] =
        way == Way::kForward ? std::pair(cell, CellOf(node)) : std::pair(CellOf(node), cell);
    const GridRoute route = SearchGrid(query, {.start = start}, GoalSet({Goal{goal}}));
    return route.end ? route.cost : kInfinity;
  };
  const auto flood = [&] {
    Neighbours space(query.view(), cell, way, Neighbours::Moves::kCanonical);
    FloodUntilFound(space, NodeAt(cell), space.FloodPlan(), std::identity(), wanted, query.job());
  };
  filler.Fill(wanted, Box::Around(cell, reach).Intersect(query.grid().bounds()).area(), search,
              flood);
  return wanted;
}

Wanted FillGraphRow(GraphQuery& query, RowFiller& filler, NodeId source,
                    std::span<const NodeId> targets) {
  Wanted wanted;
  for (const NodeId target : targets) {
    if (query.index().MayConnect(source, target)) wanted[target] = kInfinity;
  }
  const Arcs& arcs = query.index().arcs();
  const auto search = [&](NodeId target) {
    const PathAnswer answer = SearchGraph(query, {.start = source, .goals = {{target, 0}}});
    return answer.path ? answer.path->cost : kInfinity;
  };
  const auto flood = [&] {
    const auto place_of = [&](Node node) { return arcs.NodeOf(node); };
    FloodUntilFound(arcs, source, {.bucket_width = arcs.bucket_width()}, place_of, wanted,
                    query.job());
  };
  filler.Fill(wanted, arcs.all().size(), search, flood);
  return wanted;
}

double CostIn(const Wanted& row, Node place) {
  const auto found = row.find(place);
  return found == row.end() ? kInfinity : found->second;
}

absl::StatusOr<std::vector<double>> GetGridMatrix(const QueryContext& context,
                                                  const MatrixRequest& request) {
  RETURN_IF_ERROR(GridQuery::Validate("GetCostMatrix", context.map, request.traveller));
  GridQuery query(context, request.traveller);
  ASSIGN_OR_RETURN(const std::vector<Cell> sources, query.LocateAll("sources", request.sources));
  ASSIGN_OR_RETURN(const std::vector<Cell> targets, query.LocateAll("targets", request.targets));
  std::vector<double> costs(sources.size() * targets.size(), kInfinity);

  // Work from the shorter list, unless `avoid` gives each source a map of its own.
  const bool backward = targets.size() < sources.size() && request.traveller.avoid.empty();
  const std::vector<Cell>& few = backward ? targets : sources;
  const std::vector<Cell>& many = backward ? sources : targets;
  RowFiller filler(query.job());
  for (size_t i = 0; i < few.size() && query.job().Spend(std::ssize(many)); ++i) {
    query.StartAt(few[i]);
    if (!query.view().IsOpen(few[i])) continue;
    const Wanted row =
        FillGridRow(query, filler, few[i], many, backward ? Way::kBackward : Way::kForward);
    for (size_t j = 0; j < many.size(); ++j) {
      costs[backward ? j * targets.size() + i : i * targets.size() + j] =
          query.rules().ToCost(CostIn(row, NodeAt(many[j])));
    }
  }
  return query.job().Finish(std::move(costs));
}

absl::StatusOr<std::vector<double>> GetGraphMatrix(const QueryContext& context,
                                                   const MatrixRequest& request) {
  RETURN_IF_ERROR(GraphQuery::Validate(request.traveller));
  GraphQuery query(context);
  ASSIGN_OR_RETURN(const auto sources, query.LocateAll("sources", request.sources));
  ASSIGN_OR_RETURN(const auto targets, query.LocateAll("targets", request.targets));
  std::vector<double> costs;
  costs.reserve(sources.size() * targets.size());
  RowFiller filler(query.job());
  for (size_t i = 0; i < sources.size() && query.job().Spend(std::ssize(targets)); ++i) {
    const Wanted row = FillGraphRow(query, filler, sources[i], targets);
    for (const NodeId target : targets) costs.push_back(CostIn(row, target));
  }
  return query.job().Finish(std::move(costs));
}

}  // namespace

absl::StatusOr<std::vector<double>> GetCostMatrix(const QueryContext& context,
                                                  const MatrixRequest& request) {
  RETURN_IF_ERROR(CheckCount("sources", request.sources.size(), 1, kMaxMatrixEntries));
  RETURN_IF_ERROR(CheckCount("targets", request.targets.size(), 1, kMaxMatrixEntries));
  RETURN_IF_ERROR(CheckCount("the matrix of sources by targets",
                             request.sources.size() * request.targets.size(), 1,
                             kMaxMatrixEntries));
  return context.map.graph() ? GetGraphMatrix(context, request) : GetGridMatrix(context, request);
}

}  // namespace pathfinder
