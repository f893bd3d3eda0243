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
  EXPECT_EQ(StateOf(walled), IndexState::kDamaged);
  EXPECT_EQ(MethodOn(walled), "jps+landmarks");
  for (const MapHandle& map : {walled, Indexed(walled)}) {
    const MapHandle restored = With(map, {50, 20}, 0);
    EXPECT_EQ(StateOf(restored), IndexState::kComplete);
    EXPECT_EQ(MethodOn(restored), "jps+table+landmarks");
  }
}

TEST(GridMapTest, AShortcutSetsLandmarksAsideUntilTheyAreMended) {
  const MapHandle opened = With(Indexed(MapOf(Yard())), {2, 40}, 0);
  EXPECT_EQ(StateOf(opened), IndexState::kDamaged);
  EXPECT_EQ(MethodOn(opened), "jps");
  const MapHandle mended = Indexed(opened);
  EXPECT_EQ(StateOf(mended), IndexState::kBorrowed);
  EXPECT_EQ(MethodOn(mended), "jps+landmarks");
  EXPECT_EQ(StateOf(Indexed(mended)), IndexState::kComplete);
}

TEST(GridMapTest, TilesSurviveAnyTerrainAndLandmarksDearerTerrain) {
  const MapHandle map = Indexed(MapOf(Yard(/*weighted=*/true)));
  EXPECT_EQ(MethodOn(With(map, {12, 12}, 4)), "tiles+landmarks");
  EXPECT_EQ(MethodOn(With(map, {12, 12}, 2)), "tiles");
  EXPECT_EQ(MethodOn(Indexed(With(map, {12, 12}, 2))), "tiles+landmarks");
}

TEST(GridMapTest, ADearCellCostsOnlyTheRoutesThatMeetItTheirJumps) {
  const MapHandle map = Indexed(MapOf(Yard()));
  EXPECT_EQ(MethodOn(With(map, {99, 0}, 2)), "jps+table+landmarks");
  EXPECT_EQ(MethodOn(With(map, {2, 70}, 2)), "tiles+landmarks");
}

TEST(GridMapTest, CheapGroundThatTheAgentCannotUseHidesNoPath) {
  PlainGrid grid = FilledGrid(128, 128, 1);
  grid.Apply({{0, 0, 3, 3}, 2U});
  std::vector<Edit> tunnels;
  for (int32_t y = 10; y < 128; y += 2) tunnels.push_back({{0, y, 128, 1}, 0U});
  const MapHandle map = Indexed(MapOf(grid), OfSize(2))->Edited(tunnels).value();
  EXPECT_EQ(FindPath(On(map), Between(Cell{0, 0}, Cell{1, 0}, OfSize(2)))->path.value().cost, 2);
}

TEST(GridMapTest, ABuildThatAnEditOvertookReplacesAnOlderOne) {
  const MapHandle old = Indexed(With(With(Indexed(MapOf(Yard())), {2, 40}, 0), {4, 40}, 0));
  const BuiltIndex rebuilt = old->BuildIndex({}, NeverInterrupt).value();
  const MapHandle overtaken = Indexed(With(old, {50, 20}, 1))->WithIndex(rebuilt);
  EXPECT_EQ(StateOf(With(overtaken, {50, 20}, 0)), IndexState::kComplete);
}

TEST(GridMapTest, APocketThatIsOpenedDoesNotSpoilTheLandmarks) {
  PlainGrid grid = Yard(/*weighted=*/true);
  grid.Apply({{49, 19, 3, 3}, 1U});
  grid.Set({50, 20}, 0);
  const MapHandle map = Indexed(MapOf(grid));
  const MapHandle mended = Indexed(With(map, {50, 19}, 0));
  const PathRequest request = Between(Cell{2, 2}, Cell{2, 70});
  EXPECT_EQ(FindPath(On(mended), request)->expanded, FindPath(On(map), request)->expanded);
  EXPECT_LT(mended->memory_bytes() - mended->BytesSharedWith(*map), map->memory_bytes() / 8);
}

TEST(GridMapTest, ASealedGoalNeedsNoSearchOnAMinedMap) {
  PlainGrid grid = Yard();
  grid.Apply({{0, 40, 100, 3}, 1U});
  MapHandle map = With(With(MapOf(grid), {7, 40}, 0), {7, 42}, 0);
  EXPECT_EQ(MethodOn(map), "regions");
  map = With(map, {7, 41}, 0);
  EXPECT_EQ(FindPath(On(map), Between(Cell{7, 2}, Cell{7, 70}))->path->cost, 68);
  // Only a mend learns that a new wall has split a region.
  EXPECT_EQ(MethodOn(Indexed(With(Indexed(map), {7, 41}, 1))), "regions");
}

TEST(GridMapTest, AnEditOwnsAboutAsMuchOnALargeMapAsOnASmallOne) {
  const auto own_bytes = [](int side) {
    const MapHandle map = MapOf(FilledGrid(side, side));
    const MapHandle edited = With(map, {5, 5}, 1);
    return edited->memory_bytes() - edited->BytesSharedWith(*map);
  };
  EXPECT_LT(own_bytes(4096), 2 * own_bytes(256));
}

TEST(GridMapTest, AHeavilyEditedMapWantsAnIndexOfItsOwn) {
  const Edit block = {{20, 50, 20, 20}, 1U};
  EXPECT_EQ(StateOf(Indexed(MapOf(Yard()))->Edited({&block, 1}).value()), IndexState::kMissing);
}

TEST(GridMapTest, AnIndexBuiltForAnEarlierVersionServesAsFarAsItHolds) {
  const MapHandle map = MapOf(Yard());
  const BuiltIndex built = map->BuildIndex({}, NeverInterrupt).value();
  EXPECT_EQ(StateOf(With(map, {50, 20}, 1)->WithIndex(built)), IndexState::kDamaged);
  const MapHandle opened = With(map, {2, 40}, 0)->WithIndex(built);
  EXPECT_EQ(FindPath(On(opened), Between(Cell{2, 2}, Cell{2, 70}))->path->cost, 68);
  EXPECT_EQ(StateOf(Indexed(Indexed(opened))->WithIndex(built)), IndexState::kComplete);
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

TEST(GridMapTest, PreparedMovementsNeverMakeRoom) {
  PlainGrid grid = Yard();
  grid.header.prepared_movements = {OfSize(2)};
  MapHandle map = Indexed(MapOf(grid));
  for (uint32_t size = 2; size <= 3 + Map::kMaxOtherMovements; ++size)
    map = Indexed(map, OfSize(size));
  EXPECT_EQ(StateOf(map, OfSize(2)), IndexState::kComplete);
  EXPECT_EQ(StateOf(map, OfSize(3)), IndexState::kMissing);
  EXPECT_EQ(StateOf(map, OfSize(4)), IndexState::kComplete);
}

TEST(GridMapTest, AMendedVersionAddsToTheMeterWhatItOwns) {
  const auto meter = std::make_shared<MemoryMeter>();
  const MapHandle map =
      Indexed(CreateMap(Yard(/*weighted=*/true), meter).value()->WithQuickTables());
  const size_t before = meter->bytes();
  const MapHandle mended = Indexed(With(map, {2, 40}, 0));
  EXPECT_EQ(meter->bytes() - before, mended->memory_bytes() - mended->BytesSharedWith(*map));
  EXPECT_LE(meter->bytes() - before, With(map, {2, 40}, 0)->StatusOf({}).bytes);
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
