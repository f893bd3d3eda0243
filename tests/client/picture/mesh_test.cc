#include "client/picture/mesh_picture.h"
#include "gmock/gmock.h"

namespace pathfinder::picture {
namespace {

class MeshPictureTest : public ::testing::Test {
 protected:
  void AddFloor(Spot least, Spot most, double height, char terrain = 0) {
    for (const Spot corner : {least, Spot{most.x, least.y}, most, Spot{least.x, most.y}}) {
      scene_.corners.push_back(scene_.vertices.size());
      scene_.vertices.push_back({corner, height});
    }
    scene_.corner_counts.push_back(4);
    scene_.terrain += terrain;
  }

  // A character is 1 by 2.
  std::string Drawn() const { return DrawText(scene_, {.columns = 10, .rows = 9}); }

  MeshScene scene_;
};

TEST_F(MeshPictureTest, ShowsFloorsTerrainObstaclesAndThePath) {
  AddFloor({0, 0}, {10, 2}, 0);
  AddFloor({0, 2}, {2, 6}, 0, 3);
  AddFloor({8, 2}, {10, 6}, 0, 1);
  scene_.obstacles = {{{{6, 0}, {7, 0}, {7, 6}, {6, 6}}, -1, 1}, {{{0, 0}, {9, 0}, {0, 9}}, 4, 5}};
  scene_.path = {{{0.5, 1}, 0}, {{4.5, 1}, 0}};
  scene_.starts = {scene_.path.front()};
  scene_.goals = {scene_.path.back()};
  EXPECT_EQ(Drawn(),
            "S***G.x...\n"
            "33######xx\n"
            "33######xx\n"
            "x -0.2 to 10.2, z -0.2 to 6.2\n");
  scene_.second_axis_up = true;
  EXPECT_THAT(Drawn(), ::testing::EndsWith("S***G.x...\nx -0.2 to 10.2, z 6.2 to -0.2\n"));
}

TEST_F(MeshPictureTest, AFloorAboveTheAnswerDoesNotHideIt) {
  AddFloor({0, 0}, {10, 2}, 0, 2);
  AddFloor({3, 0}, {6, 4}, 5, 7);
  EXPECT_THAT(Drawn(), ::testing::StartsWith("2227772222\n###777####\n"));
  scene_.starts = {{{0.5, 1}, 0}};
  EXPECT_THAT(Drawn(), ::testing::StartsWith("S222222222\n###777####\n"));
}

TEST_F(MeshPictureTest, ALargeMeshIsCroppedToTheAnswer) {
  for (double x = 0; x < 100; ++x) {
    for (double y = 0; y < 100; ++y) AddFloor({x, y}, {x + 1, y + 1}, 0);
  }
  scene_.starts = {{{50, 50}, 0}};
  EXPECT_EQ(MeshView(scene_, 100, 100, 1).Caption(), "x 33.6 to 66.4, z 33.6 to 66.4");
  scene_.starts = {{{1e300, -1e300}, 0}};
  EXPECT_EQ(MeshView(scene_, 100, 100, 1).Caption(), "x 83.9 to 100.3, z -0.3 to 16.1");
}

}  // namespace
}  // namespace pathfinder::picture
