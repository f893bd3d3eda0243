// Which tables survive which edits and serve which movements, and what they cost in memory.

#include "gtest/gtest.h"
#include "server/engine/core/map.h"
#include "tests/support/engine.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

// A wall across the middle with a gap at the right, and a patch of terrain 3 if `weighted`.
PlainGrid Yard(bool weighted = false) {
  PlainGrid grid = FilledGrid(100, 80);
  grid.Apply({{0, 40, 90, 1}, 1U});
  if (weighted) grid.Apply({{10, 10, 5, 5}, 3U});
  return grid;
}

MapHandle With(const MapHandle& map, Cell cell, uint32_t terrain) {
  const Edit edit = {{cell.x, cell.y, 1, 1}, terrain};
  return map->Edited({&edit, 1}).value();
}

std::string_view MethodOn(const MapHandle& map, const Movement& movement = {}) {
  return FindPath(On(map), Between(Cell{2, 2}, Cell{2, 70}, movement))->method;
}

IndexState StateOf(const MapHandle& map, const Movement& movement = {}) {
  return map->StatusOf(movement).state;
}

Movement OfSize(uint32_t cells) {
  Movement movement;
  movement.agent = AgentSize{cells};
  return movement;
}

TEST(GridMapTest, LandmarksSurviveANewWallAndEverythingItsRemoval) {
  EXPECT_EQ(StateOf(MapOf(Yard())), IndexState::kMissing);
  const MapHandle walled = With(Indexed(MapOf(Yard())), {50, 20}, 1);
  EXPECT_EQ(StateOf(walled), IndexState::kBorrowed);
  EXPECT_EQ(MethodOn(walled), "jps+landmarks");
  const MapHandle restored = With(walled, {50, 20}, 0);
  EXPECT_EQ(StateOf(restored), IndexState::kComplete);
  EXPECT_EQ(MethodOn(restored), "jps+table+landmarks");
}

TEST(GridMapTest, LandmarksDoNotSurviveAShortcut) {
  const MapHandle opened = With(Indexed(MapOf(Yard())), {2, 40}, 0);
  EXPECT_EQ(StateOf(opened), IndexState::kMissing);
  EXPECT_EQ(MethodOn(opened), "jps");
  EXPECT_EQ(StateOf(Indexed(opened)), IndexState::kComplete);
}

TEST(GridMapTest, LandmarksSurviveDearerTerrainButNotCheaper) {
  const MapHandle map = Indexed(MapOf(Yard(/*weighted=*/true)));
  EXPECT_EQ(MethodOn(With(map, {12, 12}, 4)), "astar+landmarks");
  EXPECT_EQ(MethodOn(With(map, {12, 12}, 2)), "astar");
}

TEST(GridMapTest, AHeavilyEditedMapWantsAnIndexOfItsOwn) {
  const Edit block = {{20, 50, 20, 20}, 1U};
  EXPECT_EQ(StateOf(Indexed(MapOf(Yard()))->Edited({&block, 1}).value()), IndexState::kMissing);
}

TEST(GridMapTest, AnIndexBuiltForAnEarlierVersionServesAsFarAsItHolds) {
  const MapHandle map = MapOf(Yard());
  const BuiltIndex built = map->BuildIndex({}, NeverInterrupt).value();
  EXPECT_EQ(StateOf(With(map, {50, 20}, 1)->WithIndex(built)), IndexState::kBorrowed);
  const MapHandle opened = With(map, {2, 40}, 0)->WithIndex(built);
  EXPECT_EQ(FindPath(On(opened), Between(Cell{2, 2}, Cell{2, 70}))->path->cost, 68);
  EXPECT_EQ(StateOf(Indexed(opened)->WithIndex(built)), IndexState::kComplete);
}

TEST(GridMapTest, AStricterMovementBorrowsLandmarksAndALooserOneDoesNot) {
  const MapHandle map = Indexed(MapOf(Yard()));
  EXPECT_EQ(MethodOn(map, OfSize(2)), "jps+landmarks");
  EXPECT_EQ(MethodOn(map, Moving(Diagonals::kNever)), "jps+landmarks");
  EXPECT_EQ(MethodOn(map, Moving(Diagonals::kAlways)), "astar");
  EXPECT_EQ(MethodOn(Indexed(map, OfSize(2)), OfSize(2)), "jps+table+landmarks");
}

TEST(GridMapTest, MovementsThatActAlikeShareAnIndex) {
  Movement scaled;
  scaled.straight_cost = 5;
  scaled.terrain = {{9, 0.5}};
  const MapHandle map = Indexed(MapOf(Yard()));
  EXPECT_EQ(StateOf(map, scaled), IndexState::kComplete);
  EXPECT_EQ(map->StatusOf(scaled).key, map->StatusOf({}).key);
  EXPECT_NE(map->StatusOf(OfSize(2)).key, map->StatusOf({}).key);
}

TEST(GridMapTest, TheOldestOtherMovementMakesRoom) {
  MapHandle map = Indexed(MapOf(Yard()));
  for (uint32_t size = 2; size <= 2 + Map::kMaxOtherMovements; ++size)
    map = Indexed(map, OfSize(size));
  EXPECT_EQ(StateOf(map), IndexState::kComplete);
  EXPECT_EQ(StateOf(map, OfSize(2)), IndexState::kMissing);
  EXPECT_EQ(StateOf(map, OfSize(3)), IndexState::kComplete);
}

TEST(GridMapTest, TheMeterCountsSharedPartsOnceAndNeverPassesTheEstimate) {
  const auto meter = std::make_shared<MemoryMeter>();
  for (int seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    const PlainGrid grid = RandomGrid(random, 160, /*weighted=*/false);
    const MapHandle fresh = GridMap::Create(SquareTiling(), {grid.header, grid.cells}, meter)
                                .value()
                                ->WithQuickTables();
    const size_t before = meter->bytes();
    EXPECT_EQ(before, fresh->memory_bytes());
    const Movement movement = OfSize(1 + seed % 2);
    MapHandle indexed = Indexed(fresh, movement);
    EXPECT_EQ(meter->bytes(), indexed->memory_bytes());
    EXPECT_LE(meter->bytes() - before, fresh->StatusOf(movement).bytes);
    indexed = indexed->WithoutIndexes();
    EXPECT_EQ(meter->bytes(), before);
  }
  EXPECT_EQ(meter->bytes(), 0);
}

}  // namespace

}  // namespace pathfinder::test
