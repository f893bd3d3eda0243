// What stays in memory, and what it shares.

#include <latch>

#include "absl/time/clock.h"
#include "tests/server/catalog/catalog_fixture.h"

namespace pathfinder::test {
namespace {

class Cache : public CatalogFixture {
 protected:
  explicit Cache(const std::string& kind = "sqlite") : CatalogFixture(kind) {
    const uint64_t empty = catalog->stats().cache_bytes;
    EXPECT_OK(Upload("yardstick", Field(kSide)));
    indexed_bytes = Settled().cache_bytes - empty;
    const MapHandle map = catalog->Get("yardstick").value()->map->WithoutIndexes();
    bare_bytes = map->memory_bytes();
    index_bound = map->StatusOf({}).bytes + map->StatusOf({}).working_bytes;
    EXPECT_OK(catalog->Delete("yardstick"));
  }

  void RestartWithBudget(size_t bytes) {
    options.cache_bytes = bytes;
    Restart();
  }

  std::string CachedAmong(const std::string& ids) {
    std::string cached;
    const MapPage page = catalog->List(0, "").value();
    for (const MapInfo& map : page.maps) {
      if (map.memory_bytes > 0 && absl::StrContains(ids, map.map_id)) cached += map.map_id;
    }
    return cached;
  }

