#include "client/picture/png.h"

#include <png.h>

#include <set>
#include <tuple>

#include "client/picture/canvas.h"
#include "client/picture/mesh_picture.h"
#include "tests/client/picture/drawn_map.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temporary_folder.h"

namespace pathfinder::picture {
namespace {

std::tuple<int, int, int> Rgb(Colour colour) { return {colour.red, colour.green, colour.blue}; }

class PngTest : public ::testing::Test {
 protected:
  template <typename Scene>
  void Render(const Scene& scene) {
    ASSERT_OK(WritePng(scene, path_));
    image_ = {};
    image_.version = PNG_IMAGE_VERSION;
    ASSERT_NE(png_image_begin_read_from_file(&image_, path_.c_str()), 0);
    pixels_.resize(image_.width * image_.height);
    ASSERT_NE(png_image_finish_read(&image_, nullptr, pixels_.data(), 0, nullptr), 0);
  }

  // At fractions of the picture's width and height.
  std::tuple<int, int, int> At(double x, double y) const {
    return Rgb(pixels_.at(static_cast<int>(y * image_.height) * image_.width +
                          static_cast<int>(x * image_.width)));
  }

  std::tuple<int, int, int> AtPixel(double x, double y) const {
    return At(x / image_.width, y / image_.height);
  }

