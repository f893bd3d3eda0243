// Validation of grids, edits and graphs, and the sharing of tiles.

#include <cmath>

#include "gtest/gtest.h"
#include "server/engine/cells/values/grid.h"
#include "server/engine/cells/values/rules.h"
#include "server/engine/graph/graph.h"
#include "server/engine/grid/square_tiling.h"
#include "tests/support/plain_grid.h"
#include "tests/support/random_requests.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

TEST(GridTest, AnErrorNamesTheFieldAndItsValue) {
  const auto with = [](auto change) {
    PlainGrid grid = Draw(".../...");
    change(grid.header);
    return Grid::Create(SquareTiling(), {grid.header, grid.cells});
  };
  EXPECT_THAT(with([](auto& h) { h.width = 0; }), IsRefused("grid.width is 0"));
  EXPECT_THAT(with([](auto& h) { h.height = 8193; }), IsRefused("grid.height is 8193"));
  EXPECT_THAT(with([](auto& h) { h.width = 4; }), IsRefused("grid.cells has 6 bytes"));
  EXPECT_THAT(with([](auto& h) { h.frame.cell_size = -1; }), IsRefused("cell_size is -1"));
  EXPECT_THAT(with([](auto& h) { h.frame.yaw = NAN; }), IsRefused("yaw is nan"));
  EXPECT_THAT(with([](auto& h) { h.movement.diagonal_cost = 2.5; }), IsRefused("diagonal_cost"));
  EXPECT_THAT(with([](auto& h) { h.movement.terrain = {{2, 0}}; }), IsRefused("cost is 0"));
  EXPECT_THAT(with([](auto& h) { h.movement.terrain = {{2, 1}, {2, 3}}; }), IsRefused("twice"));
}

TEST(GridTest, BadEditsAreRefused) {
  const auto grid = Grid::Create(SquareTiling(), {Draw(".../...").header, "abcdef"}).value();
  const auto edited = [&](const std::vector<Edit>& edits) { return grid->Edited(edits); };
  EXPECT_THAT(edited({{{2, 0, 2, 1}, 1U}}), IsRefused("edits[0].region"));
  EXPECT_THAT(edited({{{0, 0, 1, 1}, 1U}, {{0, 0, 1, 1}, 256U}}), IsRefused("edits[1].terrain"));
  EXPECT_THAT(edited({{{0, 0, 2, 1}, "abc"}}), IsRefused("edits[0].cells"));
  EXPECT_THAT(edited(std::vector<Edit>(3, {{0, 0, 3, 2}, 1U})), IsRefused("twice the map"));
}

TEST(GridTest, AnEditCopiesOnlyItsTilesAndLeavesTheOriginal) {
  std::mt19937 random(1);
  PlainGrid plain = RandomGrid(random, 200, /*weighted=*/true);
  const auto meter = std::make_shared<MemoryMeter>();
  auto grid = Grid::Create(SquareTiling(), {plain.header, plain.cells}, meter).value();
  for (int i = 0; i < 50; ++i) {
    const Edit edit = RandomEdit(random, plain, 9);
    const size_t before = meter->bytes();
    const auto edited = grid->Edited({&edit, 1}).value();
    EXPECT_LT(meter->bytes() - before, 8000);
    ASSERT_EQ(grid->Cells(), plain.cells);
    plain.Apply(edit);
    ASSERT_EQ(edited->Cells(), plain.cells);
    EXPECT_EQ(edited->CountOf(9), std::ranges::count(plain.cells, 9));
    grid = edited;
  }
}

TEST(RulesTest, StepsAreWholeNumbersInNearlyTheStatedRatio) {
  std::mt19937 random(1);
  EXPECT_EQ(Rules(GridHeader(), {}).steps(), (Metric{2378, 3363}));
  for (int i = 0; i < 10'000; ++i) {
    Movement movement;
    const double excess = std::pow(random() / 0x1p32, i % 9);
    movement.diagonal_cost = i % 2 == 0 ? 1 + excess : 2 - excess;
    const Metric steps = Rules(GridHeader(), movement).steps();
    ASSERT_NEAR(steps.diagonal / steps.straight, *movement.diagonal_cost, 2e-7);
    ASSERT_EQ(steps.straight, std::floor(steps.straight));
    ASSERT_LE(steps.straight, 1e7 + 1);
  }
}

TEST(GraphTest, AnErrorNamesTheFieldAndItsValue) {
  const auto with = [](auto change) {
    GraphData graph = {3, {0, 1, 2}, {0, 0, 0}, {0, 1}, {1, 2}, {1, 0}, true, {0}, {1}};
    change(graph);
    return Graph::Create(graph);
  };
  EXPECT_OK(with([](auto&) {}));
  EXPECT_THAT(with([](auto& g) { g.node_count = 10'000'001; }),
              IsRefused("node_count is 10000001"));
  EXPECT_THAT(with([](auto& g) { g.y.pop_back(); }), IsRefused("graph.y has 2 items"));
  EXPECT_THAT(with([](auto& g) { g.y[1] = 91; }), IsRefused("node 1's position is (1,91)"));
  EXPECT_THAT(with([](auto& g) { g.heads[1] = 3; }), IsRefused("graph.heads[1] is 3"));
  EXPECT_THAT(with([](auto& g) { g.costs[0] = 1e-4; }), IsRefused("graph.costs[0] is 0.0001"));
  EXPECT_THAT(with([](auto& g) { g.costs[0] = NAN; }), IsRefused("graph.costs[0] is nan"));
  EXPECT_THAT(with([](auto& g) { g.no_turn_to[0] = 2; }), IsRefused("no_turn_to[0] is 2"));
  EXPECT_THAT(with([](auto& g) { g.no_turn_to[0] = 0; }), IsRefused("an edge out of node 1"));
  EXPECT_THAT(with([](auto& g) {
                g.tails.resize(1002);
                g.heads.resize(1002);
                g.costs.resize(1002);
              }),
              IsRefused("1001 edges out of node 0"));
}

}  // namespace

}  // namespace pathfinder::test
