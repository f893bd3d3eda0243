#include <random>

#include "client/formats/meshes/surface/plan.h"
#include "tests/client/formats/meshes/mesh_test.h"

namespace pathfinder::meshes {
namespace {

class BakeTest : public MeshFileTest {
 protected:
  BakeTest() { options_.bake.emplace(); }

  BakeOptions& agent() { return *options_.bake; }
};

TEST_F(BakeTest, AFloorOfSeveralTilesIsOneIslandThatKeepsTheRadiusFromItsEdge) {
  const Mesh mesh = Read("a.obj", ObjFloor(0, 0, 45, 30));
  EXPECT_EQ(Islands(mesh), 1);
  const Box box = BoxOf(mesh.vertices);
  for (const double margin : {box.least.x, box.least.z, 45 - box.most.x, 30 - box.most.z}) {
    EXPECT_GE(margin, 0.59);
    EXPECT_LE(margin, 0.91);
  }
  EXPECT_NEAR(PlanArea(mesh), (box.most.x - box.least.x) * (box.most.z - box.least.z), 0.01);
  EXPECT_THAT(file_.warnings, IsEmpty());
}

TEST_F(BakeTest, TheRadiusAndHeightDecideWhatADoorLetsThrough) {
  // One face, with a doorway 2 wide and 2.5 high cut out of it.
  const std::string level = ObjFloor(0, 0, 16, 10) + ObjFace({{8, 0, 0},
                                                              {8, 4, 0},
                                                              {8, 4, 10},
                                                              {8, 0, 10},
                                                              {8, 0, 6},
                                                              {8, 2.5, 6},
                                                              {8, 2.5, 4},
                                                              {8, 0, 4}});
  agent().radius = 0.4;
  EXPECT_EQ(Islands(Read("a.obj", level)), 1);
  agent().height = 3;
  EXPECT_EQ(Islands(Read("a.obj", level)), 2);
  agent() = {.radius = 1.2, .cell_size = 0.2};
  EXPECT_EQ(Islands(Read("a.obj", level)), 2);
}

TEST_F(BakeTest, TheClimbDecidesAStep) {
  const std::string level = ObjFloor(0, 0, 8, 8) + ObjFloor(8, 0, 8, 8, 0.6);
  EXPECT_EQ(Islands(Read("a.obj", level)), 1);
  agent().climb = 0.3;
  EXPECT_EQ(Islands(Read("a.obj", level)), 2);
}

TEST_F(BakeTest, TheSlopeDecidesARamp) {
  const std::string level = ObjFloor(0, 0, 6, 6) + ObjFloor(12, 0, 6, 6, 4) +
                            ObjFace({{6, 0, 0}, {6, 0, 6}, {12, 4, 6}, {12, 4, 0}});
  EXPECT_EQ(Islands(Read("a.obj", level)), 1);
  agent().slope = 30;
  EXPECT_EQ(Islands(Read("a.obj", level)), 2);
}

TEST_F(BakeTest, ALowClimbKeepsARampJustUnderTheSlope) {
  const std::string level = ObjFloor(0, 0, 6, 6) + ObjFloor(12, 0, 6, 6, 5.6) +
                            ObjFace({{6, 0, 0}, {6, 0, 6}, {12, 5.6, 6}, {12, 5.6, 0}});
  agent() = {.radius = 0.4, .climb = 0.3};
  EXPECT_EQ(Islands(Read("a.obj", level)), 1);
  EXPECT_THAT(file_.warnings, IsEmpty());
  agent().cell_size = 0.3;
  Read("a.obj", level);
  EXPECT_THAT(file_.warnings, ElementsAre(HasSubstr("degrees may be lost")));
}

TEST_F(BakeTest, TheMeshFollowsAHill) {
  const auto ground = [](double x, double z) {
    return Vertex{x, 3 * std::exp(-((x - 9) * (x - 9) + (z - 9) * (z - 9)) / 30), z};
  };
  std::string level;
  for (int x = 0; x < 18; ++x) {
    for (int z = 0; z < 18; ++z)
      level += ObjFace({ground(x, z), ground(x, z + 1), ground(x + 1, z + 1), ground(x + 1, z)});
  }
  const Mesh fine = Read("a.obj", level);
  EXPECT_NEAR(BoxOf(fine.vertices).most.y, 3, 0.5);
  for (const Vertex& vertex : fine.vertices)
    EXPECT_NEAR(vertex.y, ground(vertex.x, vertex.z).y, 0.5);
  options_.detail = false;
  const Mesh coarse = Read("a.obj", level);
  EXPECT_LT(coarse.corner_counts.size(), fine.corner_counts.size());
  EXPECT_GE(coarse.snap_height, 3.5 - BoxOf(coarse.vertices).most.y);
}

TEST_F(BakeTest, CentimetresWithZUp) {
  options_.z_up = true;
  agent() = {.radius = 40, .height = 180, .climb = 45};
  const Mesh mesh =
      Read("a.obj", ObjFace({{0, 0, 500}, {2000, 0, 500}, {2000, 1000, 500}, {0, 1000, 500}}));
  EXPECT_TRUE(mesh.z_up);
  const Box box = BoxOf(mesh.vertices);
  EXPECT_LE(box.most.y, 1000 - 40);
  EXPECT_GE(box.most.y, 1000 - 40 - 2 * 17);  // The radius and the edge are each rounded to a cell.
  EXPECT_NEAR(box.least.z, 500, 15);
  EXPECT_EQ(mesh.snap_height, 180) << "a point on the true floor must still be on the mesh";
}

TEST_F(BakeTest, HeapsOfRandomTrianglesGiveSoundMeshes) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> across(0, 24);
  for (int round = 0; round < 20; ++round) {
    std::string level = ObjFloor(0, 0, 24, 24);
    const auto corner = [&] {
      return Vertex{across(random), across(random) / (1 + round % 9), across(random)};
    };
    for (int i = 0; i < 2 + round % 20; ++i) level += ObjFace({corner(), corner(), corner()});
    EXPECT_GT(PlanArea(Read("a.obj", level)), 0) << round;
  }
}

TEST_F(BakeTest, WhatCannotBeBakedSaysWhy) {
  EXPECT_THAT(Try("a.obj", ObjFloor(0, 0, 1, 1)), IsRefused("nowhere for an agent of radius 0.6"));
  EXPECT_THAT(Try("a.obj", ObjFloor(0, 0, 1e5, 1e5)), IsRefused("too large for cells of 0.3"));
  EXPECT_THAT(Try("a.obj", ObjFloor(1e8, 0, 10, 10)), IsRefused("too far from 0"));
  EXPECT_THAT(Try("a.obj", ObjFloor(0, 0, 9, 9) + ObjFloor(0, 0, 9, 9, 5000)), IsRefused("rises"));
  agent().slope = NAN;
  EXPECT_THAT(Try("a.obj", ObjFloor(0, 0, 9, 9)), IsRefused("--agent-slope"));
}

}  // namespace
}  // namespace pathfinder::meshes
