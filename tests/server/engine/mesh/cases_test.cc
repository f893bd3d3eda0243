// Small meshes with known answers.

#include <cmath>
#include <numbers>

#include "tests/server/engine/mesh/asking.h"

namespace pathfinder::test {
namespace {

using testing::ElementsAre;

TEST(MeshCases, GoesRoundACorner) {
  const MapHandle map = MeshOf(DrawnMesh({"..",  //
                                          "#."}));
  EXPECT_NEAR(Cost(map, {0.5, 0.8}, {1.2, 1.5}), 2 * std::sqrt(0.29), 1e-12);
  EXPECT_THAT(Turns(map, {0.5, 0.8}, {1.2, 1.5}),
              ElementsAre(Point{0.5, 0.8}, Point{1, 1}, Point{1.2, 1.5}));
}

TEST(MeshCases, ASharedVertexIsNoPassage) {
  const MapHandle map = MeshOf(DrawnMesh({".#",  //
                                          "#."}));
  const PathAnswer answer = Asked(map, Between(Point{0.5, 0.5}, Point{1.5, 1.5}));
  EXPECT_EQ(answer.outcome, Outcome::kNoPath);
  EXPECT_EQ(answer.method, "regions");
  EXPECT_THAT(Checked(map, {{0.5, 0.5}, {1.5, 1.5}}).blocked_point.value(), IsAt(1, 1, 0));
  EXPECT_EQ(Checked(map, {{0.5, 0.5}, {1, 1}, {1.5, 1.5}}).blocked_segment, 1);
}

TEST(MeshCases, ALinksEndOnASharedVertexIsNoPassageEither) {
  MeshData data = DrawnMesh({".##",  //
                             "#.."});
  data.links = {{1, Point{1, 1}, Point{0, 0}, 1, 0, true}};
  EXPECT_EQ(Cost(MeshOf(data), {0.5, 0.5}, {1.5, 1.5}), kInfinity);
}

TEST(MeshCases, EndsMayLieOnEdgesAndVertices) {
  const MapHandle map = MeshOf(DrawnMesh({"...",  //
                                          ".#.",  //
                                          "..."}));
  EXPECT_EQ(Cost(map, {1, 1}, {2, 2}), 2);
  EXPECT_EQ(Cost(map, {0, 1}, {3, 1}), 3);
  EXPECT_EQ(Cost(map, {1, 1.5}, {2, 1.5}), 2);
  EXPECT_THAT(Turns(map, {0, 1}, {3, 1}), ElementsAre(Point{0, 1}, Point{3, 1}));
  for (const Point point : {Point{1, 1}, Point{0.5, 1}, Point{0.3, 0.4}}) {
    const Path path = Asked(map, Between(point, point)).path.value();
    EXPECT_EQ(path.cost, 0);
    EXPECT_THAT(PointsOf(path), ElementsAre(point));
    EXPECT_EQ(path.polygons.size(), 1);
  }
}

TEST(MeshCases, YIsUpUnlessSaid) {
  MeshData data = DrawnMesh({"..", "#."});
  std::swap(data.y, data.z);
  EXPECT_THAT(MeshMap::Create(data), IsRefused("is mesh.up the vertical axis?"));
  data.z_is_up = false;
  EXPECT_THAT(Turns(MeshOf(data), {0.5, 1, 0.8}, {1.2, -1, 1.5}),
              ElementsAre(Point{0.5, 0, 0.8}, Point{1, 0, 1}, Point{1.2, 0, 1.5}));
}

MeshData BridgeOverARoad() {
  return MeshBuilder()
      .Add({{0, 0, 0}, {9, 0, 0}, {9, 1, 0}, {8, 1, 0}, {0, 1, 0}})
      .Add({{8, 1, 0}, {9, 1, 0}, {9, 4, 3}, {8, 4, 3}})
      .Add({{4, 4, 3}, {5, 4, 3}, {8, 4, 3}, {9, 4, 3}, {9, 5, 3}, {4, 5, 3}})
      .AddBox(4, -3, 5, 4, 3)
      .data();
}

TEST(MeshCases, ABridgeIsNotTheRoadUnderIt) {
  const MapHandle map = MeshOf(BridgeOverARoad());
  EXPECT_THAT(
      Turns(map, {5, 1, 0.4}, {5, 1, 2.2}),
      ElementsAre(Point{5, 1, 0}, Point{8, 1, 0}, Point{8, 4, 3}, Point{5, 4, 3}, Point{5, 1, 3}));
  const Path path = Asked(map, Between(Point{5, 1, 0}, Point{5, 1, 3})).path.value();
  EXPECT_EQ(path.cost, 12);
  EXPECT_NEAR(path.length, 9 + 3 * std::numbers::sqrt2, 1e-12);
  EXPECT_THAT(Checked(map, {{1, 0.5, 0}, {4.5, 0.5, 3}}).blocked_point.value(), IsAt(4.5, 0.5, 0));
  const MapHandle with_cart = With(map, BoxObstacle(1, 3, -1, 6, 2));
  EXPECT_EQ(Cost(with_cart, {1, 0.5, 0}, {7, 0.5, 0}), kInfinity);
  EXPECT_EQ(Cost(with_cart, {4.5, -2, 3}, {4.5, 3, 3}), 5);
}

// Three turns of eight treads. With no well, the treads' inner edges are vertical.
MeshData SpiralStair(double well) {
  const auto at = [](int step, double radius) {
    const double angle = step % 8 * std::numbers::pi / 4;
    return Point{radius * std::cos(angle), radius * std::sin(angle), 0.625 * step};
  };
  MeshBuilder builder;
  for (int step = 0; step < 24; ++step)
    builder.Add({at(step, well), at(step, 3), at(step + 1, 3), at(step + 1, well)});
  return builder.data();
}

TEST(MeshCases, ASpiralStairIsClimbedTurnByTurn) {
  const MapHandle with_well = MeshOf(SpiralStair(1));
  EXPECT_NEAR(Cost(with_well, {1, 0, 0}, {1, 0, 15}), 48 * std::sin(std::numbers::pi / 8), 1e-9);
  EXPECT_FALSE(Checked(with_well, {{2, 0, 0}, {2, 0, 5}}).clear);
  const MapHandle round_a_pole = MeshOf(SpiralStair(0));
  for (const double from : {0, 5, 10, 15}) {
    for (const double to : {0, 5, 10, 15})
      EXPECT_NEAR(Cost(round_a_pole, {2, 0, from}, {2, 0, to}), from == to ? 0 : 4, 1e-9);
  }
}

TEST(MeshCases, TheRiserOfAStepJoinsItsTreads) {
  const MapHandle map = MeshOf(MeshBuilder()
                                   .AddBox(0, 0, 1, 1, 0)
                                   .Add({{1, 0, 0}, {1, 1, 0}, {1, 1, 0.3}})
                                   .Add({{1, 0, 0}, {1, 1, 0.3}, {1, 0, 0.3}})
                                   .AddBox(1, 0, 2, 1, 0.3)
                                   .data());
  EXPECT_NEAR(Cost(map, {0.2, 0.1, 0}, {1.4, 0.6, 0.3}), 1.3, 1e-12);
}

TEST(MeshCases, ThreePolygonsOnAnEdgeAreAllNeighbours) {
  const MapHandle map = MeshOf(MeshBuilder()
                                   .AddBox(0, 0, 1, 1)
                                   .AddBox(1, 0, 5, 1)
                                   .Add({{1, 0, 0}, {5, 0, 4}, {5, 1, 4}, {1, 1, 0}})
                                   .data());
  EXPECT_EQ(Cost(map, {0, 0.5, 0}, {5, 0.5, 0}), 5);
  EXPECT_EQ(Cost(map, {0, 0.5, 0}, {5, 0.5, 4}), 5);
  EXPECT_EQ(Cost(map, {5, 1, 0}, {5, 1, 4}), 8);
  EXPECT_THAT(Turns(map, {0, 0.1, 0}, {5, 0.3, 4}),
              ElementsAre(Point{0, 0.1, 0}, Point{5, 0.3, 4}));
  EXPECT_THAT(Turns(map, {5, 0.3, 4}, {0, 0.1, 0}),
              ElementsAre(Point{5, 0.3, 4}, Point{0, 0.1, 0}));
}

TEST(MeshCases, APathDoublesBackAtTheBestVertexNearAFold) {
  const MapHandle map = MeshOf(MeshBuilder()
                                   .AddBox(0, -9, 5, 9)
                                   .Add({{0, -9, 0}, {5, -9, 5}, {5, 9, 5}, {0, 9, 0}})
                                   .Add({{0, -9, 0}, {0, 9, 0}, {-1, 1, 0}})
                                   .data());
  EXPECT_THAT(Turns(map, {3, 4, 0}, {3, -2, 3}),
              ElementsAre(Point{3, 4, 0}, Point{-1, 1, 0}, Point{3, -2, 3}));
  EXPECT_EQ(Cost(map, {3, 9, 0}, {3, 5, 3}), 8);
}

TEST(MeshCases, AMatrixSeesAcrossAFoldFromItsEdge) {
  const MapHandle map = Indexed(MeshOf(MeshBuilder()
                                           .AddBox(0, 0, 10, 10)
                                           .AddBox(10, 0, 20, 10)
                                           .Add({{10, 0, 0}, {20, 0, 5}, {20, 10, 5}, {10, 10, 0}})
                                           .data()));
  const std::vector<Location> places = {Point{10, 5, 0}, Point{12, 5, 1}, Point{12, 5, 0}};
  EXPECT_THAT(GetCostMatrix(On(map), {{}, {places[0]}, places}).value(), ElementsAre(0, 2, 2));
  EXPECT_THAT(GetCostMatrix(On(map), {{}, places, {places[0]}}).value(), ElementsAre(0, 2, 2));
}

TEST(MeshCases, AMatrixSeesAcrossFinelyDividedGround) {
  const MapHandle map = Indexed(MeshOf(DrawnMesh(std::vector(40, std::string(40, '.')))));
  const std::vector<Location> sources = {Point{0.5, 0.5}, Point{30.5, 0.5}};
  EXPECT_THAT(GetCostMatrix(On(map), {{}, sources, {Point{30.5, 40}}}).value(),
              ElementsAre(testing::DoubleEq(std::hypot(30, 39.5)), 39.5));
}

TEST(MeshCases, AnObstacleAtTheEndOfAFoldLeavesTheCrossingThere) {
  const Point end = {3, 4, 0};  // Of two folds, and a corner of the obstacle.
  MeshData data = MeshBuilder()
                      .Add({{1, 4, -1}, end, {3, 5, 0}})
                      .Add({{3, 0, 0}, {4, 4, -1}, end})
                      .Add({{1, 0, 1}, {3, 0, 0}, end})
                      .Add({{1, 0, 1}, end, {1, 4, 1}})
                      .Add({{1, 4, 1}, end, {3, 5, 0}})
                      .Add({{1, 4, 1}, {3, 5, 0}, {1, 5, 1}})
                      .Add({{3, 0, 0}, {4, 0, 1}, {4, 4, 1}})
                      .Add({{3, 0, 0}, {4, 4, 1}, end})
                      .Add({end, {4, 4, 1}, {4, 5, 1}})
                      .Add({end, {4, 5, 1}, {3, 5, 0}})
                      .Add({{4, 0, 1}, {5, 4, 0}, {4, 4, 1}})
                      .Add({{4, 4, 1}, {5, 4, 0}, {5, 5, 0}})
                      .Add({{5, 4, 0}, {7, 5, 1}, {5, 5, 0}})
                      .data();
  data.obstacles = {{1, {{3, 5}, {4, 5}, {4, 4}, {3, 4}}, -9, 9}};
  EXPECT_NEAR(Cost(MeshOf(data), {6, 5, 0.5}, {2, 4.75, 0.5}), std::sqrt(5) + 1 + 1.25, 1e-9);
}

TEST(MeshCases, SightDoesNotDoubleAtEachFold) {
  MeshBuilder builder;
  for (double x = 0; x < 80; x += 2) {
    for (const double height : {0, 1}) {
      builder.Add({{x, 0, 0}, {x + 1, 0, height}, {x + 1, 1, height}, {x, 1, 0}})
          .Add({{x + 1, 0, height}, {x + 2, 0, 0}, {x + 2, 1, 0}, {x + 1, 1, height}});
    }
  }
  builder.AddBox(80, 0, 81, 1).AddBox(80, 1, 81, 5);
  EXPECT_EQ(Cost(MeshOf(builder.data()), {0, 1}, {80, 4}), 83);
}

TEST(MeshCases, AnIndexOfStraightRoutesHasNoLabels) {
  const MapHandle map = Indexed(MeshOf(WithALongLane(DrawnMesh({"..", "#."}))));
  EXPECT_EQ(FindPath(On(map), Between(Point{0, 1}, Point{1, 2}))->method, "corners");
}

TEST(MeshCases, ALinkAmongTooManyPolygonsIsRefused) {
  MeshBuilder builder;
  for (int floor = 0; floor < 5001; ++floor) builder.AddBox(0, 0, 1, 1, floor * 1e-4);
  MeshData data = builder.data();
  data.links = {{1, Point{0.2, 0.2}, Point{0.8, 0.8}, 1}};
  EXPECT_THAT(MeshMap::Create(data), IsRefused("polygons near the ends of mesh.links[0]"));
}

TEST(MeshCases, FoldsRoundVastFansAreRefused) {
  MeshBuilder builder;
  for (int i = 0; i < 2 * 499; ++i) {
    const auto rim = [](int step) { return Point{std::cos(step / 80.0), std::sin(step / 80.0)}; };
    builder.Add({{0, 0}, rim(i / 2), rim(i / 2 + 1)});
  }
  EXPECT_THAT(MeshMap::Create(builder.data()), IsRefused("polygons round each fold's ends"));
}

TEST(MeshCases, VerticesAtOnePositionMakeAThinWall) {
  MeshData data = DrawnMesh({"..",  //
                             ".."});
  data.corners[4] = data.x.size();
  data.x.push_back(1);
  data.y.push_back(0);
  data.z.push_back(0);
  EXPECT_NEAR(Cost(MeshOf(data), {0.7, 0.6}, {1.3, 0.6}), 1, 1e-12);
}

TEST(MeshCases, CellsFollowTheFloorOverAHill) {
  const MapHandle map = MeshOf(MeshBuilder()
                                   .Add({{0, 0, 0}, {4, 0, 3}, {4, 2, 3}, {0, 2, 0}})
                                   .Add({{4, 0, 3}, {8, 0, 0}, {8, 2, 0}, {4, 2, 3}})
                                   .data());
  const Path path = Asked(map, Between(Point{0, 1, 0}, Point{8, 1, 0})).path.value();
  EXPECT_THAT(PointsOf(path), ElementsAre(Point{0, 1, 0}, Point{4, 1, 3}, Point{8, 1, 0}));
  EXPECT_THAT(path.polygons, ElementsAre(0, 1, 1));
  EXPECT_EQ(path.cost, 8);
  EXPECT_EQ(path.length, 10);
  EXPECT_EQ(Turns(map, {0, 1, 0}, {8, 1, 0}).size(), 2);

  // An obstacle blocks only the part of a slope that is between its heights.
  const MapHandle capped = With(map, Obstacle{1, {{-1, -1}, {9, -1}, {9, 3}, {-1, 3}}, 1.5, 9});
  EXPECT_THAT(Checked(capped, {{0, 1, 0}, {8, 1, 0}}).blocked_point.value(), IsAt(2, 1, 1.5));
}

TEST(MeshCases, AnObstacleBlocksARidgeThatRisesIntoIt) {
  MeshData data = MeshBuilder().Add({{0, 0, 2}, {10, 0, 0}, {10, 10, 2}, {0, 10, 0}}).data();
  data.obstacles = {{1, {{4, 1}, {9, 6}, {6, 9}, {1, 4}}, 1.8, 5}};
  EXPECT_THAT(Checked(MeshOf(data), {{10, 0, 0}, {0, 10, 0}}).blocked_point.value(),
              IsAt(5.5, 4.5, 1.8));
}

TEST(MeshCases, APathMayCrossThousandsOfPolygons) {
  std::vector<std::string> rows;
  for (int i = 0; i < 30; ++i) {
    rows.emplace_back(200, '.');
    rows.emplace_back(200, '#').at(i % 2 == 0 ? 199 : 0) = '.';
  }
  const Path path = Asked(MeshOf(DrawnMesh(rows)), Between(Point{1, 0}, Point{1, 59})).path.value();
  EXPECT_NEAR(path.cost, 30 * std::hypot(198, 1) + 29, 1e-8);
  EXPECT_GT(path.polygons.size(), 5900);
}

TEST(MeshCases, PolygonsMayHaveManyCorners) {
  std::vector<Point> round(1000);
  for (size_t i = 0; i < round.size(); ++i)
    round[i] = {9 * std::cos(i * std::numbers::pi / 500), 9 * std::sin(i * std::numbers::pi / 500)};
  const MapHandle map = MeshOf(MeshBuilder().Add(round).data());
  const Path path = Asked(map, Between(Point{-8, 1}, Point{8, 1})).path.value();
  EXPECT_EQ(path.cost, 16);
  EXPECT_THAT(path.polygons, ElementsAre(0, 0));
}

TEST(MeshCases, RoutesBendByTheLawOfRefraction) {
  const MapHandle map =
      MeshOf(MeshBuilder().AddBox(-50, -9, 50, 0, 0, 3).AddBox(-50, 0, 50, 9, 0, 4).data());
  // The sines are 4/5 and 3/5.
  EXPECT_NEAR(Cost(map, {-4, -3}, {3, 4}), 35, 1e-4);
  // Along the cheap side, joined and left at the critical angle.
  EXPECT_NEAR(Cost(map, {-20, 1}, {20, 1}), 120 + 2 * std::sqrt(7), 1e-2);
  EXPECT_EQ(Cost(map, {0, -1}, {0, 1}, Costing(4, 3)), 6);
  EXPECT_EQ(Asked(map, Between(Point{0, -1}, Point{0, 1}, Costing(4, std::nullopt))).outcome,
            Outcome::kGoalBlocked);
}

TEST(MeshCases, AThinDearStripIsCrossedSquarely) {
  MeshData data = MeshBuilder()
                      .AddBox(-500, -9, 500, 0)
                      .AddBox(-500, 0, 500, 0.01, 0, 200)
                      .AddBox(-500, 0.01, 500, 9)
                      .data();
  // A bridge that is 2% dearer than wading.
  data.links = {{1, Point{0, -4}, Point{6, 4.01}, 12.24}};
  EXPECT_NEAR(Cost(MeshOf(data), {0, -4}, {6, 4.01}), 12, 0.01);
}

TEST(MeshCases, LinksJoinIslandsOneWayOrBoth) {
  MeshData data = DrawnMesh({".#."});
  data.links = {{5, Point{1, 0.5}, Point{2, 0.5}, 2, 7}};
  const MapHandle map = MeshOf(data);
  const Path path = Asked(map, Between(Point{0, 0.5}, Point{3, 0.5})).path.value();
  EXPECT_EQ(path.cost, 16);
  EXPECT_EQ(path.length, 2);
  EXPECT_THAT(path.link_ids, ElementsAre(5));
  EXPECT_THAT(path.link_steps, ElementsAre(1));
  EXPECT_EQ(Cost(map, {1, 0.5}, {2, 0.5}, Costing(7, 1)), 2);
  EXPECT_EQ(Cost(map, {0, 0.5}, {3, 0.5}, Costing(7, std::nullopt)), kInfinity);
  EXPECT_EQ(Cost(map, {3, 0.5}, {0, 0.5}), kInfinity);
  EXPECT_FALSE(Checked(map, {{2, 0.5}, {1, 0.5}}).clear);
  const Link off_the_edges = {5, Point{1.3, 0.5}, Point{1.7, 0.5}, 1};
  EXPECT_TRUE(Checked(With(map, off_the_edges), {{1.3, 0.5}, {1.7, 0.5}, {3, 0.5}}).clear);
  data.links[0].two_way = true;
  EXPECT_EQ(Cost(With(map, data.links[0]), {3, 0.5}, {0, 0.5}), 16);
  EXPECT_EQ(Cost(With(map, LinkRemoval{5}), {0, 0.5}, {3, 0.5}), kInfinity);
  EXPECT_EQ(Cost(With(map, BoxObstacle(1, 1.5, 0.2, 2.2, 0.8)), {0, 0.5}, {3, 0.5}), kInfinity);
}

TEST(MeshCases, ALinkAtTheEdgeOfBlockedGroundIsOpen) {
  MeshData data = DrawnMesh({".1."});
  data.links = {{1, Point{1 + 1e-15, 0.5}, Point{2 - 1e-15, 0.5}, 2}};
  EXPECT_NEAR(Cost(MeshOf(data), {0, 0.5}, {3, 0.5}), 4, 1e-9);
}

TEST(MeshCases, ATeleporterBehindTheStartIsTaken) {
  MeshData data = DrawnMesh({"........."});
  data.links = {{1, Point{0, 0.5}, Point{9, 0.5}, 0}};
  EXPECT_EQ(Cost(MeshOf(data), {1, 0.5}, {8, 0.5}), 2);
}

TEST(MeshCases, AShutDoorNeedsNoSearch) {
  const MapHandle open = MeshOf(DrawnMesh({"..#..",  //
                                           "....."}));
  const MapHandle shut = With(open, PolygonChange{6, 1});
  const PathAnswer answer = Asked(shut, Between(Point{0, 0}, Point{5, 0}));
  EXPECT_EQ(answer.outcome, Outcome::kNoPath);
  EXPECT_EQ(answer.expanded, 0);
  EXPECT_EQ(Cost(shut, {0, 1.5}, {5, 1.5}, Costing(1, 1)), 5);
  EXPECT_EQ(Cost(With(shut, PolygonChange{6, 0}), {0, 1.5}, {5, 1.5}), 5);
}

TEST(MeshCases, ObstaclesThatTouchLeaveNoGap) {
  const MapHandle open = MeshOf(MeshBuilder().AddBox(0, 0, 10, 10).data());
  const MapHandle one = With(open, BoxObstacle(1, 4, 0, 5, 8));
  EXPECT_THAT(Turns(one, {1, 4}, {8, 4}),
              ElementsAre(Point{1, 4}, Point{4, 8}, Point{5, 8}, Point{8, 4}));
  EXPECT_EQ(Cost(With(one, BoxObstacle(2, 4, 8, 5, 10)), {1, 4}, {8, 4}), kInfinity);
  EXPECT_EQ(Cost(With(one, BoxObstacle(2, 5, 8, 6, 10)), {1, 4}, {8, 4}), kInfinity);
  EXPECT_EQ(Cost(With(one, BoxObstacle(1, 4, 5, 5, 8)), {1, 4}, {8, 4}), 7);
  EXPECT_EQ(Cost(With(one, ObstacleRemoval{1}), {1, 4}, {8, 4}), 7);
}

TEST(MeshCases, OnePolygonMayHoldManyObstacles) {
  MeshData data = MeshBuilder().AddBox(0, 0, 15, 15).data();
  std::vector<std::string> rows(15, std::string(15, '.'));
  for (int y = 1; y < 15; y += 2) {
    for (int x = 1 + y / 2 % 2; x < 15; x += 2) {
      data.obstacles.push_back(BoxObstacle(data.obstacles.size(), x, y, x + 1, y + 1));
      rows[y][x] = '#';
    }
  }
  EXPECT_NEAR(Cost(MeshOf(data), {3, 0}, {12, 15}), Cost(MeshOf(DrawnMesh(rows)), {3, 0}, {12, 15}),
              1e-9);
}

}  // namespace
}  // namespace pathfinder::test
