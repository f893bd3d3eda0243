// What goes on while an edit is stuck in the searches of its keep_connected.

#include <future>

#include "tests/server/catalog/catalog_fixture.h"

namespace pathfinder::test {
namespace {

class SlowEdit : public CatalogFixture {
 protected:
  static constexpr int kSide = 128;

  SlowEdit()
      : CatalogFixture("postgres"),
        other(Catalog::Open(site.Open(), AllMapKinds(), options).value()) {
    // Terrain so varied that the route's search is long enough to poll its interrupt.
    std::string drawing = Field(kSide);
    for (size_t i = 0; i < drawing.size(); ++i) {
      if (drawing[i] == '.') drawing[i] = "23456789"[std::hash<std::string>()(absl::StrCat(i)) % 8];
    }
    EXPECT_OK(Upload("slow", drawing));
    Settled();
  }

  // Opens a door, and so outdates the index. Runs `meanwhile` in the midst of the first search.
  absl::StatusOr<MapInfo> EditDuring(absl::FunctionRef<void()> meanwhile) {
    int polls = 0;
    std::future<void> done;
    const auto interrupt = [&] {
      if (++polls != 2) return absl::OkStatus();  // The first comes before any search.
      done = std::async(std::launch::async, meanwhile);
      EXPECT_EQ(done.wait_for(std::chrono::seconds(100)), std::future_status::ready);
      return absl::OkStatus();
    };
    Scratch own_scratch;
    auto info = catalog->Edit({.map_id = "slow",
                               .edits = {SetCell({kSide / 2, kSide - 2}, kOpen)},
                               .keep_connected = {{Cell{0, 0}, Cell{kSide - 1, 0}}}},
                              own_scratch, interrupt);
    EXPECT_TRUE(done.valid()) << "the search was too short";
    return info;
  }

  std::unique_ptr<Catalog> other;
};

TEST_F(SlowEdit, HoldsUpNoReplicaAndChecksWhatItMissed) {
  ASSERT_OK(Upload("quick", "..."));
  const auto outcome = EditDuring([&] {
    const Edit whole_wall = {{kSide / 4, 0, 1, kSide}, kWall};
    const uint64_t version =
        other->Edit({.map_id = "slow", .edits = {whole_wall}}, scratch).value().version;
    ASSERT_OK(other->Edit({.map_id = "quick", .edits = {SetCell({0, 0}, 2)}}, scratch));
    EXPECT_TRUE(Eventually([&] { return Drawing("quick") == "2.."; }));
    EXPECT_NE(catalog->GetIfCached("slow", version), nullptr);
    EXPECT_OK(catalog->Fork({"slow", "copy", {}}));
  });
  EXPECT_THAT(outcome, FailsWith(Code::kFailedPrecondition, "no path"));
}

TEST_F(SlowEdit, HoldsUpNoIndex) {
  const Movement eight_way = {.diagonals = Diagonals::kBothSidesOpen};
  EXPECT_OK(EditDuring([&] {
    for (uint32_t i = 0; i < options.index_policy.popular_searches; ++i) {
      Cost("slow", Cell{0, 0}, Cell{1, 0}, eight_way);
    }
    EXPECT_TRUE(Eventually([&] { return StateOf("slow", eight_way) == IndexState::kComplete; }));
    ASSERT_OK(Upload("next", Field(64)));
    EXPECT_TRUE(Eventually([&] { return StateOf("next") == IndexState::kComplete; }));
  }));
}

}  // namespace
}  // namespace pathfinder::test
