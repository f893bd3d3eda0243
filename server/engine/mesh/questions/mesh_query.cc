#include "server/engine/mesh/questions/mesh_query.h"

#include <algorithm>
#include <utility>

#include "server/base/status_macros.h"
#include "server/engine/mesh/search/line_of_sight.h"
#include "server/engine/mesh/search/locating.h"
#include "server/engine/mesh/search/reach.h"
#include "server/engine/mesh/search/straight_walk.h"

namespace pathfinder::mesh {
namespace {

// With more, one search for the nearest is quicker than a look-up for each.
constexpr size_t kMaxGoalsToLookUp = 16;

// If it is open, and sure to be the cheapest.
std::optional<Route> StraightRoute(const View& view, const Spot& start,
                                   std::span<const Spot> goals) {
  if (goals.size() != 1 || !view.costs.is_uniform() || !view.passages.links().empty() ||
      !Sees(view, start, goals[0])) {
    return std::nullopt;
  }
  view.work.CountExpansion();
  return Route{{{start.at, start.faces[0]}, {goals[0].at, goals[0].faces[0]}},
               view.costs.least() * Distance(start.at, goals[0].at)};
}

}  // namespace

MeshQuery::MeshQuery(const MeshMap& map, const QueryContext& context, const Traveller& traveller)
    : work_(context.scratch, context.interrupt),
      costs_(*map.parts().surface, *map.parts().movement, traveller.movement),
      view_{*map.parts().surface, *map.parts().passages, costs_, work_} {
  for (const auto& index : map.parts().indexes) {
    if (!index->has_sightings() || !index->IsBoundFor(costs_)) continue;
    const bool suits = index->Suits(costs_);
    if (index_ == nullptr || suits) index_ = index.get();
    is_exact_ = suits && &index->surface() == &view_.surface && costs_.is_uniform();
    if (is_exact_) break;
  }
}

absl::StatusOr<std::vector<Position>> MeshQuery::PositionsIn(
    const char* field, std::span<const Location> locations) const {
  std::vector<Position> positions(locations.size());
  for (size_t i = 0; i < positions.size(); ++i) {
    ASSIGN_OR_RETURN(positions[i], PositionIn(view_.polygons(), {field, i}, locations[i]));
  }
  return positions;
}

MeshQuery::Finding MeshQuery::Find(const Spot& start, std::span<const Spot> goals,
                                   const ConePlan& plan) {
  if (std::optional<Finding> known = LookUp(start, goals)) {
    method_ = known->outcome != Outcome::kFound ? "regions"
              : index_->has_labels()            ? "hubs"
                                                : "corners";
    if (known->best.route.cost > plan.max_cost * (1 + 1e-12)) return {Outcome::kLimitReached};
    return *std::move(known);
  }
  method_ = costs_.is_uniform() ? "cones" : "cones+gates";
  if (std::optional<Route> line = StraightRoute(view_, start, goals);
      line && line->cost <= plan.max_cost)
    return {Outcome::kFound, {*std::move(line), 0}};
  if (!CanReach(view_, start, goals)) {
    method_ = "regions";
    return {Outcome::kNoPath};
  }
  if (std::optional<RouteToGoal> best = CheapestRoute(view_, start, goals, plan))
    return {Outcome::kFound, *std::move(best)};
  const bool has_limit = plan.max_cost < kInfinity || plan.max_expansions > 0;
  return {has_limit ? Outcome::kLimitReached : Outcome::kNoPath};
}

std::optional<MeshQuery::Finding> MeshQuery::LookUp(const Spot& start,
                                                    std::span<const Spot> goals) {
  if (index_ == nullptr || goals.size() > kMaxGoalsToLookUp) return std::nullopt;
  // A search of its graph would go all round the start to find that a goal cannot be reached.
  if (!index_->has_labels() && (goals.size() > 1 || !CanReach(view_, start, goals)))
    return std::nullopt;
  const View indexed = index_->ViewFor(work_);
  const auto as_indexed = [&](const Spot& spot) {
    return is_exact_ ? spot : Settle(indexed, AnchorOf(view_, spot));
  };
  const Spot from = as_indexed(start);
  Finding finding = {Outcome::kNoPath};
  for (uint32_t goal = 0; goal < goals.size(); ++goal) {
    if (goals[goal].is_blocked()) continue;
    const Spot to = as_indexed(goals[goal]);
    if (from.is_blocked() || to.is_blocked()) return std::nullopt;
    std::optional<Route> route = index_->RouteBetween(is_exact_ ? view_ : indexed, from, to);
    if (route && (finding.outcome != Outcome::kFound ||
                  route->cost * (1 + 1e-12) < finding.best.route.cost)) {
      finding = {Outcome::kFound, {*std::move(route), goal}};
    }
  }
  if (is_exact_ || finding.outcome != Outcome::kFound ||
      MoveOntoView(finding.best.route, start, goals[finding.best.goal])) {
    return finding;
  }
  return std::nullopt;
}

// A route of the index is the cheapest here too, if it can be walked for as little as it promised.
bool MeshQuery::MoveOntoView(Route& route, const Spot& start, const Spot& goal) const {
  const Faces& indexed = index_->surface().faces();
  const double promised = route.cost / index_->costs().least() * costs_.least();
  route.cost = 0;
  Spot here = start;
  route.waypoints[0] = {start.at, start.faces[0]};
  for (Waypoint& next : std::span(route.waypoints).subspan(1)) {
    if (next.passage != kNone) {
      const Spot entrance = SpotOfEnd(view_, next.passage);
      if (std::ranges::find_first_of(here.faces, entrance.faces) == here.faces.end()) return false;
      here = SpotOfEnd(view_, next.passage ^ 1);
      if (here.is_blocked()) return false;
      route.cost += view_.CostFrom(next.passage);
    } else {
      const bool is_last = &next == &route.waypoints.back();
      const StraightWalk walk(view_, here.at, here.faces, next.at);
      const auto arrival = std::ranges::find_if(walk.touches(), [&](const auto& touch) {
        if (is_last) return std::ranges::count(goal.faces, touch.face) > 0;
        return view_.faces[touch.face].polygon == indexed[next.face].polygon &&
               view_.faces.IsWithin(4 * view_.tolerance(), touch.face, next.at);
      });
      if (arrival == walk.touches().end()) return false;
      route.cost += walk.CostTo(arrival->face);
      here = {next.at, {arrival->face}};
    }
    next.face = here.faces[0];
  }
  return route.cost <= promised * (1 + 1e-9);
}

}  // namespace pathfinder::mesh
