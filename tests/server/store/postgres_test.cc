#include <thread>
#include <vector>

#include "tests/server/store/store_fixture.h"
#include "tests/support/eventually.h"

namespace pathfinder::test {
namespace {

class PostgresStore : public StoreFixture {
 protected:
  PostgresStore() : StoreFixture("postgres") {}
};

TEST_F(PostgresStore, TellsOtherServersWhatChanged) {
  const std::unique_ptr<Store> other = site.Open();
  const auto changed_since = [&](uint64_t& sequence) {
    const Changes changes = other->AwaitChanges(sequence, absl::Minutes(10)).value();
    sequence = changes.sequence;
    std::string ids = changes.complete ? "" : "anything";
    for (const MapChange& change : changes.maps) ids += change.map_id;
    return ids;
  };
  uint64_t sequence = 0;
  EXPECT_EQ(changed_since(sequence), "") << "the first call only starts to listen";
  std::jthread writer([&] { EXPECT_OK(Put("a", "x")); });
  EXPECT_EQ(changed_since(sequence), "a");
  writer.join();

  ASSERT_OK(store->Fork({"a", "b"}, now));
  ASSERT_OK(store->Delete("a", "", now));
  EXPECT_EQ(changed_since(sequence), "ba");

  site.postgres().Execute("UPDATE pathfinder_store SET sequence = sequence + 20000");
  EXPECT_EQ(changed_since(sequence), "anything");
  ASSERT_OK(Append("b", "1"));
  EXPECT_EQ(changed_since(sequence), "b");
}

TEST_F(PostgresStore, RecoversFromAnOutageUnaided) {
  ASSERT_OK(Put("a", "x"));
  site.postgres().Stop();
  EXPECT_THAT(Append("a", "lost"), FailsWith(Code::kUnavailable, "unavailable"));
  EXPECT_THAT(OpenStore(site.spec()), FailsWith(Code::kUnavailable, "postgresql://127.0.0.1:"));
  site.postgres().Start();
  EXPECT_OK(Append("a", "1"));

  // A restart that no call saw costs no call either.
  site.postgres().Stop();
  site.postgres().Start();
  EXPECT_EQ(Read("a"), "x+1");
}

TEST_F(PostgresStore, ServersStartTogetherAndRefuseANewerFormat) {
  site.postgres().Execute(
      "SET client_min_messages = error; DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE "
      "TABLE players ()");
  std::vector<std::jthread> servers(4);
  for (std::jthread& server : servers)
    server = std::jthread([&] { EXPECT_OK(OpenStore(site.spec())); });
  servers.clear();
  site.postgres().Execute("UPDATE pathfinder_store SET format_version = 3");
  EXPECT_THAT(OpenStore(site.spec()), FailsWith(Code::kFailedPrecondition, "format 3"));
}

TEST_F(PostgresStore, PassesOverAStandbyUnlessItIsTheOnlyHost) {
  ASSERT_OK(Put("a", "x"));
  const PostgresServer standby(site.postgres(), PostgresServer::kAsStandby);
  store = OpenStore(site.postgres().UrlAfter(standby)).value();
  EXPECT_OK(Append("a", "1"));

  store = OpenStore(standby.url()).value();
  EXPECT_EQ(Read("a"), "x");
  EXPECT_OK(store->AwaitChanges(0, absl::ZeroDuration()));
  EXPECT_THAT(Append("a", "1"), FailsWith(Code::kUnavailable, "read-only"));
}

TEST_F(PostgresStore, LeavesAPrimaryThatStopsTakingWrites) {
  PostgresServer standby(site.postgres(), PostgresServer::kAsStandby);
  store = OpenStore(site.postgres().UrlAfter(standby)).value();
  site.postgres().Execute("ALTER SYSTEM SET default_transaction_read_only = on");
  site.postgres().Execute("SELECT pg_reload_conf()");
  standby.Promote();
  EXPECT_TRUE(Eventually([&] {
    return Put("a", "x").ok() && OpenStore(standby.url()).value()->ReadHead("a", now).ok();
  }));
}

TEST_F(PostgresStore, CommitsDurablyWhateverTheDefault) {
  site.postgres().Execute(R"(
      ALTER ROLE pathfinder SET synchronous_commit = off;
      ALTER TABLE pathfinder_maps ADD CHECK (current_setting('synchronous_commit') = 'on'))");
  Reopen();
  EXPECT_OK(Put("a", "x"));
}

TEST_F(PostgresStore, SaysWhenItsDiskIsFull) {
  ASSERT_OK(Put("a", "x"));
  site.postgres().Execute(R"(
      CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
      CREATE TRIGGER no_room BEFORE INSERT ON pathfinder_revisions EXECUTE FUNCTION refuse())");
  EXPECT_TRUE(IsDiskFull(Append("a", "1").status()));
  EXPECT_EQ(Read("a"), "x");
}

class PooledStore : public testing::WithParamInterface<std::string>, public PostgresStore {};

INSTANTIATE_TEST_SUITE_P(Modes, PooledStore, testing::Values("session", "transaction"),
                         [](const auto& mode) { return mode.param; });

TEST_P(PooledStore, WorksAndLeavesNothingOnTheSession) {
  const std::string url = site.postgres().StartPooler(GetParam());
  store = OpenStore(url).value();
  const std::unique_ptr<Store> other = OpenStore(url).value();
  ASSERT_OK(other->AwaitChanges(0, absl::ZeroDuration()));
  ASSERT_OK(Put("a", "x"));
  ASSERT_OK(Append("a", "1"));
  EXPECT_EQ(Read("a"), "x+1");
  EXPECT_EQ(other->AwaitChanges(0, absl::ZeroDuration()).value().maps.size(), 2);

  // PgBouncer itself sets the few that it tracks for each client.
  const sql::Rows left = sql::OpenPostgres(url)
                             .value()
                             ->Query(R"(
      SELECT name FROM pg_settings WHERE source = 'session' AND name <> 'application_name'
      UNION SELECT pg_listening_channels())")
                             .value();
  for (const sql::Row& row : left) ADD_FAILURE() << row[0].bytes;
}

TEST_F(PostgresStore, IsRefusedByAPoolerInStatementMode) {
  EXPECT_THAT(OpenStore(site.postgres().StartPooler("statement")),
              FailsWith(Code::kUnavailable, "transaction blocks not allowed"));
}

TEST_F(PostgresStore, NeverShowsThePassword) {
  EXPECT_THAT(store->traits().name, testing::Not(testing::HasSubstr(PostgresServer::kPassword)));
  std::vector<std::string> specs = {"P" + site.postgres().url("secret").substr(1),
                                    "dbname=maps password=secret",
                                    site.postgres().url("x") + "?password=secret"};
  for (const char* password :
       {"secret", "my@secret", "secret/1", "secret%", "secret?a=b", "my secret"}) {
    specs.push_back(site.postgres().url(password));
  }
  for (const std::string& spec : specs) {
    const absl::Status status = OpenStore(spec).status();
    EXPECT_FALSE(status.ok()) << spec;
    EXPECT_THAT(status.ToString(), testing::Not(testing::HasSubstr("secret")));
  }
}

}  // namespace

}  // namespace pathfinder::test
