#include <algorithm>
#include <functional>
#include <utility>

#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/mesh/questions/mesh_query.h"
#include "server/engine/mesh/questions/shaping.h"
#include "server/engine/mesh/search/locating.h"
#include "server/engine/mesh/search/patches.h"
#include "server/engine/mesh/search/reach.h"

namespace pathfinder {

namespace mesh {
namespace {

class PathQuestion {
 public:
  PathQuestion(MeshQuery& query, const PathRequest& request, Spot start, std::vector<Position> aims)
      : query_(query),
        view_(query.view()),
        request_(request),
        plan_{.max_cost = request.max_cost.value_or(kInfinity),
              .max_expansions = request.max_expansions},
        start_(std::move(start)),
        aims_(std::move(aims)),
        goals_(aims_.size()) {
    for (size_t i = 0; i < goals_.size() && view_.work.Spend(); ++i)
      goals_[i] = Locate(view_, aims_[i], request.snap_radius);
  }

  PathAnswer Answer() {
    if (request_.snap_reachable) SnapToReachable();
    auto [outcome, best] = std::ranges::all_of(goals_, &Spot::is_blocked)
                               ? MeshQuery::Finding{Outcome::kGoalBlocked}
                               : query_.Find(start_, goals_, plan_);
    if (outcome != Outcome::kFound && request_.allow_partial && !view_.work.interrupted())
      best = PartialRoute();
    PathAnswer answer = {.outcome = outcome,
                         .goal_index = best.goal,
                         .expanded = view_.work.expanded(),
                         .method = query_.method()};
    if (!best.route.waypoints.empty()) answer.path = ShapePath(view_, best.route, request_.form);
    return answer;
  }

 private:
  void SnapToReachable() {
    if (goals_.size() == 1 && CanReach(view_, start_, goals_)) return;
    const auto reached = ReachTestFrom(view_, start_);
    for (size_t i = 0; i < goals_.size() && view_.work.Spend(); ++i) {
      if (std::ranges::any_of(goals_[i].faces, std::cref(reached))) continue;
      Spot nearest =
          NearestSpot(view_, aims_[i], request_.snap_radius.value_or(kInfinity), reached);
      if (!nearest.is_blocked()) goals_[i] = std::move(nearest);
    }
  }

  RouteToGoal PartialRoute() {
    if (plan_.max_cost < kInfinity || plan_.max_expansions > 0) return NearestWithinLimits();
    const auto reached = ReachTestFrom(view_, start_);
    double gap = kInfinity;
    for (size_t i = 0; i < aims_.size() && view_.work.Spend(); ++i) {
      if (const Spot nearest = NearestSpot(view_, aims_[i], gap, reached); !nearest.is_blocked())
        gap = std::min(gap, Distance(view_.PositionOf(nearest), aims_[i]));
    }
    // Every spot that ties, so that the cheapest of them is taken.
    std::vector<Spot> ends;
    std::vector<uint32_t> goal_of;
    for (uint32_t i = 0; i < aims_.size() && view_.work.Spend(); ++i) {
      for (Spot& end : SpotsWithin(view_, aims_[i], gap + view_.tolerance(), reached)) {
        ends.push_back(std::move(end));
        goal_of.push_back(i);
      }
    }
    RouteToGoal best = query_.Find(start_, ends).best;
    if (!best.route.waypoints.empty()) best.goal = goal_of[best.goal];
    return best;
  }

  RouteToGoal NearestWithinLimits() {
    std::vector<Patch> patches;
    ConePlan plan = plan_;
    plan.is_flood = plan.max_expansions == 0 || std::ranges::all_of(goals_, &Spot::is_blocked);
    plan.patches = &patches;
    const GatePlan gates(view_, start_.at, goals_);
    const ConeSearch search(view_, start_, goals_, gates, plan);
    if (view_.work.interrupted()) return {};
    const PatchPoint nearest = NearestInPatches(view_, patches, plan.max_cost, aims_);
    return {search.RouteTo(*nearest.patch, nearest.at), nearest.goal};
  }

  MeshQuery& query_;
  const View& view_;
  const PathRequest& request_;
  const ConePlan plan_;
  const Spot start_;
  const std::vector<Position> aims_;
  std::vector<Spot> goals_;
};

}  // namespace
}  // namespace mesh

absl::StatusOr<PathAnswer> MeshMap::Answer(const QueryContext& context,
                                           const PathRequest& request) const {
  RETURN_IF_ERROR(mesh::MeshQuery::Check(request.traveller));
  RETURN_IF_ERROR(CheckNotNegative("snap_radius", request.snap_radius.value_or(0)));
  mesh::MeshQuery query(*this, context, request.traveller);
  if (request.algorithm == Algorithm::kAStar || request.max_expansions > 0) query.DropIndex();
  const mesh::Polygons& polygons = query.view().polygons();
  ASSIGN_OR_RETURN(const mesh::Position from, PositionIn(polygons, {"start"}, request.start));
  std::vector<mesh::Position> aims(request.goals.size());
  for (size_t i = 0; i < aims.size(); ++i) {
    ASSIGN_OR_RETURN(aims[i], PositionIn(polygons, GoalField(i, aims.size()), request.goals[i]));
  }
  mesh::Spot start = Locate(query.view(), from, request.snap_radius);
  if (start.is_blocked()) return query.work().Finish(PathAnswer{Outcome::kStartBlocked});

  PathAnswer answer =
      mesh::PathQuestion(query, request, std::move(start), std::move(aims)).Answer();
  if (answer.path && answer.path->world_x.size() >= kPlacesWorthReserving)
    RETURN_IF_ERROR(context.reserve_reply(3 * sizeof(double) * answer.path->world_x.size()));
  return query.work().Finish(std::move(answer));
}

}  // namespace pathfinder
