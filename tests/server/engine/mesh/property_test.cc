// Random meshes against the oracle, and public ones against their known optima.

#include <cmath>
#include <cstdlib>
#include <map>

#include "tests/server/engine/mesh/asking.h"
#include "tests/server/engine/mesh/oracle.h"
#include "tests/support/public_data.h"

namespace pathfinder::test {
namespace {

// More seeds than CI has time for: PATHFINDER_MESH_SEEDS=10000.
int Seeds(int usual) {
  const char* setting = std::getenv("PATHFINDER_MESH_SEEDS");
  return setting == nullptr ? usual : std::atoi(setting);
}

// The engine may get the mesh turned and far away, so that what was in line is so but for rounding.
class Placement {
 public:
  explicit Placement(int style)
      : cos_(style % 2 == 0 ? 1 : 0.8),
        sin_(style % 2 == 0 ? 0 : 0.6),
        offset_(style < 2 ? 0 : 1e5) {}

  Point operator()(Point p) const {
    return {offset_ + (cos_ * p.x - sin_ * p.y), offset_ + (sin_ * p.x + cos_ * p.y), p.z};
  }

  Obstacle operator()(Obstacle obstacle) const {
    for (Point& point : obstacle.outline) point = (*this)(point);
    return obstacle;
  }

  Link operator()(Link link) const {
    for (Location* end : {&link.start, &link.end}) *end = (*this)(std::get<Point>(*end));
    return link;
  }

  MeshData operator()(MeshData data) const {
    for (size_t i = 0; i < data.x.size(); ++i) {
      const Point point = (*this)(Point{data.x[i], data.y[i]});
      data.x[i] = point.x;
      data.y[i] = point.y;
    }
    for (Obstacle& obstacle : data.obstacles) obstacle = (*this)(obstacle);
    for (Link& link : data.links) link = (*this)(link);
    return data;
  }

  Path Undone(Path path) const {
    for (size_t i = 0; i < path.world_x.size(); ++i) {
      const Point p = {path.world_x[i] - offset_, path.world_y[i] - offset_};
      path.world_x[i] = cos_ * p.x + sin_ * p.y;
      path.world_y[i] = cos_ * p.y - sin_ * p.x;
    }
    return path;
  }

