// Asks meshes questions as the server does, less the ceremony.

#ifndef PATHFINDER_TESTS_SERVER_ENGINE_MESH_ASKING_H_
#define PATHFINDER_TESTS_SERVER_ENGINE_MESH_ASKING_H_

#include <vector>

#include "gmock/gmock.h"
#include "server/engine/core/search/scratch.h"
#include "server/engine/mesh/mesh_map.h"
#include "tests/server/engine/mesh/sample_meshes.h"
#include "tests/support/engine.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {

inline MapHandle MeshOf(const MeshData& data) { return MeshMap::Create(data).value(); }

inline MapHandle With(const MapHandle& map, decltype(Edit::content) change) {
  return map->Edited(std::vector{Edit{{}, std::move(change)}}).value();
}

inline Movement Costing(uint32_t terrain, std::optional<double> cost) {
  Movement movement;
  movement.terrain = {{terrain, cost}};
  return movement;
}

inline std::vector<Point> PointsOf(const Path& path) {
  std::vector<Point> points(path.world_x.size());
  for (size_t i = 0; i < points.size(); ++i)
    points[i] = {path.world_x[i], path.world_y[i], path.world_z[i]};
  return points;
}

inline SightAnswer Checked(const MapHandle& map, const std::vector<Point>& points,
                           const Movement& movement = {}) {
  return CheckPath(On(map), {{movement, {}}, {points.begin(), points.end()}, true}).value();
}

// Asks with no index and with one, which must agree on a path that CheckPath passes.
inline PathAnswer Asked(const MapHandle& map, const PathRequest& request) {
  const Movement& movement = request.traveller.movement;
  PathAnswer plain = FindPath(On(map), request).value();
  const PathAnswer indexed = FindPath(On(Indexed(map, movement)), request).value();
  EXPECT_EQ(indexed.outcome, plain.outcome);
  EXPECT_EQ(indexed.goal_index, plain.goal_index);
  EXPECT_EQ(indexed.path.has_value(), plain.path.has_value());
  for (const std::optional<Path>& path : {plain.path, indexed.path}) {
    if (!path || !plain.path || path->world_x.empty()) continue;
    EXPECT_NEAR(path->cost, plain.path->cost, 1e-6 * path->cost);
    EXPECT_TRUE(Checked(map, PointsOf(*path), movement).clear);
  }
  return plain;
}

inline double CostOf(const PathAnswer& answer) {
  return answer.outcome == Outcome::kFound ? answer.path->cost : kInfinity;
}

inline double Cost(const MapHandle& map, Point start, Point goal, const Movement& movement = {}) {
  return CostOf(Asked(map, Between(start, goal, movement)));
}

inline std::vector<Point> Turns(const MapHandle& map, Point start, Point goal) {
  PathRequest request = Between(start, goal);
  request.form = PathForm::kTurns;
  return PointsOf(Asked(map, request).path.value());
}

MATCHER_P3(IsAt, x, y, z, "") { return std::hypot(arg.x - x, arg.y - y, arg.z - z) < 1e-6; }

}  // namespace pathfinder::test

namespace pathfinder {

inline void PrintTo(const Point& point, std::ostream* out) {
  *out << "(" << point.x << ", " << point.y << ", " << point.z << ")";
}

}  // namespace pathfinder

#endif  // PATHFINDER_TESTS_SERVER_ENGINE_MESH_ASKING_H_
