// Every question on seeded random worlds, against brute force.

#include <map>
#include <random>

#include "gtest/gtest.h"
#include "server/engine/core/records/records.h"
#include "server/engine/kinds.h"
#include "tests/support/engine.h"
#include "tests/support/grid_oracle.h"
#include "tests/support/random_worlds.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

// A world as the server may hold it: just uploaded, indexed, or edited before or after that.
struct HeldWorld {
  HeldWorld(std::mt19937& random, int max_side, uint32_t levels)
      : grid(RandomWorld(random, max_side, levels)), map(MapOf(grid)) {
    if (OneIn(random, 6)) Change(random);
    if (!OneIn(random, 4)) map = Indexed(map);
  }

  void Change(std::mt19937& random) {
    std::vector<Edit> edits(Between(random, 1, 2));
    for (Edit& edit : edits) {
      edit = RandomWorldEdit(random, grid);
      grid.Apply(edit);
    }
    map = map->Edited(edits).value();
  }

  PlainGrid grid;
  MapHandle map;
};

// Runs `check` a few times on each of many worlds, and stops at the first failure. Set
// --gtest_random_seed, with --gtest_shuffle, for other worlds.
void ForManyHeldWorlds(int worlds, int max_side,
                       absl::FunctionRef<void(std::mt19937&, HeldWorld&)> check) {
  const int first = GTEST_FLAG_GET(shuffle) ? ::testing::UnitTest::GetInstance()->random_seed() : 0;
  for (int seed = first * worlds; seed < (first + 1) * worlds; ++seed) {
    std::mt19937 random(seed);
    HeldWorld world(random, max_side, AnyOf(random, {1, 1, 2, 3, 4, max_side <= 12 ? 24 : 7}));
    for (int i = 0; i < 12; ++i) {
      SCOPED_TRACE(absl::StrCat("seed ", seed, ", request ", i));
      if (i >= 4 && OneIn(random, 4)) world.Change(random);
      check(random, world);
      if (!::testing::Test::HasFailure()) continue;
      FAIL() << "on " << DrawingOf(world.grid) << ", a " << world.map->kind().name << " with "
             << world.grid.links.size() << " links and " << world.grid.barred.size()
             << " bytes of barred";
    }
  }
}

void ExpectRightWorldPaths(int worlds, int max_side) {
  std::map<std::string, int> found;
  ForManyHeldWorlds(worlds, max_side, [&](std::mt19937& random, HeldWorld& world) {
    const PathRequest request = RandomWorldPathRequest(random, world.grid);
    if (OneIn(random, 12)) world.map = Indexed(world.map, request.traveller.movement);
    const auto answer = FindPath(On(world.map), request);
    ASSERT_OK(answer);
    ASSERT_OK(Judge(world.grid, request, *answer)) << answer->method;
    if (request.explain && answer->outcome != Outcome::kFound) {
      EXPECT_NE(answer->explanation, "");
    }
    if (answer->outcome != Outcome::kFound) return;
    const bool takes_links = !answer->path->link_ids.empty();
    ++found[absl::StrCat(world.grid.hexagons ? "hexagons " : "squares ",
                         std::string(answer->method), takes_links ? " by links" : "")];
  });
  for (const char* kind : {"squares astar by links", "squares tiles+landmarks by links",
                           "hexagons astar by links", "hexagons tiles+landmarks by links"}) {
    EXPECT_GT(found[kind], 0) << kind;
  }
}

TEST(WorldOracle, RejectsWrongAnswers) {
  PlainGrid grid = Draw("...|...");
  grid.links = {{1, Cell{1, 0}, {Cell{1, 0}, 1}, 1}, {2, Cell{1, 0}, {Cell{1, 0}, 1}, 2}};
  const PathRequest request = Between(Cell{0, 0}, {Cell{2, 0}, 1});
  const PathAnswer right = FindPath(On(MapOf(grid)), request).value();
  const auto accepts = [&](absl::FunctionRef<void(PlainGrid&, Path&)> change) {
    PlainGrid changed = grid;
    PathAnswer answer = right;
    change(changed, *answer.path);
    return Judge(changed, request, answer).ok();
  };
  EXPECT_TRUE(accepts([](PlainGrid&, Path&) {}));
  EXPECT_FALSE(accepts([](PlainGrid&, Path& path) { path.link_ids = {2}; }));
  EXPECT_FALSE(accepts([](PlainGrid&, Path& path) { path.link_steps = {0}; }));
  EXPECT_FALSE(accepts([](PlainGrid&, Path& path) { path.levels[0] = 1; }));
  EXPECT_FALSE(accepts([](PlainGrid& map, Path&) { map.links[1].cost = 0; }));
  EXPECT_FALSE(accepts([](PlainGrid& map, Path&) { map.links[0].terrain = 1; }));
  EXPECT_FALSE(accepts([](PlainGrid& map, Path&) { map.Bar(Cell{0, 0}, 0); }));
}