  test::TemporaryFolder folder_;
  std::filesystem::path path_ = folder_.path() / "a.png";
  png_image image_ = {};
  std::vector<Colour> pixels_;
};

TEST_F(PngTest, AMeshShowsItsFloorAndTheAnswer) {
  MeshScene scene;
  scene.vertices = {{{0, 0}, 0}, {{100, 0}, 0}, {{0, 100}, 0}};
  scene.corners = {0, 1, 2};
  scene.corner_counts = {3};
  scene.terrain = {0};
  scene.path = {{{11, 11}, 0}, {{50, 11}, 0}, {{50, 37}, 0}};
  scene.link_steps = {1};
  scene.starts = {scene.path.front()};
  scene.goals = {scene.path.back()};
  Render(scene);
  EXPECT_EQ(At(0.125, 0.125), Rgb(kStartColour));
  EXPECT_EQ(At(0.3, 0.125), Rgb(kPathColour));
  EXPECT_EQ(At(0.5, 0.25), Rgb(kGroundColour));  // A link is not walked.
  EXPECT_EQ(At(0.5, 0.375), Rgb(kGoalColour));
  EXPECT_EQ(At(0.8, 0.8), Rgb(kWallColour));
}

TEST_F(PngTest, ASmallMapIsEnlargedAndShowsEachThingInItsCell) {
  const formats::GridMap map = DrawnMap("...../.#.../..9../...../.....");
  GridScene scene;
  scene.map = &map;
  scene.path = {{0, 0}, {4, 0}};
  scene.starts = {{0, 0}};
  scene.goals = {{4, 0}};
  scene.range = {{{0, 4}, 0}, {{1, 4}, 1}};
  Render(scene);
  EXPECT_EQ(image_.width, 320);
  EXPECT_EQ(At(0.1, 0.1), Rgb(kStartColour));
  EXPECT_EQ(At(0.5, 0.1), Rgb(kPathColour));
  EXPECT_EQ(At(0.9, 0.1), Rgb(kGoalColour));
  EXPECT_EQ(At(0.9, 0.9), Rgb(kGroundColour));
  EXPECT_EQ((std::set{At(0.9, 0.9), At(0.3, 0.3), At(0.5, 0.5), At(0.1, 0.9), At(0.3, 0.9)}).size(),
            5);
  scene.y_up = true;
  Render(scene);
  EXPECT_EQ(At(0.1, 0.9), Rgb(kStartColour));
}

TEST_F(PngTest, AShortPathOnALargeMapIsZoomedIn) {
  const formats::GridMap map = formats::BlankGrid(2000, 2000).value();
  GridScene scene;
  scene.map = &map;
  scene.path = {{100, 100}, {120, 120}};
  Render(scene);
  EXPECT_EQ(At(0.45, 0.45), Rgb(kPathColour));
}

TEST_F(PngTest, HexagonsLieWhereTheirLayoutSays) {
  using enum formats::Layout;
  formats::GridMap map = DrawnMap(".../.#./...");
  GridScene scene;
  scene.map = &map;
  // The wall's centre, along and across the shifted lines, at 64 pixels a cell.
  constexpr double kAcross = 92.4;
  for (const auto& [layout, along] : {std::pair(kHexOddRows, 128),
                                      {kHexEvenRows, 96},
                                      {kHexOddColumns, 128},
                                      {kHexEvenColumns, 96}}) {
    map.layout = layout;
    Render(scene);
    const auto at = [&, centre = along](double more_along, double more_across) {
      return map.layout >= kHexOddColumns ? AtPixel(kAcross + more_across, centre + more_along)
                                          : AtPixel(centre + more_along, kAcross + more_across);
    };
    for (const int sign : {-1, 1}) {
      EXPECT_EQ(at(sign * 29, 0), Rgb(kWallColour));
      EXPECT_EQ(at(sign * 35, 0), Rgb(kGroundColour));
      EXPECT_EQ(at(0, sign * 34), Rgb(kWallColour));
      EXPECT_EQ(at(sign * 28, sign * 28), Rgb(kGroundColour));
    }
  }
}

TEST_F(PngTest, LevelsStandSideBySideInThePathsOrder) {
  const formats::GridMap map = DrawnLevels({"...", "...", "..."});
  GridScene scene;
  scene.map = &map;
  scene.starts = {{0, 0, 2}};
  scene.goals = {{2, 0, 0}};
  Render(scene);
  EXPECT_EQ(image_.width, 16 + 192 + 16 + 192 + 16);
  EXPECT_EQ(AtPixel(16 + 32, 36 + 32), Rgb(kStartColour));
  EXPECT_EQ(AtPixel(224 + 160, 36 + 32), Rgb(kGoalColour));
  EXPECT_EQ(AtPixel(224 + 32, 36 + 32), Rgb(kGroundColour));
  scene.level = 0;
  Render(scene);
  EXPECT_EQ(image_.width, 16 + 192 + 16);
  EXPECT_EQ(AtPixel(16 + 160, 36 + 32), Rgb(kGoalColour));
}

TEST_F(PngTest, ShowsWhichWayALinkOrABarFaces) {
  formats::GridMap map = DrawnMap(".../...");
  map.links = {{1, {0, 0}, {2, 0}}};
  map.barred = {0, 0, 0, 0, 1 << 6, 0};
  GridScene scene;
  scene.map = &map;
  Render(scene);
  EXPECT_EQ(AtPixel(32, 32), Rgb(kLinkColour));
  EXPECT_EQ(AtPixel(160, 32), Rgb(kWhite));
  EXPECT_EQ(AtPixel(96, 68), Rgb(kBarredColour));
  EXPECT_EQ(AtPixel(96, 123), Rgb(kGroundColour));
}

TEST_F(PngTest, ALargeAgentsPathRunsThroughItsMiddle) {
  formats::GridMap map = DrawnMap("....../....../......");
  map.movement.agent_size = 2;
  GridScene scene;
  scene.map = &map;
  scene.path = {{0, 0}, {4, 0}};
  Render(scene);
  EXPECT_EQ(AtPixel(200, 64), Rgb(kPathColour));
  EXPECT_EQ(AtPixel(200, 110), Rgb(Mix(kGroundColour, kPathColour, 0.2)));
  EXPECT_EQ(AtPixel(200, 150), Rgb(kGroundColour));
  EXPECT_EQ(AtPixel(100, 128), Rgb(kStartColour));
}

TEST_F(PngTest, ARouteIsDrawnNorthUp) {
  const std::vector<double> x = {7, 7, 7.01};
  const std::vector<double> y = {43, 43.01, 43.01};
  const std::vector<uint32_t> tails = {0, 1};
  const std::vector<uint32_t> heads = {1, 2};
  Render(GraphScene{x, y, tails, heads, true, {0, 1, 2}, {}, {}});
  EXPECT_LT(image_.width, image_.height);  // A degree of longitude is the shorter.
  EXPECT_EQ(At(0.107, 0.917), Rgb(kStartColour));
  EXPECT_EQ(At(0.893, 0.083), Rgb(kGoalColour));
  EXPECT_EQ(At(0.5, 0.083), Rgb(kPathColour));
}

TEST_F(PngTest, SaysWhyItCannotDraw) {
  constexpr auto kCannot = absl::StatusCode::kFailedPrecondition;
  EXPECT_THAT(WritePng(GraphScene(), path_), test::FailsWith(kCannot, "no coordinates"));
  const std::vector<double> one = {0};
  GraphScene scene{one, one, {}, {}, false, {1}, {}, {}};
  EXPECT_THAT(WritePng(scene, path_), test::FailsWith(kCannot, "does not fit"));
  scene.route = {0};
  EXPECT_THAT(WritePng(scene, folder_.path() / "absent/a.png"),
              test::FailsWith(absl::StatusCode::kInvalidArgument, "a.png: No such file"));
}

}  // namespace

}  // namespace pathfinder::picture
