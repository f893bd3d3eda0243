// When indexes are built, and when they are not.

#include <map>

#include "server/engine/core/limits.h"
#include "tests/server/catalog/catalog_fixture.h"

namespace pathfinder::test {
namespace {

class Indexing : public CatalogFixture {
 protected:
  Indexing() : CatalogFixture("memory") {}

  void Search(const std::string& id, uint32_t times, const Movement& movement = {}) {
    for (uint32_t i = 0; i < times; ++i) Cost(id, Cell{0, 0}, Cell{1, 0}, movement);
  }

  bool IsIndexed(const std::string& id) {
    return Catalog::Describe(*catalog->Get(id).value()).indexed;
  }

  static constexpr int kSide = 64;
  static constexpr Cell kDoor = {kSide / 2, 0};
  const Movement eight_way = {.diagonals = Diagonals::kBothSidesOpen};
};

TEST_F(Indexing, FollowsAnUploadAndAnEditThatOpensAShortcut) {
  ASSERT_OK(Upload("a", Field(kSide)));
  EXPECT_TRUE(Eventually([&] { return IsIndexed("a"); }));
  EXPECT_EQ(StateOf("a"), IndexState::kComplete);
  ASSERT_OK(Set("a", kDoor, kOpen));
  EXPECT_EQ(Cost("a", Cell{0, 0}, Cell{kSide - 1, 0}), kSide - 1);
  EXPECT_TRUE(Eventually([&] { return IsIndexed("a"); }));
  EXPECT_EQ(StateOf("a"), IndexState::kComplete);
  EXPECT_EQ(Settled().index_builds, 2);
}

TEST_F(Indexing, AMapThatIsEditedWithoutPauseIsMendedByItsWrites) {
  options.index_policy.quiet_time = std::chrono::hours(1);
  Restart();
  ASSERT_OK(Upload("a", Field(kSide)));
  Settled();
  for (int y = 0; y < 20; ++y) {
    ASSERT_OK(Set("a", {kSide / 2, y}, kOpen));
    EXPECT_EQ(StateOf("a"), IndexState::kBorrowed);
  }
  EXPECT_EQ(catalog->stats().index_builds, 1);
  EXPECT_FALSE(IsIndexed("a"));

  ASSERT_OK(Upload("a", Field(kSide, 1)));
  EXPECT_TRUE(Eventually([&] { return IsIndexed("a"); })) << "a replacement need not wait";
}

TEST_F(Indexing, AMendTooLargeForAWriteDoesNotWaitForQuiet) {
  options.index_policy.quiet_time = std::chrono::hours(1);
  options.index_policy.polls_to_mend_in_a_write = 0;
  Restart();
  ASSERT_OK(Upload("a", Field(kSide)));
  Settled();
  for (int y = 0; y < 3; ++y) {
    ASSERT_OK(Set("a", {kSide / 2, y}, kOpen));
    EXPECT_TRUE(Eventually([&] { return StateOf("a") == IndexState::kBorrowed; }));
  }
  EXPECT_EQ(catalog->stats().index_builds, 1);
}

TEST_F(Indexing, RebuildsRestForAMapThatIsRedrawnWithoutPause) {
  options.index_policy.quiet_time = options.index_policy.patience = std::chrono::hours(1);
  Restart();
  ASSERT_OK(Upload("a", Field(kSide)));
  for (int i = 0; i < 8; ++i) {
    if (i < options.index_policy.eager_builds) Settled();
    ASSERT_OK(Apply({.map_id = "a", .edits = {{{0, 6 * i, 30, 6}, 2U}}}));
    absl::SleepFor(absl::Milliseconds(5));  // Gives a wrong build the time to happen.
  }
  EXPECT_EQ(catalog->stats().index_builds, options.index_policy.eager_builds);
  EXPECT_FALSE(IsIndexed("a"));
}

TEST_F(Indexing, AThousandForksShareOneEvenIfTheyComeFirst) {
  ASSERT_OK(Upload("level", Field(kSide)));
  for (int i = 0; i < 1000; ++i) {
    ASSERT_OK(catalog->Fork({"level", absl::StrCat(i), {}}));
    if (i % 2 == 0) continue;
    ASSERT_OK(Set(absl::StrCat(i), {3 + i % 20, 9}, kWall));
  }
  EXPECT_EQ(Settled().index_builds, 1);
  std::map<IndexState, size_t> counts;
  for (int i = 0; i < 1000; ++i) {
    ++counts[StateOf(absl::StrCat(i))];
    ASSERT_TRUE(IsIndexed(absl::StrCat(i)));
  }
  EXPECT_EQ(counts[IndexState::kComplete], 500);
  EXPECT_GE(counts[IndexState::kBorrowed], options.index_policy.eagerly_mended_forks);
  EXPECT_GT(counts[IndexState::kDamaged], 400) << "too many were mended unasked";
  EXPECT_EQ(counts[IndexState::kMissing], 0);
  Search("1", 2000);
  EXPECT_EQ(Settled().index_builds, 1);
}

TEST_F(Indexing, EveryForkThatIsSearchedIsMended) {
  ASSERT_OK(Upload("level", Field(kSide)));
  Settled();
  for (int i = 0; i < 8; ++i) {
    const std::string id = absl::StrCat(i);
    ASSERT_OK(catalog->Fork({"level", id, {}}));
    ASSERT_OK(Set(id, kDoor, kOpen));
    Settled();
    if (i < 4 || i == 7) {
      EXPECT_EQ(StateOf(id), i < 4 ? IndexState::kBorrowed : IndexState::kDamaged);
    }
    Search(id, options.index_policy.popular_searches);
    EXPECT_EQ(Settled().index_builds, 1);
    EXPECT_EQ(StateOf(id), IndexState::kBorrowed);
    ASSERT_OK(Set(id, {kSide / 2, 9}, kOpen));
    EXPECT_EQ(StateOf(id), IndexState::kBorrowed);
    EXPECT_TRUE(IsIndexed(id));
  }
}

TEST_F(Indexing, OnlyAFewBusyForksThatAreRedrawnGetTheirOwn) {
  ASSERT_OK(Upload("level", Field(kSide)));
  Settled();
  for (int i = 0; i < 8; ++i) {
    ASSERT_OK(catalog->Fork({"level", absl::StrCat(i), {}}));
    ASSERT_OK(Apply({.map_id = absl::StrCat(i), .edits = {{{0, 10, 30, 10}, 2U}}}));
    Search(absl::StrCat(i), 100);
  }
  EXPECT_EQ(Settled().index_builds, 1);
  EXPECT_TRUE(IsIndexed("0"));

  for (int i = 0; i < 8; ++i) Search(absl::StrCat(i), options.index_policy.heavy_searches);
  EXPECT_EQ(Settled().index_builds, 1 + options.index_policy.max_indexed_forks);
  EXPECT_EQ(StateOf("0"), IndexState::kComplete);
}

TEST_F(Indexing, PreparedMovementsAreIndexedUnaskedOnForksToo) {
  PlainGrid grid = Draw(Field(kSide));
  for (uint32_t size = 2; size < 2 + kMaxPreparedMovements; ++size)
    grid.header.prepared_movements.push_back({.agent = AgentSize{size}});
  ASSERT_OK(catalog->Upload({"level", Creating(grid), {}, {}}));
  ASSERT_OK(catalog->Fork({"level", "fork", {}}));
  ASSERT_OK(Apply({.map_id = "fork", .edits = {{{kSide / 2, 20, 1, 2}, kOpen}}}));
  EXPECT_TRUE(Eventually([&] { return IsIndexed("level") && IsIndexed("fork"); }));
  for (const Movement& movement : grid.header.prepared_movements) {
    EXPECT_EQ(StateOf("level", movement), IndexState::kComplete);
    EXPECT_GE(StateOf("fork", movement), IndexState::kBorrowed);
  }
  EXPECT_EQ(Settled().index_builds, 1 + kMaxPreparedMovements);
}

TEST_F(Indexing, APopularMovementGetsOneThatForksShare) {
  ASSERT_OK(Upload("level", Field(kSide)));
  for (const char* id : {"a", "b"}) {
    ASSERT_OK(catalog->Fork({"level", id, {}}));
    ASSERT_OK(Set(id, {5, 5}, kWall));
  }
  Search("a", options.index_policy.popular_searches - 1, eight_way);
  EXPECT_EQ(Settled().index_builds, 1);
  Search("a", 1, eight_way);
  EXPECT_EQ(Settled().index_builds, 2);
  EXPECT_EQ(StateOf("b", eight_way), IndexState::kDamaged);
  EXPECT_EQ(StateOf("level", eight_way), IndexState::kComplete);
}

TEST_F(Indexing, NothingIsLeftOfADeletedMap) {
  ASSERT_OK(Upload("a", Field(512)));
  ASSERT_OK(catalog->Delete("a"));
  EXPECT_TRUE(Eventually([&] { return Settled().cache_bytes == 0; }));
}

}  // namespace

}  // namespace pathfinder::test
