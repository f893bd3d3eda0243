// Replicas whose database goes back in time.

#include "tests/server/catalog/catalog_fixture.h"

namespace pathfinder::test {
namespace {

class Failover : public CatalogFixture {
 protected:
  Failover() : CatalogFixture("postgres") {
    options.on_background_error = [reports = reports](const absl::Status& error) {
      if (absl::StrContains(error.message(), "went back")) ++*reports;
    };
    Restart();
    kept = Upload("a", "...").value().version;
  }

  // Each way from the middle cell, by the cached flow field to it.
  std::string WaysToTheMiddle(const std::string& id) {
    FlowFieldRequest request;
    request.goals = {Cell{1, 0}};
    const auto field =
        catalog->FlowFieldOf(*catalog->Get(id).value(), request, scratch, NeverInterrupt).value();
    return {field->directions.begin(), field->directions.end()};
  }

  const std::shared_ptr<std::atomic<int>> reports = std::make_shared<std::atomic<int>>();
  uint64_t kept = 0;
};

TEST_F(Failover, ToAStandbyThatIsBehindNeverUsesAVersionAgain) {
  PostgresServer standby(site.postgres(), PostgresServer::kAsStandby);
  const auto open = [&] {
    const std::string url = site.postgres().UrlAfter(standby);
    return Catalog::Open(OpenStore(url).value(), AllMapKinds(), options).value();
  };
  catalog = open();
  ASSERT_OK(Set("a", {0, 0}, kWall));
  const std::string lost_ways = WaysToTheMiddle("a");
  ASSERT_OK(Upload("lost", "#"));
  const uint64_t last_lost = catalog->Fork({"a", "fork", {}}).value().version;
  site.postgres().Stop();
  standby.Promote();

  // A replica that has seen none of the lost writes makes others in their place, at once.
  const std::unique_ptr<Catalog> fresh = open();
  const uint64_t edited =
      fresh->Edit({.map_id = "a", .edits = {SetCell({2, 0}, kWall)}}, scratch).value().version;
  EXPECT_GT(edited, last_lost);
  ASSERT_OK(fresh->Upload({"new", Creating(Draw("2"))}));
  ASSERT_OK(fresh->Fork({"a", "fork", {}}));

  EXPECT_TRUE(Eventually([&] {
    return Drawing("a") == "..#" && Drawing("fork") == "..#" && Drawing("lost") == "NOT_FOUND";
  }));
  EXPECT_EQ(Drawing("new"), "2");
  EXPECT_NE(WaysToTheMiddle("a"), lost_ways);
  EXPECT_TRUE(Eventually([&] { return *reports == 1; }));
  EXPECT_EQ(catalog->stats().store_rewinds, 1);
  EXPECT_EQ(fresh->stats().store_rewinds, 0);
}

TEST_F(Failover, IsNoticedWithNoWriteEvenIfOnlyTheRowsWentBack) {
  std::string save;
  std::string restore = "LOCK pathfinder_store;";
  for (const char* table : {"store", "revisions", "maps", "changes"}) {
    absl::StrAppend(&save, "CREATE TABLE saved_", table, " AS TABLE pathfinder_", table, ";");
    absl::StrAppend(&restore, "DELETE FROM pathfinder_", table, "; INSERT INTO pathfinder_", table,
                    " TABLE saved_", table, ";");
  }
  site.postgres().Execute(save);
  const uint64_t lost = Set("a", {0, 0}, kWall).value().version;
  site.postgres().Execute(restore);
  EXPECT_TRUE(Eventually([&] { return Drawing("a") == "..." && *reports == 1; }));
  EXPECT_EQ(catalog->Get("a").value()->version(), kept);
  EXPECT_EQ(Drawing("a", lost), "UNAVAILABLE");
  EXPECT_GT(Set("a", {2, 0}, kWall).value().version, lost);
}

TEST_F(Failover, IsNotARestartThatLosesNothing) {
  const std::shared_ptr<const Snapshot> before = catalog->Get("a").value();
  site.postgres().Stop();
  site.postgres().Start();
  ASSERT_OK(Catalog::Open(site.Open(), AllMapKinds(), options)
                .value()
                ->Edit({.map_id = "a", .edits = {SetCell({0, 0}, 2)}}, scratch));
  EXPECT_TRUE(Eventually([&] { return Drawing("a") == "2.."; }));
  EXPECT_EQ(catalog->Get("a").value()->family, before->family);
  EXPECT_EQ(*reports, 0);
}

}  // namespace
}  // namespace pathfinder::test
