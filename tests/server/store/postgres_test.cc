#include <thread>
#include <vector>

#include "tests/server/store/store_fixture.h"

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

  ASSERT_OK(store->Fork("a", "b", {}, now));
  ASSERT_OK(store->Delete("a", now));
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
