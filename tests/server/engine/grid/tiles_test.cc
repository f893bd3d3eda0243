// Tile matrices, searches over them, and the mending of indexes, against brute force.

#include <bit>
#include <map>
#include <random>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/engine/cells/search/grid_estimate.h"
#include "server/engine/cells/search/grid_query.h"
#include "server/engine/cells/spaces/neighbours.h"
#include "server/engine/cells/tiles/tile_matrix.h"
#include "tests/support/engine.h"
#include "tests/support/grid_oracle.h"
#include "tests/support/random_worlds.h"
#include "tests/support/reference_grid.h"
#include "tests/support/status_matchers.h"
#include "tests/support/verdict.h"

namespace pathfinder::test {
namespace {

// The matrix of a map that is one tile, as the costs that each kernel gives from each source.
void ExpectDijkstrasCosts(const PlainGrid& grid, const TileKernels& kernels, int& wide_matrices) {
  const MapHandle map = MapOf(grid);
  const Rules rules(GridOf(map), {});
  Scratch scratch;
  InterruptibleWork work(scratch, NeverInterrupt);
  GridView view(GridOf(map), rules, nullptr, work);
  RowMemory memory = RowMemory::OnHeap(nullptr);
  const TileMatrix matrix({view, {0, 0}}, view, memory, kernels);
  wide_matrices += matrix.is_wide();
  const TileLattice lattice(GridOf(map).bounds());
  const auto cell_at = [&](int border) {
    return lattice.SideOf({0, 0}, border / kSideLanes).CellAt(border % kSideLanes);
  };
  const ReferenceGrid reference(grid, {}, std::nullopt);

  for (int source = 0; source < kBorderCells; ++source) {
    std::array<SideLabels, 4> sides{};
    for (SideLabels& side : sides) {
      side.costs.fill(kInfinity);
      side.remaining.fill(5);
    }
    sides[source / kSideLanes].costs[source % kSideLanes] = 0;
    uint64_t lowered = 0;
    const uint32_t sources = matrix.SourcesOn(source / kSideLanes);
    if (const uint32_t bit = 1U << source % kSideLanes; (sources & bit) != 0) {
      const std::byte* row = matrix.FirstRowOn(source / kSideLanes) +
                             std::popcount(sources & (bit - 1)) * matrix.row_bytes();
      // Only the second may win: the others are dearer by a fraction, and by too much for an
      // int32_t.
      const std::array<Departure, 3> departures = {{{row, 64.5, 6}, {row, 0, 7}, {row, 1e17, 8}}};
      lowered = (matrix.is_wide() ? kernels.relax_wide : kernels.relax_narrow)(
          departures, matrix.unit(), {&sides[0], &sides[1], &sides[2], &sides[3]});
    }
    const std::vector<double> right = reference.Dijkstra({cell_at(source)});
    for (int target = 0; target < kBorderCells; ++target) {
      const double cost = right[grid.IndexOf(cell_at(target))];
      ASSERT_EQ(lowered >> target & 1, target != source && cost != kInfinity)
          << source << " to " << target;
      if ((lowered >> target & 1) == 0) continue;
      const SideLabels& side = sides[target / kSideLanes];
      const int lane = target % kSideLanes;
      ASSERT_TRUE(IsClose(rules.ToCost(side.costs[lane]), cost));
      ASSERT_EQ(side.keys[lane], side.costs[lane] + 5);
      ASSERT_EQ(side.parents[lane], 7);
      ASSERT_NE(matrix.SourcesOn(target / kSideLanes) >> lane & 1, 0)
          << "it would have no estimate";
      double walked = 0;
      Cell later = cell_at(target);
      matrix.WayAcross({0, 0}, source, cell_at(source), later).TraceBack([&](Cell turn) {
        while (later != turn) {
          const Cell cell = later + StepToward(later, turn);
          walked += reference.StepCost(cell, std::exchange(later, cell));
        }
      });
      ASSERT_TRUE(IsClose(walked, cost));
    }
  }
}

TEST(Tiles, EveryKernelGivesDijkstrasCostsAndWaysOfThoseCosts) {
  for (const TileKernels& kernels : TileKernels::Available()) {
    int wide_matrices = 0;
    for (int seed = 0; seed < 16; ++seed) {
      SCOPED_TRACE(seed);
      std::mt19937 random(seed);
      PlainGrid grid = FilledGrid(kTileSpan, kTileSpan);
      for (char& terrain : grid.cells) terrain = AnyOf<char>(random, {0, 0, 0, 1, 2, 3, 9});
      for (int i = 0; i < 40; ++i) grid.Bar(RandomCell(random, grid), Between(random, 0, 7));
      grid.header.movement = Moving(static_cast<Diagonals>(seed % 4));
      if (seed >= 8) grid.header.movement.terrain = {{2, 1.0 / 3}, {3, 1e6}};
      ExpectDijkstrasCosts(grid, kernels, wide_matrices);
    }
    EXPECT_EQ(wide_matrices, 8);
  }
}

TEST(Tiles, EveryKernelBoundsASideAsItsCellsAreBoundedOneByOne) {
  int lanes_compared = 0;
  for (int seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const PlainGrid grid = RandomWorld(random, 50, 1);
    const MapHandle map = Indexed(MapOf(grid));
    const Traveller traveller;
    GridQuery query(dynamic_cast<const GridMap&>(*map), On(map), traveller);
    const std::array goals = {Goal{RandomCell(random, grid), 0}, Goal{RandomCell(random, grid), 1}};
    const GridEstimate estimate(query.view(), std::span(goals).first(1 + seed % 2), query.usable());
    const TileLattice lattice(query.grid().bounds());
    lattice.ForEachTileOver(query.grid().bounds(), [&](Cell tile) {
      const Side side = lattice.SideOf(tile, Between(random, 0, 3));
      uint32_t wanted = 0;
      for (int lane = 0; lane < kSideLanes; ++lane)
        wanted |= uint32_t{query.view().IsOpen(side.CellAt(lane))} << lane;
      if (wanted == 0) return;
      SideGround ground;
      estimate.Survey(side, wanted, ground);
      for (const TileKernels& kernels : TileKernels::Available()) {
        SideValues bounds;
        estimate.Along(side, wanted, ground, kernels, bounds);
        for (uint32_t rest = wanted; rest != 0; rest &= rest - 1, ++lanes_compared) {
          const int lane = std::countr_zero(rest);
          ASSERT_EQ(bounds[lane], estimate(side.CellAt(lane)));
        }
      }
    });
  }
  EXPECT_GT(lanes_compared, 500);
}

// On such ground a side's cells are reached again and again, in any order.
TEST(Tiles, EveryPathOverRandomCostsIsDijkstras) {
  std::mt19937 random(1);
  PlainGrid grid = FilledGrid(130, 130);
  for (char& terrain : grid.cells) terrain = AnyOf<char>(random, {0, 2, 3, 4, 5, 6, 7, 8, 9});
  const MapHandle map = Indexed(MapOf(grid));
  const ReferenceGrid reference(grid, {}, std::nullopt);
  for (int starts = 0; starts < 20; ++starts) {
    const Cell start = RandomCell(random, grid);
    const std::vector<double> right = reference.Dijkstra({start});
    for (int goals = 0; goals < 200; ++goals) {
      const Cell goal = RandomCell(random, grid);
      const double cost = FindPath(On(map), Between(start, goal)).value().path.value().cost;
      ASSERT_TRUE(IsClose(cost, right[grid.IndexOf(goal)])) << cost;
    }
  }
}

TEST(Tiles, EachBorderCellIsOnTheSidesThatItsTilesGiveIt) {
  const TileLattice lattice({0, 0, 60, 49});
  lattice.ForEachTileOver({0, 0, 60, 49}, [&](Cell tile) {
    for (int number = 0; number < 4; ++number) {
      const Side side = lattice.SideOf(tile, number);
      int mentions = 0;
      lattice.ForEachTileBeside(
          side, [&](Cell other, int there) { mentions += other == tile && there == number; });
      for (int32_t lane = 0; lane < kSideLanes; ++lane) {
        EXPECT_TRUE(TileLattice::BoxOf(tile).Contains(side.CellAt(lane)));
        lattice.ForEachSideAt(side.CellAt(lane), [&](const Side& other, int32_t there) {
          mentions += other.id == side.id && there == lane;
        });
      }
      EXPECT_EQ(mentions, 1 + kSideLanes);
    }
  });
}

// As a live game's map: edited again and again, and mended after most edits. Set
// --gtest_random_seed, with --gtest_shuffle, for other worlds.
TEST(Tiles, PathsStayRightThroughEditsAndMends) {
  constexpr int kWorlds = 48;
  const int first = GTEST_FLAG_GET(shuffle) ? ::testing::UnitTest::GetInstance()->random_seed() : 0;
  std::map<std::string_view, int> methods;
  int mends = 0;
  for (int seed = first * kWorlds; seed < (first + 1) * kWorlds; ++seed) {
    std::mt19937 random(seed);
    PlainGrid grid = RandomWorld(random, 90, AnyOf(random, {1, 1, 1, 2}));
    MapHandle map = Indexed(MapOf(grid));
    std::vector<MapHandle> versions;
    for (int i = 0; i < 20; ++i) {
      SCOPED_TRACE(absl::StrCat("seed ", seed, ", edit ", i));
      Edit edit = RandomWorldEdit(random, grid);
      if (OneIn(random, 2)) {
        const Cell cell = RandomCell(random, grid);
        edit = {{cell.x, cell.y, 1, 1}, grid.At(cell) == 0 ? 1U : 0U};
      }
      grid.Apply(edit);
      versions.push_back(std::exchange(map, map->Edited({&edit, 1}).value()));
      if (!OneIn(random, 4)) {
        // The background thread may have started on an earlier version.
        const MapHandle& basis = OneIn(random, 4) ? versions[random() % versions.size()] : map;
        mends += basis->StatusOf({}).state == IndexState::kDamaged;
        map = map->WithIndex(basis->BuildIndex({}, NeverInterrupt).value());
      }
      const std::vector<Location> ends = RandomWorldLocations(random, grid, 2);
      PathRequest request =
          OneIn(random, 2) ? RandomWorldPathRequest(random, grid) : Between(ends[0], ends[1]);
      if (!OneIn(random, 6)) request.traveller.movement = {};
      const PathAnswer answer = FindPath(On(map), request).value();
      ASSERT_OK(Judge(grid, request, answer)) << answer.method;
      methods[answer.method] += answer.path.has_value();
    }
  }
  EXPECT_GT(mends, 200);
  EXPECT_GT(methods["tiles+landmarks"], 100);
  EXPECT_GT(methods["tiles"], 5);
}

// One cheapest path in many would hide a bound that is too high, so this looks at every step.
TEST(Tiles, MendedLandmarksNeverBoundAStepAboveItsCost) {
  int mended_worlds = 0;
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    PlainGrid grid = RandomWorld(random, 70, 1);
    MapHandle map = Indexed(MapOf(grid));
    for (int i = 0; i < 4; ++i) {
      const Edit edit = RandomWorldEdit(random, grid);
      grid.Apply(edit);
      map = Indexed(map->Edited({&edit, 1}).value());
    }
    mended_worlds += map->StatusOf({}).state == IndexState::kBorrowed;
    const Traveller traveller;
    GridQuery query(dynamic_cast<const GridMap&>(*map), On(map), traveller);
    ASSERT_NE(query.usable().landmarks, nullptr);
    Neighbours steps(query.view(), {0, 0}, Way::kForward, Neighbours::Moves::kAll);
    for (Cell cell; cell.y < grid.height(); ++cell.y) {
      for (cell.x = 0; cell.x < grid.width(); ++cell.x) {
        if (!query.view().IsOpen(cell)) continue;
        steps.ForEachSuccessor(NodeAt(cell), kNoNode, [&](Node next, double cost) {
          const Goal goal = {CellOf(next)};
          ASSERT_LE(GridEstimate(query.view(), {&goal, 1}, query.usable())(cell),
                    cost * (1 + 1e-12));
        });
      }
    }
  }
  EXPECT_GT(mended_worlds, 30);
}

}  // namespace

}  // namespace pathfinder::test
