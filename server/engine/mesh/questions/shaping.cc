#include "server/engine/mesh/questions/shaping.h"

#include <vector>

#include "server/engine/mesh/search/straight_walk.h"

namespace pathfinder::mesh {
namespace {

// Without repeats, and without the points at which the line goes straight on.
std::vector<Waypoint> TurnsOf(const View& view, const Route& route) {
  std::vector<Waypoint> turns;
  turns.reserve(route.waypoints.size());
  for (const Waypoint& next : route.waypoints) {
    if (next.passage == kNone && !turns.empty()) {
      const Waypoint& last = turns.back();
      if (last.at == next.at && view.PositionOf(last.face, last.at).height ==
                                    view.PositionOf(next.face, next.at).height) {
        continue;
      }
      if (turns.size() > 1 && last.passage == kNone && last.at != next.at &&
          DistanceToSegment(turns[turns.size() - 2].at, next.at, last.at) <=
              view.tolerance() / 16) {
        turns.pop_back();
      }
    }
    turns.push_back(next);
  }
  return turns;
}

class PathWriter {
 public:
  PathWriter(const View& view, bool lists_polygons, size_t places, Path& path)
      : view_(view), lists_polygons_(lists_polygons), path_(path) {
    for (auto* list : {&path.world_x, &path.world_y, &path.world_z}) list->reserve(places);
  }

  void Add(FaceId face, Vec2 at, bool by_link) {
    const Position position = view_.PositionOf(face, at);
    if (!path_.world_x.empty() && !by_link) path_.length += Distance(last_, position);
    last_ = position;
    const Point point = view_.polygons().ToWorld(position);
    path_.world_x.push_back(point.x);
    path_.world_y.push_back(point.y);
    path_.world_z.push_back(point.z);
    if (lists_polygons_) path_.polygons.push_back(view_.faces[face].polygon);
  }

  // Adds the points at which a walk from the last place enters another polygon.
  void FollowFloor(const Waypoint& from, const Waypoint& to) {
    const StraightWalk walk = StraightWalk::AlongLeg(view_, from, to);
    const std::vector<StraightWalk::Stretch> stretches = walk.StretchesTo(to.face);
    path_.polygons.back() = view_.faces[stretches[0].face].polygon;
    for (const StraightWalk::Stretch& stretch : stretches) {
      if (view_.faces[stretch.face].polygon != path_.polygons.back())
        Add(stretch.face, stretch.from, false);
    }
  }

 private:
  const View& view_;
  const bool lists_polygons_;
  Path& path_;
  Position last_;
};

}  // namespace

Path ShapePath(const View& view, const Route& route, PathForm form) {
  Path path;
  path.cost = route.cost;
  if (form == PathForm::kCostOnly) return path;
  const std::vector<Waypoint> turns = TurnsOf(view, route);
  PathWriter writer(view, form == PathForm::kCells, turns.size(), path);
  for (size_t i = 0; i < turns.size(); ++i) {
    const Waypoint& turn = turns[i];
    if (turn.passage == kNone) {
      if (i > 0 && form == PathForm::kCells) writer.FollowFloor(turns[i - 1], turn);
    } else if (view.passages.IsLink(turn.passage)) {
      path.link_ids.push_back(view.passages.LinkOf(turn.passage).id);
      path.link_steps.push_back(path.world_x.size() - 1);
    }
    writer.Add(turn.face, turn.at, turn.passage != kNone);
  }
  return path;
}

}  // namespace pathfinder::mesh
