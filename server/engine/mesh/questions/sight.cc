#include <algorithm>
#include <utility>

#include "server/base/status_macros.h"
#include "server/engine/mesh/questions/mesh_query.h"
#include "server/engine/mesh/search/locating.h"
#include "server/engine/mesh/search/straight_walk.h"

namespace pathfinder {

namespace mesh {
namespace {

// Follows waypoints along the surface.
class Follower {
 public:
  Follower(const View& view, Spot start)
      : view_(view), slack_(view.polygons().float_tolerance()), here_(std::move(start)) {}

  const Position& stopped_at() const { return stopped_at_; }

  // The cost of getting there, by a walk or an open passage. Infinity if neither does.
  double GoTo(const Position& position) {
    // A waypoint off the mesh is not moved onto it, but for rounding: the walk there is blocked.
    const Spot target = Locate(view_, position);
    const bool is_on_mesh = !target.is_blocked() && Distance(target.at, position.at) <= slack_;
    const Vec2 to = is_on_mesh ? target.at : position.at;

    const StraightWalk walk(view_, here_.at, here_.faces, to);
    Spot reached = {to, {}};
    double cost = kInfinity;
    for (const StraightWalk::Touch& touch : walk.touches()) {
      if (!IsAt(target, touch.face, to)) continue;
      if (reached.is_blocked()) cost = walk.CostTo(touch.face);
      reached.faces.push_back(touch.face);
    }
    for (const FaceId face : here_.faces) {
      for (const auto [polygon, end] : view_.passages.EndsOn(view_.faces[face].polygon)) {
        if (!view_.work.Spend() || view_.CostFrom(end) == kInfinity ||
            Distance(view_.passages.AnchorOf(end).at, here_.at) > slack_) {
          continue;
        }
        const Spot far = SpotOfEnd(view_, end ^ 1);
        if (far.is_blocked() || Distance(far.at, target.at) > slack_ ||
            !IsAt(target, far.faces[0], far.at))
          continue;
        if (reached.is_blocked()) reached.at = far.at;
        cost = std::min(cost, view_.CostFrom(end));
        reached.faces.insert(reached.faces.end(), far.faces.begin(), far.faces.end());
      }
    }
    if (reached.is_blocked()) {
      stopped_at_ = view_.PositionOf(walk.Farthest().face, walk.EndOf(walk.Farthest()));
    } else {
      std::ranges::sort(reached.faces);
      reached.faces.erase(std::unique(reached.faces.begin(), reached.faces.end()),
                          reached.faces.end());
      here_ = std::move(reached);
    }
    return cost;
  }

 private:
  // Whether this point of a face is the target, and not a floor above or below it.
  bool IsAt(const Spot& target, FaceId face, Vec2 at) const {
    if (target.is_blocked() || !view_.faces.IsWithin(4 * view_.tolerance(), face, at)) return false;
    return std::ranges::count(target.faces, face) > 0 ||
           std::abs(view_.PositionOf(face, at).height - view_.PositionOf(target).height) <= slack_;
  }

  const View& view_;
  const double slack_;
  Spot here_;
  Position stopped_at_;
};

}  // namespace
}  // namespace mesh

absl::StatusOr<SightAnswer> MeshMap::Answer(const QueryContext& context,
                                            const SightRequest& request) const {
  RETURN_IF_ERROR(mesh::MeshQuery::Check(request.traveller));
  mesh::MeshQuery query(*this, context, request.traveller);
  const mesh::View& view = query.view();
  ASSIGN_OR_RETURN(const std::vector<mesh::Position> waypoints,
                   query.PositionsIn("waypoints", request.waypoints));
  mesh::Spot start = Locate(view, waypoints[0]);
  if (start.is_blocked()) {
    return query.work().Finish(
        SightAnswer{.clear = false, .blocked_point = view.polygons().ToWorld(waypoints[0])});
  }

  SightAnswer answer;
  mesh::Follower follower(view, std::move(start));
  for (uint32_t i = 1; i < waypoints.size() && answer.clear && view.work.Spend(); ++i) {
    if (const double cost = follower.GoTo(waypoints[i]); cost < kInfinity) {
      if (request.step_by_step) answer.cost += cost;
      continue;
    }
    answer.clear = false;
    answer.blocked_segment = i - 1;
    answer.blocked_point = view.polygons().ToWorld(follower.stopped_at());
  }
  return query.work().Finish(answer);
}

}  // namespace pathfinder
