// A walk in a straight line in plan view, from face to neighbouring face, and so on one floor.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_STRAIGHT_WALK_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_STRAIGHT_WALK_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/engine/mesh/search/route.h"
#include "server/engine/mesh/search/view.h"

namespace pathfinder::mesh {

// It passes whatever it misses by no more than rounding, so a path's own corners are clear.
class StraightWalk {
 public:
  // A face that the line touches, and how far from its start it leaves that.
  struct Touch {
    FaceId face;
    uint32_t previous;  // The touch that led to it, or kNone.

    double leaves = 0;
  };

  // A part of the walk that has a length, and is on one face.
  struct Stretch {
    FaceId face;
    Vec2 from;
    double length;
  };

  // `first` are open faces that touch `from`.
  StraightWalk(const View& view, Vec2 from, std::span<const FaceId> first, Vec2 to);
  static StraightWalk AlongLeg(const View& view, const Waypoint& from, const Waypoint& to);

  std::span<const Touch> touches() const { return touches_; }
  const Touch& Farthest() const;
  Vec2 EndOf(const Touch& touch) const { return PointAt(touch.leaves); }

  // In order, up to the end of the line in `last`, which is a face that it touches. Along a side
  // between two faces, the walk is on the cheaper.
  std::vector<Stretch> StretchesTo(FaceId last) const;
  double CostTo(FaceId last) const;

 private:
  struct Contact {
    double first = kInfinity;
    double last = -kInfinity;
  };

  // Where the whole line, beyond its ends too, meets a side.
  Contact ContactWith(Vec2 a, Vec2 b) const;
  Vec2 PointAt(double distance) const;

  const View& view_;
  const Vec2 from_;
  const Vec2 to_;
  const double length_;
  const Vec2 direction_;
  const double tolerance_;
  std::vector<Touch> touches_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_STRAIGHT_WALK_H_
