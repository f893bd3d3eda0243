#include <numbers>

#include "tests/client/formats/world_test.h"

namespace pathfinder::formats {
namespace {

// Where the API says that a hexagon's centre is.
Point CentreByTheApi(const GridMap& map, int x, int y) {
  const bool rows = map.layout == Layout::kHexOddRows || map.layout == Layout::kHexEvenRows;
  const bool odd = map.layout == Layout::kHexOddRows || map.layout == Layout::kHexOddColumns;
  const int line = rows ? y : x;
  const double along = (rows ? x : y) + ((line % 2 == 1) == odd ? 1 : 0.5);
  const double across = line * std::numbers::sqrt3 / 2 + 1 / std::numbers::sqrt3;
  const Frame& frame = map.frame;
  return {frame.origin_x + (rows ? along : across) * frame.cell_size,
          frame.origin_y + (rows ? across : along) * frame.cell_size * frame.y_scale};
}

class HexagonsTest : public WorldTest {
 protected:
  HexagonsTest() { Stagger("y", "odd"); }

  // Rows are 14 by 9 pixels apart, and columns 10 by 12.
  void Stagger(const std::string& axis, const std::string& index) {
    grid_ = absl::Substitute(
        "orientation='hexagonal' tilewidth='14' tileheight='12' hexsidelength='6' "
        "staggeraxis='$0' staggerindex='$1'",
        axis, index);
  }
};

TEST_F(HexagonsTest, CentresAreTheEditorsInEveryStaggerAndFromEveryCorner) {
  for (const std::string axis : {"x", "y"}) {
    for (const std::string index : {"odd", "even"}) {
      Stagger(axis, index);
      for (const auto [left, top] : {Step{0, 0}, Step{-3, -2}, Step{-16, -1}, Step{5, 7}}) {
        SCOPED_TRACE(absl::StrCat(axis, " ", index, " from ", left, ",", top));
        const auto file = ReadMap("#../..#", "", absl::Substitute("x='$0' y='$1'", left, top));
        ASSERT_EQ(Drawn(file), "#../..#");
        for (int cell = 0; cell < 6; ++cell) {
          const int x = cell % 3 + left;
          const int y = cell / 3 + top;
          const int shifted = ((axis == "x" ? x : y) % 2 != 0) == (index == "odd") ? 1 : 0;
          const Point centre = CentreByTheApi(file->map, x - left, y - top);
          EXPECT_NEAR(centre.x, axis == "x" ? 10 * x + 7 : 14 * x + 7 + 7 * shifted, 1e-9);
          EXPECT_NEAR(centre.y, axis == "x" ? 12 * y + 6 + 6 * shifted : 9 * y + 6, 1e-9);
        }
      }
    }
  }
}

TEST_F(HexagonsTest, OddSizesAreRoundedAsTheEditorDrawsThem) {
  grid_ = "orientation='hexagonal' tilewidth='15' tileheight='13' hexsidelength='6'";
  const Point centre = CentreByTheApi(ReadMap("#./..")->map, 1, 1);
  EXPECT_NEAR(centre.x, 28, 1e-9);
  EXPECT_NEAR(centre.y, 15, 1e-9);
}

TEST_F(HexagonsTest, AShapeBlocksTheCentresInsideItOrElseTheCellUnderIt) {
  const auto read = [&](const std::string& box) {
    return Drawn(ReadMap(".../.../...", ObjectLayer("Collision", "<object " + box + "/>")));
  };
  EXPECT_EQ(read("x='10' y='2' width='20' height='16'"), ".#./##./...");
  EXPECT_EQ(read("x='38' y='12' width='2' height='2'"), ".../..#/...");
  Stagger("x", "even");
  EXPECT_EQ(read("x='0' y='10' width='30' height='4'"), "#.#/.../...");
}

TEST_F(HexagonsTest, ALineBarsTheStepsThatCrossIt) {
  const auto read = [&](const std::string& points) {
    return Summarize(
        *ReadMap(".../.../...",
                 ObjectLayer("Collision", "<object><polyline points='" + points + "'/></object>")));
  };
  EXPECT_THAT(read("14,0 14,9 21,12 21,18 14,21 14,30"), HasSubstr("barred    10 steps"));
  EXPECT_THAT(read("14,0 14,9 21,12 21,18 14,21 14,30"),
              HasSubstr("regions   2; the largest has 66.7%"));
  EXPECT_THAT(read("14,0 14,9 21,12 21,18"), HasSubstr("regions   1\n"));
}

TEST_F(HexagonsTest, SidesOfSquaresAreIgnoredWithAWarning) {
  tiles_ = {PropertyList("enter_from=")};
  const auto file = ReadMap("#2");
  EXPECT_EQ(Drawn(file), "#.");
  EXPECT_THAT(file->warnings, ElementsAre(HasSubstr("ignored one-sided properties")));
}

TEST_F(HexagonsTest, BadMeasuresAreRefused) {
  Stagger("z", "odd");
  EXPECT_THAT(ReadMap("."), IsRefused("'staggeraxis' is 'z'"));
  grid_ = "orientation='hexagonal' tilewidth='14' tileheight='12' hexsidelength='-12'";
  EXPECT_THAT(ReadMap("."), IsRefused("'hexsidelength' not negative"));
}

TEST_F(HexagonsTest, PlainGridsTakeALayoutAndOthersRefuseOne) {
  options_.layout = Layout::kHexOddRows;
  const auto file = Read("a.txt", "# . #\n . # .\n");
  ASSERT_EQ(Drawn(file), "#.#/.#.");
  EXPECT_THAT(Summarize(*file), HasSubstr("layout    hexagons, with odd rows shifted"));
  EXPECT_THAT(Summarize(*Read("a.txt", "#.\n.#")), HasSubstr("regions   1\n"));
  EXPECT_THAT(ReadMap("."), IsRefused("--layout does not apply"));
  options_.layout = Layout::kHexEvenRows;
  EXPECT_THAT(Summarize(*Read("a.txt", "#.\n.#")), HasSubstr("regions   2;"));
}

}  // namespace

}  // namespace pathfinder::formats
