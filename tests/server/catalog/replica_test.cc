// Two catalogs on one PostgreSQL, with their races staged step by step.

#include "tests/server/catalog/catalog_fixture.h"

namespace pathfinder::test {
namespace {

class Replica : public CatalogFixture {
 protected:
  Replica()
      : CatalogFixture("postgres"),
        other(Catalog::Open(site.Open(), AllMapKinds(), options).value()) {}

  // Has the other replica commit `request` between this one's reads and its next write.
  void SlipIn(const EditRequest& request) {
    hook = [this, request, done = false](const std::string& statement) mutable {
      if (!absl::StartsWith(statement, "BEGIN") || std::exchange(done, true))
        return absl::OkStatus();
      Scratch its_scratch;
      return other->Edit(request, its_scratch).status();
    };
  }

  uint64_t SetOnOther(const std::string& id, const Edit& edit) {
    return other->Edit({.map_id = id, .edits = {edit}}, scratch).value().version;
  }

  std::unique_ptr<Catalog> other;
};

TEST_F(Replica, FollowsWritesUnaskedAndAtOnceWithMinVersion) {
  ASSERT_OK(Upload("a", "..."));
  EXPECT_EQ(Drawing("a", SetOnOther("a", SetCell({0, 0}, 2))), "2..");
  EXPECT_EQ(Drawing("b", other->Fork({"a", "b", {}}).value().version), "2..");
  SetOnOther("b", SetCell({1, 0}, 3));
  EXPECT_TRUE(Eventually([&] { return Drawing("b") == "23."; }));
  EXPECT_EQ(Catalog::Describe(*catalog->Get("b").value()).source_map_id, "a");
  ASSERT_OK(other->Delete("a"));
  EXPECT_TRUE(Eventually([&] { return Drawing("a") == "NOT_FOUND"; }));

  // As if this replica had been cut off for longer than changes are kept.
  site.postgres().Execute(
      "DELETE FROM pathfinder_maps; UPDATE pathfinder_store SET sequence = sequence + 20000");
  EXPECT_TRUE(Eventually([&] { return Drawing("b") == "NOT_FOUND"; }));
}

TEST_F(Replica, RacingEditsKeepEveryRule) {
  ASSERT_OK(Upload("a", ".../..."));
  SlipIn({.map_id = "a", .edits = {SetCell({0, 1}, 2)}});
  const uint64_t version = Set("a", {2, 1}, 3).value().version;
  EXPECT_EQ(Drawing("a"), ".../2.3");

  SlipIn({.map_id = "a", .edits = {SetCell({0, 1}, 4)}});
  EXPECT_THAT(Apply({.map_id = "a", .edits = {SetCell({0, 1}, 5)}, .expected_version = version}),
              FailsWith(Code::kAborted, "expected_version"));

  // Either wall alone leaves a way round.
  const std::vector<Route> exit = {{Cell{0, 0}, Cell{2, 0}}};
  SlipIn({.map_id = "a", .edits = {SetCell({1, 1}, kWall)}, .keep_connected = exit});
  EXPECT_THAT(Apply({.map_id = "a", .edits = {SetCell({1, 0}, kWall)}, .keep_connected = exit}),
              FailsWith(Code::kFailedPrecondition, "no path"));

  SlipIn({.map_id = "a", .edits = {SetCell({0, 0}, 6)}, .request_id = "r"});
  const uint64_t replayed =
      Apply({.map_id = "a", .edits = {SetCell({0, 0}, 7)}, .request_id = "r"}).value().version;
  EXPECT_EQ(replayed, other->Get("a").value()->version());
  EXPECT_EQ(Drawing("a"), "6../4#3");
}

TEST_F(Replica, ARetryThatRacesItsFirstAttemptAppliesNothingAndIsSeen) {
  ASSERT_OK(Upload("a", "..."));
  const UploadRequest upload = {.map_id = "a", .create = Creating(Draw("###")), .request_id = "r"};
  uint64_t first = 0;
  hook = [&](const std::string& statement) {
    if (first == 0 && absl::StartsWith(statement, "BEGIN")) {
      first = other->Upload(upload).value().version;
      SetOnOther("a", SetCell({0, 0}, 2));
    }
    return absl::OkStatus();
  };
  const uint64_t replayed = catalog->Upload(upload).value().version;
  EXPECT_EQ(replayed, first);
  EXPECT_EQ(Drawing("a"), "2##");
}

TEST_F(Replica, AnEditThatChangesTheShapeIsAppliedToTheVersionItWasBuiltOn) {
  const MapShape shape = Upload("a", "...").value().shape;
  // A row that states other counts makes the next edit one that changes them.
  catalog.reset();
  site.postgres().Execute("UPDATE pathfinder_maps SET shape = shape || '\\x2807'");
  Restart();
  ASSERT_NE(catalog->List(0, "").value().maps.at(0).shape, shape);
  int attempts = 0;
  hook = [&](const std::string& statement) {
    if (absl::StartsWith(statement, "BEGIN") && ++attempts == 1) {
      site.postgres().Execute("UPDATE pathfinder_maps SET version = 0, sequence = 0");
    }
    return absl::OkStatus();
  };
  EXPECT_EQ(Set("a", {0, 0}, 2).value().shape, shape);
  EXPECT_EQ(attempts, 2);
  EXPECT_EQ(other->List(0, "").value().maps.at(0).shape, shape);
}

TEST_F(Replica, KeepsItsCopyWhereverInAWriteTheOutageBegins) {
  ASSERT_OK(Upload("a", "..."));
  int begins_at = 0;
  for (bool acknowledged = false; !acknowledged; ++begins_at) {
    hook = [&, statements = 0](const std::string& statement) mutable {
      // So that this replica must read the log, after its commit, to know what it has made.
      if (absl::StartsWith(statement, "BEGIN")) SetOnOther("a", SetCell({0, 0}, 2));
      return statements++ >= begins_at ? absl::UnavailableError("outage") : absl::OkStatus();
    };
    const absl::StatusOr<MapInfo> info = Set("a", {2, 0}, 3);
    acknowledged = info.ok();
    ASSERT_NE(catalog->GetIfCached("a", acknowledged ? info->version : 0), nullptr) << begins_at;
  }
  EXPECT_GT(begins_at, 10);
}

TEST_F(Replica, EvictsNothingForAnUploadThatAnOutageFails) {
  options.cache_bytes = 300'000;
  Restart();
  for (const char* id : {"a", "b"}) ASSERT_OK(Upload(id, "..."));
  site.postgres().Stop();
  ASSERT_TRUE(Eventually([&] { return !catalog->stats().store_reachable; }));
  const auto create = [&](const std::shared_ptr<MemoryMeter>& meter) {
    const MemoryCharge large(meter, options.cache_bytes);
    absl::SleepFor(20 * options.sweep_interval);  // Gives a wrong eviction the time to happen.
    return Creating(Draw("#"))(meter);
  };
  EXPECT_THAT(catalog->Upload({"c", create}), FailsWith(Code::kUnavailable, "store"));
  EXPECT_EQ(Drawing("a") + Drawing("b"), "......");
}

TEST_F(Replica, KeepsItsIndexThroughAnotherReplicasCompaction) {
  ASSERT_OK(Upload("level", Field(64)));
  ASSERT_OK(catalog->Fork({"level", "match", {}}));
  Settled();
  ASSERT_OK(Set("match", {5, 5}, kWall));
  const std::vector<Edit> heavy(4000, SetCell({6, 6}, kWall));
  uint64_t version = 0;
  // Holding the map's lock in this call keeps this replica from following until the log has gone.
  hook = [&](const std::string& /*statement*/) {
    if (version == 0)
      version = other->Edit({.map_id = "match", .edits = heavy}, scratch).value().version;
    return absl::OkStatus();
  };
  const uint64_t seen = Apply({.map_id = "match"}).value().version;
  EXPECT_EQ(seen, version);
  EXPECT_EQ(Cost("match", Cell{5, 6}, Cell{7, 6}), 4);
  EXPECT_NE(StateOf("match"), IndexState::kMissing);
  EXPECT_EQ(Settled().index_builds, 1);
}

TEST_F(Replica, ServesCachedMapsThroughAnOutage) {
  ASSERT_OK(Upload("a", "..."));
  site.postgres().Stop();
  EXPECT_TRUE(Eventually([&] { return !catalog->stats().store_reachable; }));
  EXPECT_EQ(Drawing("a"), "...");
  EXPECT_EQ(Drawing("uncached"), "UNAVAILABLE");
  EXPECT_THAT(Set("a", {0, 0}, 2), FailsWith(Code::kUnavailable, "store"));
  site.postgres().Start();
  SetOnOther("a", SetCell({1, 0}, 3));
  EXPECT_TRUE(
      Eventually([&] { return Drawing("a") == ".3." && catalog->stats().store_reachable; }));
}

}  // namespace

}  // namespace pathfinder::test
