// When indexes are built, and when they are not.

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

TEST_F(Indexing, StopsForAMapThatIsEditedWithoutPause) {
  options.index_policy.quiet_time = std::chrono::hours(1);
  Restart();
  ASSERT_OK(Upload("a", Field(kSide)));
  for (int y = 0; y < 20; ++y) {
    if (y < options.index_policy.eager_builds) Settled();
    ASSERT_OK(Set("a", {kSide / 2, y}, kOpen));
    absl::SleepFor(absl::Milliseconds(5));  // Gives a wrong build the time to happen.
  }
  EXPECT_EQ(catalog->stats().index_builds, options.index_policy.eager_builds);
  EXPECT_FALSE(IsIndexed("a"));

  ASSERT_OK(Upload("a", Field(kSide, 1)));
  EXPECT_TRUE(Eventually([&] { return IsIndexed("a"); })) << "a replacement need not wait";
}

TEST_F(Indexing, AThousandForksShareOneEvenIfTheyComeFirst) {
  ASSERT_OK(Upload("level", Field(kSide)));
  for (int i = 0; i < 1000; ++i) {
    ASSERT_OK(catalog->Fork({"level", absl::StrCat(i), {}}));
    if (i % 2 == 0) continue;
    ASSERT_OK(Set(absl::StrCat(i), {3 + i % 20, 9}, kWall));
  }
  EXPECT_EQ(Settled().index_builds, 1);
  for (int i = 0; i < 1000; ++i) {
    ASSERT_EQ(StateOf(absl::StrCat(i)), i % 2 == 0 ? IndexState::kComplete : IndexState::kBorrowed);
    ASSERT_TRUE(IsIndexed(absl::StrCat(i)));
  }
  Search("1", 2000);
  EXPECT_EQ(Settled().index_builds, 1);
}

TEST_F(Indexing, OnlyAFewBusyForksThatOpenADoorGetTheirOwn) {
  ASSERT_OK(Upload("level", Field(kSide)));
  Settled();
  for (int i = 0; i < 8; ++i) {
    ASSERT_OK(catalog->Fork({"level", absl::StrCat(i), {}}));
    ASSERT_OK(Set(absl::StrCat(i), kDoor, kOpen));
    Search(absl::StrCat(i), 100);
  }
  EXPECT_EQ(Settled().index_builds, 1);
  EXPECT_TRUE(IsIndexed("0"));
  for (int i = 0; i < 8; ++i) Search(absl::StrCat(i), options.index_policy.heavy_searches);
  EXPECT_EQ(Settled().index_builds, 1 + options.index_policy.max_indexed_forks);
  EXPECT_EQ(StateOf("0"), IndexState::kComplete);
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
  EXPECT_EQ(StateOf("b", eight_way), IndexState::kBorrowed);
  EXPECT_EQ(StateOf("level", eight_way), IndexState::kComplete);
}

TEST_F(Indexing, NothingIsLeftOfADeletedMap) {
  ASSERT_OK(Upload("a", Field(512)));
  ASSERT_OK(catalog->Delete("a"));
  EXPECT_TRUE(Eventually([&] { return Settled().cache_bytes == 0; }));
}

}  // namespace

}  // namespace pathfinder::test
