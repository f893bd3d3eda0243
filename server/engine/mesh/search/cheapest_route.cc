#include "server/engine/mesh/search/cheapest_route.h"

#include <utility>

namespace pathfinder::mesh {
namespace {

// More than refining ever takes off a route's cost.
constexpr double kRoomToRefine = 1.05;

}  // namespace

std::optional<RouteToGoal> CheapestRoute(const View& view, const Spot& start,
                                         std::span<const Spot> goals, const ConePlan& plan) {
  ConePlan rough = plan;
  if (!view.costs.is_uniform()) rough.max_cost *= kRoomToRefine;
  const GatePlan everywhere(view, start.at, goals);
  const ConeSearch search(view, start, goals, everywhere, rough);
  if (!search.found()) return std::nullopt;
  RouteToGoal best = {search.RouteTo(*search.found()), *search.found()};
  if (view.costs.is_uniform()) return best;

  for (int round = 1; round <= GatePlan::kRefinements && search.met_a_border(); ++round) {
    const GatePlan closer(view, best.route, round);
    const ConeSearch again(view, start, goals.subspan(best.goal, 1), closer,
                           {.max_cost = best.route.cost});
    if (again.found()) best.route = again.RouteTo(0);
  }
  if (best.route.cost > plan.max_cost * (1 + 1e-12)) return std::nullopt;
  return best;
}

}  // namespace pathfinder::mesh
