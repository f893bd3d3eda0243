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

// The places that a flood is looking for, and their costs once it has found them.
using Wanted = absl::flat_hash_map<Node, double>;

template <Space SpaceType, typename PlaceOfNode>
void FloodUntilFound(SpaceType& space, Node from, const SearchPlan& plan, PlaceOfNode place_of,
                     Wanted& wanted, Job& job) {
  size_t missing = wanted.size();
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

// About how many searches take as long as one flood.
size_t SearchesPerFlood(GridQuery& query, bool avoids) {
  if (!CanJump(query.view())) return query.aids().tables ? 8 : 1;
  return query.aids().jumps && !avoids ? 256 : 32;
}

// Calls `record` with the position in `others`, and the cost, of each that `cell` connects to.
template <typename Record>
void FloodGrid(GridQuery& query, Cell cell, std::span<const Cell> others, Way way, Record record) {
  const auto may_reach = [&](Cell other) {
    return query.view().IsOpen(other) && query.MayConnect(cell, other);
  };
  Wanted wanted;
  for (const Cell other : others) {
    if (may_reach(other)) wanted[NodeAt(other)] = kInfinity;
  }
  Neighbours space(query.view(), cell, way, Neighbours::Moves::kCanonical);
  FloodUntilFound(space, NodeAt(cell), space.FloodPlan(), std::identity(), wanted, query.job());
  for (size_t i = 0; i < others.size(); ++i) {
    const auto found = wanted.find(NodeAt(others[i]));
    if (found != wanted.end()) record(i, found->second);
  }
}

absl::StatusOr<std::vector<double>> GetGridMatrix(const QueryContext& context,
                                                  const MatrixRequest& request) {
  RETURN_IF_ERROR(GridQuery::Validate("GetCostMatrix", context.map, request.traveller));
  GridQuery query(context, request.traveller);
  ASSIGN_OR_RETURN(const std::vector<Cell> sources, query.LocateAll("sources", request.sources));
  ASSIGN_OR_RETURN(const std::vector<Cell> targets, query.LocateAll("targets", request.targets));
  std::vector<double> costs(sources.size() * targets.size(), kInfinity);

  // Work from the shorter list, unless `avoid` gives each source a map of its own.
  const bool avoids = !request.traveller.avoid.empty();
  const bool backward = targets.size() < sources.size() && !avoids;
  const std::vector<Cell>& few = backward ? targets : sources;
  const std::vector<Cell>& many = backward ? sources : targets;
  const bool flood = many.size() > SearchesPerFlood(query, avoids);
  for (size_t i = 0; i < few.size() && query.job().Spend(std::ssize(many)); ++i) {
    const auto record = [&](size_t j, double units) {
      costs[backward ? j * targets.size() + i : i * targets.size() + j] =
          query.rules().ToCost(units);
    };
    query.StartAt(few[i]);
    if (!query.view().IsOpen(few[i])) continue;
    if (flood) {
      FloodGrid(query, few[i], many, backward ? Way::kBackward : Way::kForward, record);
      continue;
    }
    for (size_t j = 0; j < many.size() && !query.job().interrupted(); ++j) {
      if (!query.view().IsOpen(many[j])) continue;
      const auto [start, goal] = backward ? std::pair(many[j], few[i]) : std::pair(few[i], many[j]);
      const GridRoute route = SearchGrid(query, {.start = start}, GoalSet({Goal{goal}}));
      if (route.end) record(j, route.cost);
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
  const Arcs& arcs = query.index().arcs();
  const bool flood = targets.size() > (query.index().tables() ? 32 : 1);
  std::vector<double> costs;
  costs.reserve(sources.size() * targets.size());
  for (size_t i = 0; i < sources.size() && query.job().Spend(std::ssize(targets)); ++i) {
    Wanted wanted;
    for (const NodeId target : targets) {
      if (query.index().MayConnect(sources[i], target)) wanted[target] = kInfinity;
    }
    if (flood) {
      FloodUntilFound(
          arcs, sources[i], {.bucket_width = arcs.bucket_width()},
          [&](Node node) { return arcs.NodeOf(node); }, wanted, query.job());
    } else {
      for (auto& [target, cost] : wanted) {
        const PathAnswer answer = SearchGraph(query, {.start = sources[i], .goals = {{target, 0}}});
        if (answer.path) cost = answer.path->cost;
      }
    }
    for (const NodeId target : targets) {
      costs.push_back(wanted.try_emplace(target, kInfinity).first->second);
    }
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
