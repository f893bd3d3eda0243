#include "client/picture/geometry.h"

#include <cmath>
#include <numbers>

#include "gmock/gmock.h"

namespace pathfinder::picture {
namespace {

class HexTilingTest : public ::testing::TestWithParam<formats::Layout> {
 protected:
  const Tiling tiling_{GetParam()};
};

TEST_P(HexTilingTest, ACellHoldsWhatIsWithinHalfAStepOfItsCentre) {
  Rect{-2, -2, 5, 5}.ForEachCell([&](Cell cell) {
    for (int turn = 0; turn < 24; ++turn) {
      const Spot spot = Toward(tiling_.Centre(cell), turn * std::numbers::pi / 12, 0.49);
      EXPECT_EQ(tiling_.CellAt(spot, 0), cell);
    }
  });
}

TEST_P(HexTilingTest, ACellHasSixNeighbours) {
  for (const Cell cell : {Cell{2, 2}, Cell{3, 3}}) {
    int neighbours = 0;
    for (int direction = 0; direction < kDirectionCount; ++direction)
      neighbours += tiling_.AngleOfStep(cell, direction).has_value();
    EXPECT_EQ(neighbours, 6);
  }
}

TEST_P(HexTilingTest, ALineIsAChainOfNeighbours) {
  Rect{0, 0, 9, 9}.ForEachCell([&](Cell end) {
    const std::vector<Cell> line = tiling_.Line({3, 4}, end);
    EXPECT_EQ(line.back(), end);
    for (size_t i = 1; i < line.size(); ++i) {
      const Spot from = tiling_.Centre(line[i - 1]);
      const Spot to = tiling_.Centre(line[i]);
      EXPECT_NEAR(std::hypot(to.x - from.x, to.y - from.y), 1, 1e-9);
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Layouts, HexTilingTest,
                         ::testing::Values(formats::Layout::kHexOddRows,
                                           formats::Layout::kHexEvenRows,
                                           formats::Layout::kHexOddColumns,
                                           formats::Layout::kHexEvenColumns));

}  // namespace
}  // namespace pathfinder::picture
