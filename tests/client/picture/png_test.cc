#include "client/picture/png.h"

#include <png.h>

#include <set>
#include <tuple>

#include "client/picture/canvas.h"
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

  test::TemporaryFolder folder_;
  std::filesystem::path path_ = folder_.path() / "a.png";
  png_image image_ = {};
  std::vector<Colour> pixels_;
};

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
