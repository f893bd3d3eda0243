#include "server/engine/mesh/search/patches.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pathfinder::mesh {
namespace {

// Negative if the patch's root is beyond the cost.
double RadiusOf(const View& view, const Patch& patch, double max_cost) {
  return std::min((max_cost - patch.cost) / view.CostOf(patch.face), 1e12);
}

void KeepLeftOf(Vec2 from, Vec2 direction, std::vector<Vec2>& ring) {
  if (ring.empty()) return;
  std::vector<Vec2> kept;
  Vec2 a = ring.back();
  for (const Vec2 b : ring) {
    const double a_left = Cross(direction, a - from);
    const double b_left = Cross(direction, b - from);
    if (a_left * b_left < 0) kept.push_back(Along(a, b, a_left / (a_left - b_left)));
    if (b_left >= 0) kept.push_back(b);
    a = b;
  }
  ring = std::move(kept);
}

// The points of a circle among which is the nearest to `aim`, of those that are in `ring`.
std::vector<Vec2> RimPoints(std::span<const Vec2> ring, Vec2 centre, double radius, Vec2 aim) {
  std::vector<Vec2> points;
  const Vec2 toward =
      aim == centre ? centre : Along(centre, aim, std::min(1.0, radius / Distance(centre, aim)));
  bool toward_is_inside = ring.size() >= 3;
  Vec2 a = ring.back();
  for (const Vec2 b : ring) {
    if (a == b) continue;
    toward_is_inside &= Orient(a, b, toward) >= 0;
    const double foot = ShareAlong(a, b, centre);
    const double off = Distance(Along(a, b, foot), centre);
    const double half_chord =
        std::sqrt(std::max(0.0, radius * radius - off * off)) / Distance(a, b);
    const double first = std::max(0.0, foot - half_chord);
    const double last = std::min(1.0, foot + half_chord);
    if (off <= radius && first <= last)
      points.push_back(Along(a, b, std::clamp(ShareAlong(a, b, aim), first, last)));
    a = b;
  }
  if (toward_is_inside) points.push_back(toward);
  return points;
}

}  // namespace

std::vector<Vec2> OutlineOf(const View& view, const Patch& patch, double max_cost) {
  const double radius = RadiusOf(view, patch, max_cost);
  if (radius < 0) return {};
  std::vector<Vec2> ring;
  for (const Side& side : view.faces.SidesOf(patch.face)) ring.push_back(side.at);
  KeepLeftOf(patch.root, patch.wedge.right - patch.root, ring);
  KeepLeftOf(patch.root, patch.root - patch.wedge.left, ring);
  for (const Vec2 outward : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}})
    KeepLeftOf(patch.root + outward * (1.5 * radius), LeftOf(outward), ring);
  return ring;
}

bool Covers(const View& view, const Patch& patch, double max_cost, Vec2 point) {
  return Distance(patch.root, point) <= RadiusOf(view, patch, max_cost) &&
         patch.wedge.Contains(patch.root, point);
}

PatchPoint NearestInPatches(const View& view, std::span<const Patch> patches, double max_cost,
                            std::span<const Position> goals) {
  PatchPoint best;
  double least_distance = kInfinity;
  double least_cost = kInfinity;
  const double tie = 16 * view.tolerance();
  const auto consider = [&](const Patch& patch, Vec2 at, uint32_t goal) {
    const double distance = Distance(view.PositionOf(patch.face, at), goals[goal]);
    const double cost = patch.cost + view.CostOf(patch.face) * Distance(patch.root, at);
    if (distance > least_distance + tie || (distance > least_distance - tie && cost >= least_cost))
      return;
    best = {&patch, at, goal};
    least_distance = distance;
    least_cost = cost;
  };
  for (uint32_t goal = 0; goal < goals.size(); ++goal) consider(patches[0], patches[0].root, goal);

  for (const Patch& patch : patches) {
    // Rounding must not take the route past its limit.
    const double radius = RadiusOf(view, patch, max_cost) - view.tolerance();
    const std::vector<Vec2> ring = OutlineOf(view, patch, max_cost);
    for (uint32_t goal = 0; goal < goals.size() && radius > 0 && !ring.empty(); ++goal) {
      if (!view.work.Spend()) return best;
      const Vec2 aim = goals[goal].at;
      if (Distance(view.faces.NearestIn(patch.face, aim), aim) > least_distance + tie) continue;
      const Vec2 nearest =
          NearestInRing(view.polygons(), view.faces[patch.face].polygon, ring, goals[goal]).at;
      if (Distance(patch.root, nearest) <= radius) {
        consider(patch, nearest, goal);
      } else {
        for (const Vec2 at : RimPoints(ring, patch.root, radius, aim)) consider(patch, at, goal);
      }
    }
  }
  return best;
}

}  // namespace pathfinder::mesh