  static constexpr int kSide = 128;
  size_t bare_bytes = 0;
  size_t indexed_bytes = 0;
  size_t index_bound = 0;
};

class MemoryOnlyCache : public Cache {
 protected:
  MemoryOnlyCache() : Cache("memory") {}
};

TEST_F(Cache, EvictsTheLeastRecentlyUsedAndBringsItBack) {
  RestartWithBudget(bare_bytes * 7 / 2);
  for (int i = 0; i < 3; ++i) ASSERT_OK(Upload(std::string(1, 'a' + i), Field(kSide, i)));
  Settled();
  ASSERT_OK(catalog->Get("a"));
  ASSERT_OK(Upload("d", Field(kSide, 3)));
  Settled();
  EXPECT_EQ(CachedAmong("abcd"), "acd");
  EXPECT_EQ(Drawing("b"), Field(kSide, 1));
  EXPECT_EQ(CachedAmong("abcd"), "abd");
  EXPECT_EQ(Settled().evictions, 2);
  EXPECT_LE(Settled().cache_bytes, options.cache_bytes);
}

TEST_F(Cache, ServesAMapLargerThanTheBudgetWithoutAnIndex) {
  RestartWithBudget(1);
  ASSERT_OK(Upload("a", Field(kSide)));
  EXPECT_EQ(Settled().index_builds_skipped, 1);
  EXPECT_EQ(Cost("a", Cell{0, 0}, Cell{kSide - 1, 0}), 3 * (kSide - 1));
  EXPECT_TRUE(catalog->Get("a").value()->indexed);
  EXPECT_EQ(catalog->stats().loads, 0);
}

TEST_F(Cache, LoadsOnceForAllWhoWait) {
  ASSERT_OK(Upload("a", Field(kSide)));
  Restart();
  std::vector<std::jthread> callers(8);
  std::latch started(std::ssize(callers));
  hook = [&](const std::string& /*statement*/) {
    for (std::jthread& caller : callers) {
      if (caller.joinable()) continue;
      caller = std::jthread([&] {
        started.count_down();
        EXPECT_OK(catalog->Get("a"));
      });
    }
    started.wait();
    return absl::OkStatus();
  };
  ASSERT_OK(catalog->Get("a"));
  callers.clear();
  EXPECT_EQ(catalog->stats().loads, 1);
}

TEST_F(Cache, AnIndexDisplacesIdleMapsButNotBusyOnes) {
  RestartWithBudget(index_bound + bare_bytes * 5 / 2);
  ASSERT_OK(Upload("a", Field(kSide, 1)));
  Settled();
  ASSERT_OK(Upload("b", Field(kSide, 2)));
  EXPECT_EQ(Settled().index_builds_skipped, 1);
  EXPECT_EQ(CachedAmong("ab"), "ab");

  EXPECT_TRUE(Eventually([&] {
    seconds += 30;
    for (int i = 0; i < 32; ++i) Cost("b", Cell{0, 0}, Cell{1, 0});

    return Settled().index_builds == 2;
  }));
  EXPECT_EQ(CachedAmong("ab"), "b");
}

TEST_F(Cache, ForksShareTilesAndOneIndexAfterARestart) {
  constexpr int kForks = 40;
  ASSERT_OK(Upload("level", Field(kSide)));
  ASSERT_OK(Set("level", {kSide / 2, 5}, kOpen));
  for (int i = 0; i < kForks; ++i) {
    ASSERT_OK(catalog->Fork({"level", absl::StrCat(i), {}}));
    ASSERT_OK(Set(absl::StrCat(i), {i, 20}, kWall));
  }
  ASSERT_OK(catalog->Delete("level"));
  Restart();
  const auto tile_of = [&](int fork) {
    return GridOf(catalog->Get(absl::StrCat(fork)).value()->map)
        .terrain()
        .RunAt({kSide / 2, 5})
        .data();
  };
  for (int i = 0; i < kForks; ++i) EXPECT_EQ(tile_of(i), tile_of(0));
  EXPECT_EQ(Settled().index_builds, 1);
  for (int i = 0; i < kForks; ++i) EXPECT_NE(StateOf(absl::StrCat(i)), IndexState::kMissing);
  EXPECT_LT(Settled().cache_bytes, 2 * indexed_bytes);
}

TEST_F(Cache, AForkWithASnapshotOfItsOwnMustEarnItsIndex) {
  ASSERT_OK(Upload("level", Field(kSide)));
  ASSERT_OK(catalog->Fork({"level", "match", {}}));
  ASSERT_OK(Apply({.map_id = "match", .edits = std::vector(4000, SetCell({5, 5}, kWall))}));
  Restart();
  EXPECT_EQ(Cost("match", Cell{4, 5}, Cell{6, 5}), 4);
  EXPECT_EQ(Settled().index_builds, 0);
  for (uint32_t i = 0; i < options.index_policy.heavy_searches; ++i)
    Cost("match", Cell{0, 0}, Cell{1, 0});
  EXPECT_EQ(Settled().index_builds, 1);
}

TEST_F(Cache, AnIndexThatFitsOnlyOnceIsStillRebuilt) {
  RestartWithBudget(index_bound + 6 * bare_bytes);
  ASSERT_OK(Upload("a", Field(kSide)));
  Settled();
  ASSERT_OK(Set("a", {kSide / 2, 0}, kOpen));
  EXPECT_EQ(Settled().index_builds, 1);
  EXPECT_EQ(StateOf("a"), IndexState::kBorrowed) << "mended, which is worth more than no index";
  {
    const auto held_by_a_search = catalog->Get("a");
    ASSERT_OK(Apply({.map_id = "a", .edits = {{{0, 32, 32, 32}, kWall}}}));
    absl::SleepFor(absl::Milliseconds(30));
  }
  EXPECT_EQ(Settled().index_builds, 2);
  EXPECT_EQ(StateOf("a"), IndexState::kComplete);
}

TEST_F(Cache, KeepsFlowFieldsForTheirOwnVersionAndRequest) {
  ASSERT_OK(Upload("a", "..."));
  ASSERT_OK(catalog->Fork({"a", "b", {}}));
  const auto field = [&](const char* id, const FlowFieldRequest& request) {
    return catalog->FlowFieldOf(*catalog->Get(id).value(), request, scratch, NeverInterrupt)
        .value();
  };
  const FlowFieldRequest east = {.traveller = {}, .goals = {Cell{2, 0}}};
  FlowFieldRequest avoiding = east;
  avoiding.traveller.avoid = {{1, 0, 1, 1}};
  FlowFieldRequest blocked = east;
  blocked.traveller.movement.terrain = {{0, std::nullopt}};

  const auto first = field("a", east);
  EXPECT_EQ(field("b", east), first);
  EXPECT_EQ(field("a", {.traveller = {}, .goals = {Cell{0, 0}}})->directions, "\x08\x04\x04");
  EXPECT_EQ(field("a", avoiding)->directions, "\xff\xff\x08");
  EXPECT_EQ(field("a", blocked)->directions, "\xff\xff\xff");
  ASSERT_OK(Set("a", {1, 0}, kWall));
  EXPECT_EQ(field("a", east)->directions, "\xff\xff\x08");
  EXPECT_EQ(catalog->stats().flow_field_hits, 1);
}

TEST_F(MemoryOnlyCache, AnEditTakesTheRoomOfItsOwnMapsIndex) {
  options.index_policy.quiet_time = std::chrono::hours(1);
  options.index_policy.eager_builds = 1;
  RestartWithBudget(index_bound + 2 * bare_bytes);
  ASSERT_OK(Upload("a", Field(kSide)));
  ASSERT_EQ(Settled().index_builds, 1);
  // Each request_id takes a little more of the budget.
  for (int i = 0; StateOf("a") != IndexState::kMissing; ++i) {
    ASSERT_OK(
        Apply({.map_id = "a", .edits = {SetCell({5, 5}, kWall)}, .request_id = absl::StrCat(i)}));
  }
}

TEST_F(MemoryOnlyCache, DropsIndexesThenRefusesButNeverEvicts) {
  RestartWithBudget(index_bound + 2 * bare_bytes);
  int maps = 0;
  absl::Status status;
  while ((status = Upload(absl::StrCat(maps), Field(kSide, maps)).status()).ok()) {
    ++maps;
    ASSERT_LE(Settled().cache_bytes, options.cache_bytes);
  }
  EXPECT_THAT(status, FailsWith(Code::kResourceExhausted, "--cache-mb"));
  EXPECT_GT(maps * bare_bytes, options.cache_bytes * 3 / 4);
  EXPECT_GE(catalog->stats().index_builds, 1);
  EXPECT_EQ(catalog->stats().cached_maps, maps);
  EXPECT_EQ(Drawing(absl::StrCat(maps)), "NOT_FOUND");

  EXPECT_OK(Upload("0", Field(kSide, 0)));
  EXPECT_OK(Upload("0", Field(kSide, 1)));
  ASSERT_OK(catalog->Delete("1"));
  Settled();
  EXPECT_OK(Upload("new", Field(kSide)));
}

}  // namespace

}  // namespace pathfinder::test
