#include "server/engine/cells/index/two_way_steps.h"

#include <map>

#include "gtest/gtest.h"
#include "tests/support/engine.h"

namespace pathfinder::test {
namespace {

// A drawn map as a search sees it.
struct Ground {
  explicit Ground(absl::string_view drawing, Diagonals diagonals = Diagonals::kBothSidesOpen)
      : map(MapOf(Draw(drawing))), rules(GridOf(map).header(), Moving(diagonals)) {}

  MapHandle map;
  Rules rules;
  Scratch scratch;
  InterruptibleWork work{scratch, NeverInterrupt};
  GridView view{GridOf(map), rules, nullptr, work};
};

bool Suit(absl::string_view drawing, Diagonals diagonals = Diagonals::kBothSidesOpen) {
  Ground ground(drawing, diagonals);
  return TwoWaySteps::Suit(ground.view);
}

TEST(TwoWayStepsTest, SuitPatchesOfTerrainButNotNoiseUnlessNoStepIsDiagonal) {
  EXPECT_TRUE(Suit("....3333/....3333/..#.3333"));
  EXPECT_FALSE(Suit(".9.2/9.5./7.29"));
  EXPECT_TRUE(Suit(".9.2/9.5./7.29", Diagonals::kNever));
}

TEST(TwoWayStepsTest, CostTheSameBothWaysAndNeverMoreThanTheRealStep) {
  Ground ground(".9.2/9.5./7#29");
  TwoWaySteps steps(ground.view, Neighbours::Moves::kAll);
  std::map<std::pair<Node, Node>, double> costs;
  for (int32_t i = 0; i < 12; ++i) {
    const Cell cell = {i % 4, i / 4};
    if (!ground.view.IsOpen(cell)) continue;
    steps.ForEachSuccessor(NodeAt(cell), kNoNode,
                           [&](Node next, double cost) { costs[{NodeAt(cell), next}] = cost; });
  }
  ASSERT_EQ(costs.size(), 44);
  const Metric& lengths = ground.rules.steps();
  for (const auto& [step, cost] : costs) {
    const Cell from = CellOf(step.first);
    const Cell to = CellOf(step.second);
    const double rise = ground.view.WeightAt(to) - ground.view.WeightAt(from);
    const double real = lengths.Between(from, to) * ground.view.WeightAt(to);
    EXPECT_EQ(cost, costs.at({step.second, step.first}));
    EXPECT_LE(cost + lengths.straight / 2 * rise, real);
    if (from.x == to.x || from.y == to.y || rise <= 0) {
      EXPECT_EQ(cost + lengths.straight / 2 * rise, real);
    }
  }
}

}  // namespace
}  // namespace pathfinder::test