TEST(WorldProperties, PathsOnTinyLevels) { ExpectRightWorldPaths(500, 5); }
TEST(WorldProperties, PathsOnSmallLevels) { ExpectRightWorldPaths(400, 16); }

// These span several tiles, and blocks of bitmaps and of penalties.
TEST(WorldProperties, PathsOnLargeLevels) { ExpectRightWorldPaths(44, 70); }

TEST(WorldProperties, PlainPathsAcrossManyLevels) {
  int by_hops = 0;
  for (int seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    HeldWorld world(random, 12, 40);
    for (int i = 0; i < 24; ++i) {
      SCOPED_TRACE(absl::StrCat("seed ", seed, ", request ", i));
      if (i >= 12 && OneIn(random, 3)) world.Change(random);
      const std::vector<Location> ends = RandomWorldLocations(random, world.grid, 2);
      PathRequest request = Between(ends[0], ends[1]);
      if (OneIn(random, 4)) request.traveller = RandomWorldTraveller(random, world.grid, {});
      if (OneIn(random, 12)) world.map = Indexed(world.map, request.traveller.movement);
      if (OneIn(random, 5)) request.max_cost = Between(random, 0, 60);
      const PathAnswer answer = FindPath(On(world.map), request).value();
      ASSERT_OK(Judge(world.grid, request, answer)) << answer.method;
      by_hops += answer.path && answer.method == "links+tiles";
    }
  }
  EXPECT_GT(by_hops, 30);
}

// Jumps and strides serve only ground of one cost, and must stop at every link and goal.
TEST(WorldProperties, PathsOnWideGroundOfOneCost) {
  int hexagonal_jumps = 0;
  for (int seed = 0; seed < 32; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    PlainGrid grid = RandomGrid(random, seed < 24 ? 30 : 140, /*weighted=*/false);
    if (seed % 2 == 0) grid.hexagons = static_cast<Stagger>(seed / 2 % 4);
    for (uint32_t id = 0; id < 3 && !grid.hexagons; ++id) {
      grid.links.push_back({id, RandomCell(random, grid), RandomCell(random, grid), 5.0 * id});
    }
    const MapHandle map = OneIn(random, 2) ? Indexed(MapOf(grid)) : MapOf(grid);
    for (int i = 0; i < 12; ++i) {
      PathRequest request = Between(RandomCell(random, grid), RandomCell(random, grid));
      if (OneIn(random, 3)) request.goal_radius = 2;
      const PathAnswer answer = FindPath(On(map), request).value();
      ASSERT_OK(Judge(grid, request, answer));
      hexagonal_jumps += grid.hexagons && answer.method == "jps";
    }
  }
  EXPECT_GT(hexagonal_jumps, 20);
}

TEST(WorldProperties, AnIndexChangesNeitherPlainAStarNorRandomPlaces) {
  ForManyHeldWorlds(60, 16, [](std::mt19937& random, const HeldWorld& world) {
    PathRequest request = RandomWorldPathRequest(random, world.grid);
    request.algorithm = Algorithm::kAStar;
    const MapHandle other_map = Indexed(MapOf(world.grid), request.traveller.movement);
    const Path one = FindPath(On(world.map), request).value().path.value_or(Path());
    const Path other = FindPath(On(other_map), request).value().path.value_or(Path());
    EXPECT_TRUE(SitesOf(one) == SitesOf(other));
    EXPECT_EQ(one.link_ids, other.link_ids);

    const RandomPlacesRequest draw = {request.traveller, request.start, request.max_cost, 9, 1};
    EXPECT_TRUE(GetRandomPlaces(On(world.map), draw).value() ==
                GetRandomPlaces(On(other_map), draw).value());
  });
}

TEST(WorldProperties, SmoothingKeepsLinksAndAddsNoPrice) {
  size_t points_dropped = 0;
  ForManyHeldWorlds(150, 24, [&](std::mt19937& random, const HeldWorld& world) {
    PathRequest request = RandomWorldPathRequest(random, world.grid);
    request.form = PathForm::kTurns;
    const std::optional<Path> turns = FindPath(On(world.map), request).value().path;
    request.form = PathForm::kSmooth;
    const std::optional<Path> smooth = FindPath(On(world.map), request).value().path;
    if (!turns) return;
    EXPECT_OK(JudgeSmoothing(world.grid, request, *turns, *smooth));
    points_dropped += turns->x.size() - smooth->x.size();
  });
  EXPECT_GT(points_dropped, 100);
}

