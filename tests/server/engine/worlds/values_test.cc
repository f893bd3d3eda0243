// What a world accepts, how it is stored, and the room that it takes.

#include <set>

#include "gtest/gtest.h"
#include "server/engine/core/records/records.h"
#include "server/engine/kinds.h"
#include "tests/support/engine.h"
#include "tests/support/sample_maps.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

PlainGrid TwoFloors() {
  PlainGrid grid = Draw(".../...|.../...");
  grid.links = {{0, Cell{0, 0}, Location(Cell{1, 1}, 1), 1}, {8, Cell{2, 0}, Cell{0, 1}, 0}};
  grid.Bar({{1, 0}, 1}, 7);
  return grid;
}

absl::Status UploadWith(absl::FunctionRef<void(PlainGrid&)> change) {
  PlainGrid grid = TwoFloors();
  change(grid);
  return CreateMap(grid).status();
}

absl::Status AskWith(absl::FunctionRef<void(PathRequest&)> change,
                     std::optional<Stagger> hexagons = std::nullopt) {
  PlainGrid grid = TwoFloors();
  grid.hexagons = hexagons;
  PathRequest request = Between(Cell{0, 0}, Cell{1, 1});
  change(request);
  return FindPath(On(MapOf(grid)), request).status();
}

TEST(WorldInput, ABadUploadNamesItsField) {
  EXPECT_THAT(UploadWith([](PlainGrid& g) { g.links[1].end = Cell{3, 0}; }),
              IsRefused("grid.links[1].end is cell (3,0)"));
  EXPECT_THAT(UploadWith([](PlainGrid& g) { g.links[1].end = Point{-1, 0}; }),
              IsRefused("grid.links[1].end is point"));
  EXPECT_THAT(UploadWith([](PlainGrid& g) { g.links[0].start.level = 2; }),
              IsRefused("grid.links[0].start.level is 2"));
  EXPECT_THAT(UploadWith([](PlainGrid& g) { g.links[1].id = 0; }),
              IsRefused("grid.links[1].id is 0, which grid.links[0]"));
  EXPECT_THAT(UploadWith([](PlainGrid& g) { g.links[1].cost = std::nan(""); }),
              IsRefused("grid.links[1].cost"));
  EXPECT_THAT(UploadWith([](PlainGrid& g) { g.links[1].terrain = 256; }),
              IsRefused("grid.links[1].terrain"));
  EXPECT_THAT(UploadWith([](PlainGrid& g) { g.links.resize(kMaxLinks + 1); }),
              IsRefused("grid.links has"));
  EXPECT_THAT(UploadWith([](PlainGrid& g) { g.barred.resize(6); }),
              IsRefused("grid.barred has 6 bytes"));
  EXPECT_THAT(UploadWith([](PlainGrid& g) { g.header.levels = 3; }),
              IsRefused("grid.cells has 12 bytes"));
  EXPECT_THAT(UploadWith([](PlainGrid& g) { g.header.levels = kMaxLevels + 1; }),
              IsRefused("grid.levels"));
}

TEST(WorldInput, ABadEditNamesItsField) {
  const MapHandle map = MapOf(TwoFloors());
  const auto after_a_removal = [&](const Edit& edit) {
    return map->Edited(std::vector<Edit>{{{}, LinkRemoval{8}}, edit}).status();
  };
  EXPECT_THAT(after_a_removal({{}, LinkRemoval{8}}), IsRefused("edits[1].remove_link is 8"));
  EXPECT_THAT(after_a_removal({{}, Link{1, Cell{0, 2}, Cell{}}}),
              IsRefused("edits[1].put_link.start"));
  EXPECT_THAT(after_a_removal({{}, Link{1, Cell{}, Cell{}, -1}}),
              IsRefused("edits[1].put_link.cost"));
  EXPECT_THAT(after_a_removal({{0, 0, 2, 1}, BarredSteps{"a"}}), IsRefused("edits[1].barred"));
  EXPECT_THAT(after_a_removal({{0, 0, 1, 1, 2}, 1U}), IsRefused("edits[1].region.level is 2"));
  EXPECT_THAT(after_a_removal({{0, 1, 1, 2}, 1U}), IsRefused("edits[1].region"));
}