 private:
  double cos_;
  double sin_;
  double offset_;
};

void ExpectCost(double actual, double expected) {
  if (actual != expected) {
    EXPECT_NEAR(actual, expected, 2e-5);
  }
}

void JudgeQueries(RandomMesh& random, const MeshData& data, const Placement& place,
                  const Movement& movement, const std::map<std::string, MapHandle>& maps) {
  const MeshOracle oracle(data, movement);
  for (const Link& link : data.links) {
    for (const Location& end : {link.start, link.end}) {
      if (oracle.IsAtAnObstaclesRim(std::get<Point>(end))) return;
    }
  }
  std::vector<Point> ends;
  MatrixRequest matrix = {{movement, {}}, {}, {}};
  while (ends.size() < 7) {
    const Point point = random.AnyPoint();
    if (oracle.IsAtAnObstaclesRim(point)) continue;
    ends.push_back(point);
    matrix.targets.emplace_back(place(point));
  }
  matrix.sources = {matrix.targets[0], matrix.targets[1]};
  std::map<std::string, std::vector<double>> matrices;
  for (const auto& [name, map] : maps) matrices[name] = GetCostMatrix(On(map), matrix).value();

  for (size_t i = 0; i < 2 * ends.size(); ++i) {
    const Point start = ends[i / ends.size()];
    const Point goal = ends[i % ends.size()];
    const double expected = oracle.CheapestCost(start, goal);
    for (const auto& [name, map] : maps) {
      SCOPED_TRACE(name + " " + testing::PrintToString(std::pair(start, goal)));
      PathRequest request = Between(place(start), place(goal), movement);
      const PathAnswer answer = FindPath(On(map), request).value();
      ExpectCost(CostOf(answer), expected);
      ExpectCost(matrices[name][i], expected);
      EXPECT_EQ(answer.outcome == Outcome::kStartBlocked, !oracle.IsOpen(start));
      if (data.links.empty() && data.obstacles.empty() && oracle.IsOpen(start)) {
        EXPECT_EQ(Checked(map, {place(start), place(goal)}, movement).clear,
                  oracle.CanWalk(start, goal));
      }
      if (!answer.path) {
        EXPECT_EQ(answer.expanded, 0);
        continue;
      }
      EXPECT_EQ(oracle.FaultOf(place.Undone(*answer.path), start, goal), "");
      EXPECT_TRUE(Checked(map, PointsOf(*answer.path), movement).clear);
      request.form = PathForm::kTurns;
      EXPECT_TRUE(Checked(map, PointsOf(FindPath(On(map), request)->path.value()), movement).clear);
    }
  }
}

TEST(MeshProperty, EveryMethodAgreesWithTheOracle) {
  for (int seed = 0; seed < Seeds(80) && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    RandomMesh random(seed, 3 + seed % 4, {0, 0, 0, 0, 0, 0, 0, 3});
    const Placement place(random.Below(4));
    MeshData data = random.data();
    data.movement = Costing(3, 1);
    const Movement movement = random.Below(2) == 0 ? Costing(3, std::nullopt) : Movement();
    for (int id = random.Below(8) - 4; id > 0; --id) data.links.push_back(random.AnyLink(id));
    for (int id = random.Below(12) - 4; id > 0; --id)
      data.obstacles.push_back(random.AnyObstacle(id));
    MapHandle map = MeshOf(place(data));
    std::map<std::string, MapHandle> maps = {
        {"plain", map}, {"indexed", Indexed(map, movement)}, {"own index", Indexed(map)}};
    if (seed % 4 == 1) maps["no labels"] = Indexed(MeshOf(place(WithALongLane(data))), movement);
    JudgeQueries(random, data, place, movement, maps);

    map = Indexed(map, movement);
    for (int id = 100; id < 103; ++id) {
      if (random.Below(3) == 0 && !data.obstacles.empty()) {
        map = With(map, ObstacleRemoval{data.obstacles.back().id});
        data.obstacles.pop_back();
      } else {
        map = With(map, place(data.obstacles.emplace_back(random.AnyObstacle(id))));
      }
    }
    // The last polygons are the ramp's.
    const uint32_t door = data.terrain.size() - 1 - random.Below(5);
    data.terrain[door] = 3;
    map = With(map, PolygonChange{door, 3});
    JudgeQueries(random, data, place, movement,
                 {{"edited", map}, {"edited and indexed", Indexed(map, movement)}});
  }
}

TEST(MeshProperty, RoutesThroughFoldsAreTheShortestThatTurnAtVertices) {
  for (int seed = 0; seed < Seeds(24) && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    auto [data, points] = FoldedMesh(seed);
    if (seed % 2 == 1) {  // Doors divide some of the fans.
      data.terrain.resize(data.corner_counts.size());
      for (size_t door = seed % 7; door < data.terrain.size(); door += 7) data.terrain[door] = 1;
    }
    const MeshOracle oracle(data, {}, MeshOracle::Turns::kAtEveryVertex);
    const MapHandle plain = MeshOf(data);
    const MapHandle indexed = Indexed(plain);
    for (size_t i = 0; i + 1 < points.size(); ++i) {
      SCOPED_TRACE(testing::PrintToString(std::pair(points[i], points[i + 1])));
      const double expected = oracle.CheapestCost(points[i], points[i + 1]);
      for (const MapHandle& map : {plain, indexed}) {
        const PathAnswer answer = FindPath(On(map), Between(points[i], points[i + 1])).value();
        SCOPED_TRACE(answer.method);
        ExpectCost(CostOf(answer), expected);
        ExpectCost(GetCostMatrix(On(map), {{}, {points[i]}, {points[i + 1]}}).value()[0], expected);
        EXPECT_TRUE(!answer.path || Checked(plain, PointsOf(*answer.path)).clear);
      }
    }
  }
}

TEST(MeshProperty, WeightedRoutesAreWithinHalfAPercentOfDenseSampling) {
  for (int seed = 0; seed < Seeds(8) && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    RandomMesh random(seed, 4,
                      seed % 2 == 0 ? std::vector<uint8_t>{0, 2, 3, 5, 9}
                                    : std::vector<uint8_t>{0, 0, 0, 2, 100});
    const Placement place(random.Below(4));
    MeshData data = random.data();
    if (seed % 3 == 0) data.links = {random.AnyLink(1)};
    const MapHandle map = MeshOf(place(data));
    const MeshOracle oracle(data, {});
    for (int query = 0; query < 4; ++query) {
      const Point start = random.AnyPoint();
      const Point goal = random.AnyPoint();
      SCOPED_TRACE(testing::PrintToString(std::pair(start, goal)));
      const double sampled = oracle.CheapestWeightedCost(start, goal, 20);
      for (const MapHandle& version : {map, Indexed(map)}) {
        const PathAnswer answer = FindPath(On(version), Between(place(start), place(goal))).value();
        EXPECT_LE(CostOf(answer), 1.005 * sampled + 1e-6);
        if (!answer.path) continue;
        // A path that is real, and costs what it says, cannot be too cheap.
        EXPECT_EQ(oracle.FaultOf(place.Undone(*answer.path), start, goal), "");
        EXPECT_TRUE(Checked(map, PointsOf(*answer.path)).clear);
      }
    }
  }
}

// Replicas reach a version by different edits, or load it whole.
TEST(MeshProperty, SeededAnswersDependOnContentAlone) {
  for (int seed = 0; seed < 20; ++seed) {
    RandomMesh random(seed, 5, {0});
    MapHandle edited = MeshOf(random.data());
    for (int i = 0; i < 12; ++i) edited = With(edited, random.AnyObstacle(random.Below(5)));
    const MapHandle loaded = MeshOf(dynamic_cast<const MeshMap&>(*edited).Data());
    const RandomPlacesRequest places = {
        {}, random.AnyPoint(), seed % 2 == 0 ? std::optional(3.0) : std::nullopt, 5, 7};
    EXPECT_EQ(GetRandomPlaces(On(edited), places).value(),
              GetRandomPlaces(On(loaded), places).value());
    PathRequest request = Between(random.AnyPoint(), random.AnyPoint());
    request.algorithm = Algorithm::kAStar;
    EXPECT_EQ(PointsOf(FindPath(On(Indexed(edited)), request)->path.value_or(Path())),
              PointsOf(FindPath(On(loaded), request)->path.value_or(Path())));
  }
}

class PublicMeshes : public testing::TestWithParam<const char*> {};

TEST_P(PublicMeshes, RowsMatchTheirOptima) {
  SKIP_WITHOUT_PUBLIC_DATA();
  const PublicMesh mesh = ReadPublicMesh(GetParam());
  ASSERT_GE(mesh.optima.size(), 160);
  const MapHandle plain = MeshOf(mesh.data);
  // The largest takes too long to index here. The benchmark checks its index.
  const MapHandle indexed = mesh.name == "aurora-merged" ? nullptr : Indexed(plain);
  for (const auto& [start, goal, length] : mesh.optima) {
    const std::string row = testing::PrintToString(std::pair(start, goal));
    PathAnswer answer = FindPath(On(plain), Between(start, goal)).value();
    const double cost = CostOf(answer);
    EXPECT_NEAR(cost, length, 1e-4 * length) << row;
    if (indexed) {
      answer = FindPath(On(indexed), Between(start, goal)).value();
      ASSERT_EQ(answer.method, "hubs") << row;
      ASSERT_NEAR(CostOf(answer), cost, 1e-6 * length) << row;
    }
    ASSERT_TRUE(answer.path && Checked(plain, PointsOf(*answer.path)).clear) << row;
  }
}

INSTANTIATE_TEST_SUITE_P(Optima, PublicMeshes, testing::ValuesIn(kMeshesWithOptima));

}  // namespace
}  // namespace pathfinder::test