TEST(WorldProperties, FloodsMatchBruteForce) {
  ForManyHeldWorlds(120, 20, [](std::mt19937& random, const HeldWorld& world) {
    const PlainGrid& grid = world.grid;
    const std::vector<Location> places = RandomWorldLocations(random, grid, Between(random, 1, 3));
    const Traveller traveller = RandomWorldTraveller(random, grid, SiteOf(places[0]));

    const ReachableRequest range = {traveller, places[0], 1.0 * Between(random, 0, 40)};
    EXPECT_OK(Judge(grid, range, GetReachable(On(world.map), range).value()));

    const FlowFieldRequest flow = {traveller, places};
    EXPECT_OK(Judge(grid, flow, GetFlowField(On(world.map), flow).value()));

    RandomPlacesRequest draw = {traveller, places[0], std::nullopt, 1000, random()};
    if (!OneIn(random, 4)) draw.max_cost = Between(random, 0, 5);
    EXPECT_OK(Judge(grid, draw, GetRandomPlaces(On(world.map), draw).value()));
  });
}

TEST(WorldProperties, MatricesMatchBruteForce) {
  ForManyHeldWorlds(50, 12, [](std::mt19937& random, const HeldWorld& world) {
    const auto some = [&](int max) {
      return RandomWorldLocations(random, world.grid, Between(random, 1, max));
    };
    MatrixRequest request = {RandomWorldTraveller(random, world.grid, {}), some(3),
                             some(OneIn(random, 4) ? 100 : 8)};
    if (OneIn(random, 3)) std::swap(request.sources, request.targets);
    EXPECT_OK(Judge(world.grid, request, GetCostMatrix(On(world.map), request).value()));
  });
}

TEST(WorldProperties, SightAndWalksMatchBruteForce) {
  int clear = 0;
  int priced = 0;
  ForManyHeldWorlds(500, 12, [&](std::mt19937& random, const HeldWorld& world) {
    const SightRequest request = RandomWorldSightRequest(random, world.grid);
    const SightAnswer answer = CheckPath(On(world.map), request).value();
    EXPECT_OK(Judge(world.grid, request, answer));
    clear += answer.clear && request.waypoints.size() > 1;
    priced += answer.cost > 0;
  });
  EXPECT_GT(clear, 500);
  EXPECT_GT(priced, 500);
}

TEST(WorldProperties, EditsRecordsAndUploadsAgreeOnTheContent) {
  ForManyHeldWorlds(40, 40, [](std::mt19937& random, HeldWorld& world) {
    const MapHandle before = world.map;
    world.Change(random);
    const EncodedMap encoded = world.map->Encode();
    const MapHandle uploaded = MapOf(world.grid);
    EXPECT_EQ(encoded.digest, uploaded->Encode().digest);
    EXPECT_TRUE(world.map->shape() == uploaded->shape());
    EXPECT_EQ(DecodeMap(encoded.bytes, AllMapKinds(), nullptr).value()->Encode().bytes,
              encoded.bytes);
    // Between relatives and between strangers, and back again.
    for (const auto& [from, to] :
         {std::pair(before, world.map), {before, uploaded}, {uploaded, before}}) {
      const std::vector<Edit> edits =
          DecodeEdits(EncodeEdits(to->EditsFrom(*from).value())).value();
      EXPECT_EQ(from->Edited(edits).value()->Encode().digest, to->Encode().digest);
    }
  });
}

TEST(WorldProperties, AnInterruptAtAnyMomentGivesItsErrorAndSpoilsNothing) {
  int interrupted = 0;
  ForManyHeldWorlds(12, 120, [&](std::mt19937& random, const HeldWorld& world) {
    int polls_left = Between(random, 0, 6);
    const auto interrupt = [&] {
      return polls_left-- > 0 ? absl::OkStatus() : absl::CancelledError();
    };
    PathRequest request = RandomWorldPathRequest(random, world.grid);
    request.explain = true;
    const QueryContext context = On(world.map, interrupt);
    const Path before = FindPath(On(world.map), request).value().path.value_or(Path());
    absl::Status status = FindPath(context, request).status();
    if (status.ok())
      status = GetRandomPlaces(context, {request.traveller, request.start, {}, 1}).status();
    if (status.ok()) status = GetFlowField(context, {request.traveller, request.goals}).status();
    if (status.ok()) status = world.map->BuildIndex(request.traveller.movement, interrupt).status();
    EXPECT_EQ(status, polls_left < 0 ? absl::CancelledError() : absl::OkStatus());
    interrupted += !status.ok();
    EXPECT_TRUE(SitesOf(FindPath(On(world.map), request).value().path.value_or(Path())) ==
                SitesOf(before));
  });
  EXPECT_GT(interrupted, 50);
}

}  // namespace
}  // namespace pathfinder::test