TEST(WorldInput, ABadRequestNamesItsField) {
  EXPECT_THAT(AskWith([](PathRequest& r) { r.start.level = 2; }), IsRefused("start.level is 2"));
  EXPECT_THAT(AskWith([](PathRequest& r) { r.goals[0].level = 2; }), IsRefused("goal.level is 2"));
  EXPECT_THAT(AskWith([](PathRequest& r) { r.traveller.avoid = {{0, 0, 1, 1, 2}}; }),
              IsRefused("avoid[0].level"));
  EXPECT_THAT(AskWith([](PathRequest& r) { r.traveller.penalties = {{{0, 0, 1, 1, 2}, 1}}; }),
              IsRefused("penalties[0].region.level"));
  EXPECT_THAT(AskWith([](PathRequest& r) { r.traveller.penalties = {{{}, -1}}; }),
              IsRefused("penalties[0].cost"));
  EXPECT_THAT(AskWith([](PathRequest& r) { r.goal_min_radius = 1; }), IsRefused("goal_min_radius"));
  EXPECT_THAT(AskWith([](PathRequest& r) { r.flee_radius = -1; }), IsRefused("flee_radius"));
  EXPECT_THAT(AskWith([](PathRequest& r) { r.flee_radius = r.goal_radius = 1; }),
              IsRefused("flee_radius and goal_radius"));
  EXPECT_THAT(AskWith([](PathRequest& r) { r.sight.straight_cost = 1; }),
              IsRefused("sight is set"));
  const MapHandle map = MapOf(TwoFloors());
  EXPECT_THAT(GetFlowField(On(map), {{}, {Cell{}}, Rect{0, 0, 1, 1, 2}}),
              IsRefused("region.level"));
  EXPECT_THAT(GetRandomPlaces(On(map), {{}, Cell{}, std::nullopt, 0}), IsRefused("count"));
}

TEST(WorldInput, HexagonsRefuseWhatOnlySquaresHave) {
  std::vector<Movement> movements(4);
  movements[0].diagonals = Diagonals::kNever;
  movements[1].diagonal_cost = 1;
  movements[2].agent = AgentSize{2};
  movements[3].agent = AgentRadius{1};
  const std::array names = {"movement.diagonals", "movement.diagonal_cost", "movement.agent_size",
                            "movement.agent_radius"};
  for (size_t i = 0; i < names.size(); ++i) {
    PlainGrid grid = TwoFloors();
    grid.hexagons = Stagger::kOddRows;
    grid.header.movement = movements[i];
    EXPECT_THAT(CreateMap(grid), IsRefused(names[i]));
    EXPECT_THAT(
        AskWith([&](PathRequest& r) { r.traveller.movement = movements[i]; }, grid.hexagons),
        IsRefused(names[i]));
    const auto seeing = [&](PathRequest& r) {
      r.goal_sight = true;
      r.sight = movements[i];
    };
    EXPECT_THAT(AskWith(seeing, grid.hexagons), IsRefused("sight"));
  }
}

TEST(WorldRecords, EveryPartSurvivesAndChangesTheDigest) {
  std::vector<PlainGrid> grids(15, TwoFloors());
  grids[1].links[0].id = 1;
  grids[2].links[0].end.level = 0;
  grids[3].links[0].cost = 2;
  grids[4].links[0].terrain = 1;
  grids[5].links[0].two_way = true;
  grids[6].links.clear();
  grids[7].links = {{0, Cell{}, Cell{}}};  // Present, though all its fields are zero.
  grids[8].barred.clear();
  grids[9].header.levels = 4;
  grids[9].header.height = 1;
  grids[9].links[0].end = grids[9].links[1].end = Cell{};
  grids[10].header.frame.y_scale = 0.5;
  for (int i = 0; i < 4; ++i) grids[11 + i].hexagons = static_cast<Stagger>(i);
  std::set<std::string> digests;
  for (const PlainGrid& grid : grids) {
    const MapHandle map = MapOf(grid);
    digests.insert(map->Encode().digest);
    const MapHandle read = DecodeMap(map->Encode().bytes, AllMapKinds(), nullptr).value();
    EXPECT_TRUE(GridOf(read).header() == grid.header && GridOf(read).LinkList() == grid.links);
    EXPECT_EQ(GridOf(read).Barred(), grid.barred);
    EXPECT_EQ(&GridOf(read).tiling(), &GridOf(map).tiling());
    EXPECT_TRUE(DecodeShape(EncodeShape(map->shape())) == map->shape());
  }
  EXPECT_EQ(digests.size(), grids.size());
}

TEST(WorldRecords, AGridThatUsesNoneOfItKeepsTheDigestOfFormat1) {
  const PlainGrid grid = {SampleHeader(), std::string(kSampleCells), std::string(6, 0)};
  EXPECT_EQ(MapOf(grid)->Encode().digest, "e7d63669f61e7992c8cb37ec8f10634b");
}

