// Geometry in plan view. Which side of a line a point is on is decided exactly.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_VALUES_PLANE_H_
#define PATHFINDER_SERVER_ENGINE_MESH_VALUES_PLANE_H_

#include <algorithm>
#include <cmath>
#include <tuple>

namespace pathfinder::mesh {

struct Vec2 {
  double x = 0;
  double y = 0;

  friend bool operator==(Vec2, Vec2) = default;
  friend bool operator<(Vec2 a, Vec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); }
  friend Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec2 operator*(Vec2 a, double times) { return {a.x * times, a.y * times}; }

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, Vec2 v) {
    return Hash::combine(std::move(hash), v.x, v.y);
  }
};

inline double Dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double Cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double Length(Vec2 v) { return std::sqrt(Dot(v, v)); }
inline double Distance(Vec2 a, Vec2 b) { return Length(a - b); }
inline Vec2 LeftOf(Vec2 v) { return {-v.y, v.x}; }
inline Vec2 Along(Vec2 a, Vec2 b, double share) { return a + (b - a) * share; }

// Where `point` projects on the line through two different points: 0 at `a`, and 1 at `b`.
inline double ShareAlong(Vec2 a, Vec2 b, Vec2 point) {
  return Dot(point - a, b - a) / Dot(b - a, b - a);
}

inline Vec2 NearestOnSegment(Vec2 a, Vec2 b, Vec2 point) {
  const double share = a == b ? 0 : ShareAlong(a, b, point);
  return share <= 0 ? a : share >= 1 ? b : Along(a, b, share);
}

inline double DistanceToSegment(Vec2 a, Vec2 b, Vec2 point) {
  return Distance(NearestOnSegment(a, b, point), point);
}

int OrientSlowly(Vec2 a, Vec2 b, Vec2 c);

// 1 if `c` is to the left of the line from `a` through `b`, -1 if to the right, and 0 if on it.
inline int Orient(Vec2 a, Vec2 b, Vec2 c) {
  const double plus = (b.x - a.x) * (c.y - a.y);
  const double minus = (b.y - a.y) * (c.x - a.x);
  if (std::abs(plus - minus) > 0x1p-51 * (std::abs(plus) + std::abs(minus))) [[likely]]
    return plus > minus ? 1 : -1;
  return b == c || a == b || a == c ? 0 : OrientSlowly(a, b, c);
}

// Orient(a, b, c) >= 0, for a loop in which that cannot be predicted: it does not branch on it.
inline bool IsLeftOrOn(Vec2 a, Vec2 b, Vec2 c) {
  const double plus = (b.x - a.x) * (c.y - a.y);
  const double minus = (b.y - a.y) * (c.x - a.x);
  if (std::abs(plus - minus) < 0x1p-50 * std::abs(plus)) [[unlikely]]
    return OrientSlowly(a, b, c) >= 0;
  return plus >= minus;
}

// A point in plan view, with its height.
struct Position {
  Vec2 at;
  double height = 0;
};

inline double Distance(const Position& a, const Position& b) {
  const double rise = a.height - b.height;
  return std::sqrt(Dot(a.at - b.at, a.at - b.at) + rise * rise);
}

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_VALUES_PLANE_H_
