// How sight spreads from a point, face by face. Every bound of a cone passes through a given point,
// never a computed crossing, so what is inside one is decided exactly.
//
// Both functions tell a `Sink` what they find:
//
//   sink.Meet(side, start, end, wedge, sees_start, sees_end)
//       The wedge, which has a width, meets a side.
//   sink.Graze(side, toward_end)
//       Sight runs along a side, to one of its ends.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_CONES_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_CONES_H_

#include "server/engine/mesh/surface/faces.h"

namespace pathfinder::mesh {

// The directions between two rays from a root, each given by a point on it. A ray that is given by
// the root itself bounds nothing.
struct Wedge {
  bool Contains(Vec2 root, Vec2 point) const {
    return Orient(root, right, point) >= 0 && Orient(root, left, point) <= 0;
  }

  Vec2 right;
  Vec2 left;
};

// A far point straight on from `from` past `root`, but for a trace to the left or the right that is
// greater than its rounding.
inline Vec2 FarAhead(Vec2 from, Vec2 root, bool to_the_left) {
  Vec2 ahead = root - from;
  ahead = ahead * (1e10 / (std::abs(ahead.x) + std::abs(ahead.y)));
  return root + ahead + LeftOf(ahead) * (to_the_left ? 1e-12 : -1e-12);
}

// A wedge that has passed wholly through one side, and so into that side's face.
struct Cone {
  Wedge wedge;
  SideId entry;
};

template <typename Sink>
void SpreadAcross(const Faces& faces, Vec2 root, const Cone& cone, Sink& sink) {
  const Side& entry = faces[cone.entry];
  const Side* const ring = &entry - entry.place;
  const FaceId face = cone.entry - entry.place;
  const auto after = [count = uint32_t{entry.count}](uint32_t i) {
    return i + 1 == count ? 0 : i + 1;
  };
  const auto [right, left] = cone.wedge;

  // The far sides run from right to left.
  uint32_t i = after(entry.place);
  bool sees_start = ring[i].at == right || Orient(root, right, ring[i].at) == 0;
  for (int turn; after(i) != entry.place && (turn = Orient(root, right, ring[after(i)].at)) <= 0;
       i = after(i)) {
    if (turn == 0 && sees_start) sink.Graze(face + i, true);
    sees_start = turn == 0;
  }
  int turn = -1;
  for (Vec2 bound = right; turn < 0; sees_start = true, i = after(i)) {
    const Vec2 end = ring[after(i)].at;
    turn = end == left ? 0 : Orient(root, left, end);
    sink.Meet(face + i, ring[i].at, end, Wedge{bound, turn < 0 ? end : left}, sees_start,
              turn <= 0);
    bound = end;
  }
  for (; turn == 0 && i != entry.place; i = after(i)) {
    turn = Orient(root, left, ring[after(i)].at);
    if (turn == 0) sink.Graze(face + i, false);
  }
}

// For a root in the face or on its rim. `clip` has at most one ray, which leads into the face.
// `own` is the side that the root is on, if rounding may have put it beside that.
template <typename Sink>
void SpreadWithin(const Faces& faces, Vec2 root, FaceId face, const Wedge& clip, Sink& sink,
                  SideId own = kNone) {
  const std::span<const Side> ring = faces.SidesOf(face);
  const auto inside_by = [&](Vec2 point) {
    if (clip.right != root) return Orient(root, clip.right, point);
    return clip.left != root ? -Orient(root, clip.left, point) : 1;
  };
  int end_inside = inside_by(ring[0].at);
  for (uint32_t i = 0; i < ring.size(); ++i) {
    const Vec2 start = ring[i].at;
    const Vec2 end = ring[i + 1 == ring.size() ? 0 : i + 1].at;
    const int start_inside = std::exchange(end_inside, inside_by(end));
    if (face + i == own || Orient(root, start, end) <= 0) {
      if (end_inside >= 0 && Dot(end - root, end - start) > 0) sink.Graze(face + i, true);
      if (start_inside >= 0 && Dot(start - root, start - end) > 0) sink.Graze(face + i, false);
    } else if (start_inside > 0 || end_inside > 0) {
      sink.Meet(face + i, start, end,
                Wedge{start_inside < 0 ? clip.right : start, end_inside < 0 ? clip.left : end},
                start_inside >= 0, end_inside >= 0);
    }
  }
}

// The shares of the way from `start` to `end` between which a wedge meets that side. Where a ray is
// too nearly parallel to tell, the range errs wide.
inline std::pair<double, double> SharesMet(Vec2 root, const Wedge& wedge, Vec2 start, Vec2 end) {
  const auto share_of = [&](Vec2 through, double otherwise) {
    const Vec2 ray = through - root;
    const double across = Cross(ray, end - start);
    if (across <= 1e-7 * std::abs(Dot(ray, end - start))) return otherwise;
    return std::clamp(Cross(ray, root - start) / across, 0.0, 1.0);
  };
  const double first = wedge.right == start ? 0 : share_of(wedge.right, 0);
  return {first, wedge.left == end ? 1 : std::max(first, share_of(wedge.left, 1))};
}

// The shortest way from `root` to `aim` that touches a side between those shares.
inline double LengthThrough(Vec2 root, Vec2 start, Vec2 end, std::pair<double, double> shares,
                            Vec2 aim) {
  const Vec2 along = end - start;
  const double root_off = std::abs(Cross(along, root - start)) + 1e-200;
  const double aim_off = std::abs(Cross(along, aim - start));
  const double toward_aim = root_off / (root_off + aim_off);
  const double best = Dot(Along(root, aim, toward_aim) - start, along) / Dot(along, along);
  const Vec2 touch = start + along * std::clamp(best, shares.first, shares.second);
  return Distance(root, touch) + Distance(touch, aim);
}

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_CONES_H_