TEST(WorldRecords, NoEditsChangeALayout) {
  PlainGrid grid = TwoFloors();
  grid.hexagons = Stagger::kOddRows;
  const MapHandle odd = MapOf(grid);
  grid.hexagons = Stagger::kEvenRows;
  EXPECT_FALSE(MapOf(grid)->EditsFrom(*odd).has_value());
  EXPECT_FALSE(MapOf(TwoFloors())->EditsFrom(*odd).has_value());
}

TEST(WorldSheets, EveryAllowedShapeFits) {
  const std::array sides = {1,    2,    3,    4,    5,    127,  128,  129,  2730,
                            2731, 4095, 4096, 5460, 5461, 5462, 8190, 8191, 8192};
  for (const int width : sides) {
    for (const int height : sides) {
      SCOPED_TRACE(absl::StrCat(width, "x", height));
      const uint32_t count = std::min<size_t>(kMaxLevels, kMaxGridCells / width / height);
      const Levels levels(width, height, count);
      ASSERT_TRUE((Box{0, 0, kMaxSheetSide, kMaxSheetSide}.Contains(levels.sheet())));
      for (const uint32_t level : {0U, count / 2, count - 1}) {
        const Box box = levels.BoxOf(level);
        ASSERT_TRUE(levels.sheet().Contains(box) && box.left % 2 == 0 && box.top % 2 == 0);
        ASSERT_EQ(levels.LevelOf({box.right - 1, box.bottom - 1}), level);
        ASSERT_FALSE(levels.Contains({box.right, box.top}) ||
                     levels.Contains({box.left, box.bottom}));
      }
    }
  }
}

TEST(WorldSheets, PathsReachTheFarEdgesOfTheLargestSheets) {
  for (PlainGrid grid :
       {FilledGrid(8191, 1, 0, 2), FilledGrid(2, 2, 0, kMaxLevels), FilledGrid(1, 8191, 0, 2)}) {
    const uint32_t top = grid.header.levels - 1;
    const Cell corner = {grid.width() - 1, grid.height() - 1};
    grid.header.movement = Moving(Diagonals::kNever);
    const double across = corner.x + corner.y;
    const PathRequest upstairs = Between({Cell{}, top}, {corner, top});
    EXPECT_EQ(FindPath(On(Indexed(MapOf(grid))), upstairs).value().path.value().cost, across);
    for (uint32_t level = 0; level < top; ++level)
      grid.links.push_back({level, {corner, level}, {Cell{}, level + 1}, 1});
    const PathRequest all_the_way = Between(Cell{}, {corner, top});
    EXPECT_EQ(FindPath(On(Indexed(MapOf(grid))), all_the_way).value().path.value().cost,
              across * (top + 1) + top);
  }
}

// A ring of levels, each with one small room.
PlainGrid PaddedZones() {
  PlainGrid grid = FilledGrid(200, 200, 1, 140);
  for (uint32_t level = 0; level < 140; ++level) {
    grid.Apply({{0, 0, 20, 20, level}, 0U});
    grid.Bar({{5, 5}, level}, 1);
    grid.links.push_back({level, {Cell{19, 19}, level}, {Cell{}, (level + 1) % 140}, 1});
  }
  return grid;
}

TEST(WorldSheets, PaddingTakesNextToNoMemory) {
  const PlainGrid grid = PaddedZones();
  const auto meter = std::make_shared<MemoryMeter>();
  const MapHandle fresh = CreateMap(grid, meter).value()->WithQuickTables();
  const MapHandle indexed = Indexed(fresh);
  EXPECT_EQ(FindPath(On(indexed), Between(Cell{}, {Cell{}, 70}))->method, "links+tiles");
  EXPECT_EQ(meter->bytes(), indexed->memory_bytes());
  EXPECT_LE(indexed->memory_bytes() - fresh->memory_bytes(), fresh->StatusOf({}).bytes);
  EXPECT_LT(indexed->memory_bytes(), 160 * 140 * 32 * 32 + grid.cells.size() / 2);
}

TEST(WorldSheets, EachPartOfASearchAcrossLevelsCanBeInterrupted) {
  const MapHandle indexed = Indexed(MapOf(PaddedZones()));
  int interrupted = 0;
  for (int polls = 0, allowed = 0; polls >= allowed; ++allowed) {
    polls = 0;
    const auto interrupt = [&] {
      return polls++ < allowed ? absl::OkStatus() : absl::CancelledError();
    };
    const auto answer = FindPath(On(indexed, interrupt), Between(Cell{}, {Cell{}, 139}));
    EXPECT_EQ(answer.status(), polls > allowed ? absl::CancelledError() : absl::OkStatus());
    interrupted += !answer.ok();
  }
  EXPECT_GT(interrupted, 0);
}

}  // namespace
}  // namespace pathfinder::test
