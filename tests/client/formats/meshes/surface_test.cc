// Welding, stitching and splitting, through OBJ files.

#include <numbers>
#include <random>

#include "client/formats/meshes/surface/plan.h"
#include "tests/client/formats/meshes/mesh_test.h"

namespace pathfinder::meshes {
namespace {

using SurfaceTest = MeshFileTest;

TEST(TurnTest, IsExactWhereDoublesRound) {
  // b and c lie on the line z = x, so the turn is the sign of a's z less its x.
  const double unit = std::nextafter(0.5, 1.0) - 0.5;
  for (int i = 0; i < 32; ++i) {
    for (int j = 0; j < 32; ++j) {
      ASSERT_EQ(Turn({0.5 + i * unit, 0, 0.5 + j * unit}, {12, 0, 12}, {24, 0, 24}),
                (j > i) - (j < i));
    }
  }
}

TEST_F(SurfaceTest, CopiesOfAVertexAreWeldedWhateverTheWinding) {
  const Mesh mesh = Read("a.obj", ObjFace({{0, 0, 0}, {4, 0, 0}, {4, 0, 4}}) +
                                      ObjFace({{0.0001, 0, 0}, {0, 0, 4}, {4, 0.0001, 4}}));
  EXPECT_THAT(mesh.vertices, SizeIs(4));
  EXPECT_EQ(Islands(mesh), 1);
  EXPECT_THAT(file_.warnings, IsEmpty());
}

TEST_F(SurfaceTest, AGapIsKeptUnlessWeldSpansIt) {
  const std::string floors = ObjFloor(0, 0, 4, 4) + ObjFloor(4.05, 1, 4, 2);
  EXPECT_EQ(Islands(Read("a.obj", floors)), 2);
  options_.weld = 0.1;
  EXPECT_EQ(Islands(Read("a.obj", floors)), 1);
}

TEST_F(SurfaceTest, FacesThatMeetAlongPartOfAnEdgeShareJustThatPart) {
  const Mesh mesh = Read("a.obj", ObjFloor(0, 0, 4, 10) + ObjFloor(4, 6, 4, 10));
  EXPECT_THAT(mesh.corner_counts, ElementsAre(5, 5));
  std::vector<Vertex> shared;
  for (size_t i = 0; i < mesh.vertices.size(); ++i) {
    if (std::ranges::count(mesh.corners, i) == 2) shared.push_back(mesh.vertices[i]);
  }
  EXPECT_THAT(shared, ::testing::UnorderedElementsAre(Vertex{4, 0, 6}, Vertex{4, 0, 10}));
}

TEST_F(SurfaceTest, ACornerAloneJoinsNothing) {
  EXPECT_EQ(Islands(Read("a.obj", ObjFloor(0, 0, 1, 1) + ObjFloor(1, 1, 1, 1))), 2);
}

TEST_F(SurfaceTest, AStepIsJoinedAndALedgeIsNot) {
  const std::string riser = ObjFace({{4, 0, 0}, {4, 0, 4}, {4, 0.3, 4}, {4, 0.3, 0}});
  EXPECT_EQ(Islands(Read("a.obj", ObjFloor(0, 0, 4, 4) + riser + ObjFloor(4, 0, 4, 4, 0.3))), 1);
  EXPECT_THAT(file_.warnings, ElementsAre("dropped 1 face with no area from above, at 4,0,0"));
  const std::string ledge = ObjFloor(0, 0, 4, 4) + ObjFloor(4, 0, 4, 4, 0.8);
  EXPECT_EQ(Islands(Read("a.obj", ledge)), 2);
  options_.climb = 1;
  EXPECT_EQ(Islands(Read("a.obj", ledge)), 1);
}

TEST_F(SurfaceTest, TheSideOfARampIsNotJoinedToTheFloorBesideIt) {
  const std::string ramp = ObjFace({{4, 0, 0}, {4, 3, 8}, {6, 3, 8}, {6, 0, 0}});
  EXPECT_EQ(Islands(Read("a.obj", ObjFloor(0, 0, 4, 8) + ramp)), 2);
}

TEST_F(SurfaceTest, AStepThatTakesPartOfAnEdgeLeavesTheRestJoined) {
  const Mesh mesh =
      Read("a.obj", ObjFloor(0, 0, 10, 4, 0.4) + ObjFloor(0, 4, 10, 4) + ObjFloor(4, 4, 2, 1, 0.2));
  // A riser under each of the three pieces of the platform's edge.
  EXPECT_THAT(mesh.corner_counts, ElementsAre(6, 4, 4, 4, 4, 4));
  EXPECT_EQ(Islands(mesh), 1);
}

TEST_F(SurfaceTest, ASpiralStairKeepsItsHeightAtThePole) {
  const auto rim = [](int step, double y) {
    return Vertex{5 * std::cos(step * 0.5), y, 5 * std::sin(step * 0.5)};
  };
  std::string text;
  for (int i = 0; i < 48; ++i)
    text += ObjFace({{0, i * 0.2, 0}, rim(i, i * 0.2), rim(i + 1, i * 0.2)});
  const Mesh mesh = Read("a.obj", text);
  EXPECT_EQ(Islands(mesh), 1);
  for (int i = 0; i < 48 * 3; ++i) {
    const int tread = i / 3;
    EXPECT_NEAR(mesh.vertices[mesh.corners.at(i)].y, tread * 0.2, 0.5);
  }
}

TEST_F(SurfaceTest, WhatMayBeMisreadIsSaid) {
  Read("a.obj", ObjFloor(0, 0, 4, 4) + ObjFace({{4, 0, 0}, {4, 0, 4}, {5, 3, 4}, {5, 3, 0}}));
  EXPECT_THAT(file_.warnings, ElementsAre(HasSubstr("add --bake")));
  EXPECT_THAT(Try("a.obj", ObjFloor(5e6, 0, 1, 1)), IsRefused("--weld"));
  options_.weld = 0.001;
  EXPECT_EQ(PlanArea(Read("a.obj", ObjFloor(5e6, 0, 1, 1))), 1);
}

TEST_F(SurfaceTest, WhatIsDroppedIsReported) {
  const Mesh mesh =
      Read("a.obj", ObjFloor(0, 0, 4, 4) + ObjFace({{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}}) +
                        ObjFace({{10, 0, 0}, {18, 0, 8}, {18, 0, 0}, {10, 0, 2}}));
  EXPECT_EQ(PlanArea(mesh), 16);
  EXPECT_THAT(file_.warnings,
              ElementsAre("dropped 1 face that the file repeats, at 0,0,0",
                          "dropped 1 face whose outline crosses itself, at 10,0,0"));
}

TEST_F(SurfaceTest, AThirdFaceOnAnEdgeIsCutOff) {
  const std::string ramp = ObjFace({{4, 0, 0}, {4, 0, 4}, {8, 2, 4}, {8, 2, 0}});
  const Mesh mesh = Read("a.obj", ObjFloor(0, 0, 4, 4) + ObjFloor(4, 0, 4, 4) + ramp);
  EXPECT_THAT(IslandSizes(mesh), ElementsAre(2, 1));
  EXPECT_THAT(file_.warnings, ElementsAre("closed 1 edge where overlapping faces meet, at 4,0,2"));
}

TEST_F(SurfaceTest, RandomStarsAreSplitIntoConvexPartsOfTheSameArea) {
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    std::vector<Vertex> star(5 + round);
    for (size_t i = 0; i < star.size(); ++i) {
      const double angle = 2 * std::numbers::pi * i / star.size();
      const double radius = 20.0 + random() % 80;
      star[i] = {std::round(radius * std::cos(angle)), 0, std::round(radius * std::sin(angle))};
    }
    double area = 0;
    for (size_t i = 0; i < star.size(); ++i)
      area += PlanCross(star[i], star[(i + 1) % star.size()]);
    const Mesh mesh = Read("a.obj", ObjFace(star));
    ASSERT_EQ(PlanArea(mesh), area / 2) << round;
    ASSERT_EQ(Islands(mesh), 1) << round;
  }
}

// Rows of bricks of random lengths, turned, far from 0 and rounded to 32 bits.
TEST_F(SurfaceTest, ABrickFloorHasNoOpenEdgeButItsRim) {
  std::mt19937 random(2);
  for (const double angle : {0.0, 0.3, 1.0, 2.5}) {
    const auto at = [&](int u, int v) {
      return Vertex{static_cast<float>(1000 + u * std::cos(angle) - v * std::sin(angle)), 0,
                    static_cast<float>(-2000 + u * std::sin(angle) + v * std::cos(angle))};
    };
    std::string text;
    for (int v = 0; v < 20; ++v) {
      for (int u = 0, end = 0; u < 30; u = end) {
        end = std::min<int>(30, u + 1 + random() % 7);
        text += ObjFace({at(u, v), at(end, v), at(end, v + 1), at(u, v + 1)});
      }
    }
    const Mesh mesh = Read("a.obj", text);
    std::set<std::pair<uint32_t, uint32_t>> open;
    size_t first = 0;
    for (const size_t count : mesh.corner_counts) {
      for (size_t i = 0; i < count; ++i) {
        const uint32_t from = mesh.corners[first + i];
        const uint32_t to = mesh.corners[first + (i + 1) % count];
        if (open.erase({to, from}) == 0) open.emplace(from, to);
      }
      first += count;
    }
    double rim = 0;
    for (const auto& [from, to] : open) rim += Length(mesh.vertices[to] - mesh.vertices[from]);
    EXPECT_NEAR(rim, 100, 0.01) << angle;
    EXPECT_NEAR(PlanArea(mesh), 600, 0.05) << angle;
    EXPECT_THAT(file_.warnings, IsEmpty());
  }
}

TEST_F(SurfaceTest, AFaceWithMoreNeighboursThanAPolygonHasCornersIsSplit) {
  std::string text = ObjFloor(0, 0, 2500, 10);
  for (int x = 0; x < 2500; ++x) text += ObjFloor(x, 10, 1, 1);
  const Mesh mesh = Read("a.obj", text);
  EXPECT_LE(std::ranges::max(mesh.corner_counts), 1000);
  EXPECT_EQ(Islands(mesh), 1);
  EXPECT_EQ(PlanArea(mesh), 2500 * 11);
}

TEST_F(SurfaceTest, ZUpKeepsTheFilesCoordinates) {
  const std::string floor = ObjFace({{0, 0, 7}, {4, 0, 7}, {4, 3, 7}});
  EXPECT_THAT(Try("a.obj", floor), IsRefused("add --up z"));
  options_.z_up = true;
  const Mesh mesh = Read("a.obj", floor);
  EXPECT_TRUE(mesh.z_up);
  EXPECT_THAT(mesh.vertices, ElementsAre(Vertex{0, 0, 7}, Vertex{4, 0, 7}, Vertex{4, 3, 7}));
  EXPECT_THAT(Try("a.obj", ObjFloor(0, 0, 4, 4)), IsRefused("add --up y"));
}

}  // namespace
}  // namespace pathfinder::meshes
