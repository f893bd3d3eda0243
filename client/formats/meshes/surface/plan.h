// Geometry as seen from above, in x and z.

#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_PLAN_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_PLAN_H_

#include <algorithm>
#include <cmath>
#include <span>

#include "client/formats/meshes/surface/draft.h"

namespace pathfinder::meshes {

inline Vertex operator-(const Vertex& a, const Vertex& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline double PlanCross(const Vertex& a, const Vertex& b) { return a.x * b.z - a.z * b.x; }
inline double PlanDot(const Vertex& a, const Vertex& b) { return a.x * b.x + a.z * b.z; }
inline double PlanLength(const Vertex& a) { return std::sqrt(PlanDot(a, a)); }
inline double Length(const Vertex& a) { return std::sqrt(PlanDot(a, a) + a.y * a.y); }
inline bool SameInPlan(const Vertex& a, const Vertex& b) { return a.x == b.x && a.z == b.z; }

// The exact sign of PlanCross(b - a, c - a). 1 is called a left turn.
int Turn(const Vertex& a, const Vertex& b, const Vertex& c);

struct Box {
  void Include(const Vertex& point) {
    least = {std::min(least.x, point.x), std::min(least.y, point.y), std::min(least.z, point.z)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y), std::max(most.z, point.z)};
  }

  Vertex least = {INFINITY, INFINITY, INFINITY};
  Vertex most = {-INFINITY, -INFINITY, -INFINITY};
};
Box BoxOf(std::span<const Vertex> vertices);
Box BoxOf(std::span<const Vertex> vertices, Face face);

// Square to the face, and as long as its area. It points down for a face that turns left.
Vertex AreaVector(std::span<const Vertex> vertices, Face face);

// For a convex face: its height under `point`, and how far outside it `point` lies.
double HeightAt(std::span<const Vertex> vertices, Face face, const Vertex& point);
double PlanDistance(std::span<const Vertex> vertices, Face face, const Vertex& point);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_PLAN_H_
