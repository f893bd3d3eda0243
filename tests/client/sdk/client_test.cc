#include "pathfinder/client.h"

#include <atomic>
#include <thread>

#include "gmock/gmock.h"
#include "tests/client/sdk/scripted_server.h"
#include "tests/e2e/server_process.h"
#include "tests/support/status_matchers.h"

namespace pathfinder {
namespace {

using std::chrono::milliseconds;
using test::FailsWith;
using test::ScriptedServer;
using ::testing::SizeIs;
using enum absl::StatusCode;

ClientOptions QuickRetries() {
  ClientOptions options;
  options.initial_backoff = milliseconds(1);
  return options;
}

v1::UploadMapRequest Corridor() {
  v1::UploadMapRequest request;
  request.set_map_id("corridor");
  request.mutable_grid()->set_width(100);
  request.mutable_grid()->set_height(1);
  request.mutable_grid()->mutable_cells()->resize(100);
  return request;
}

v1::FindPathRequest WalkTo(int x) {
  v1::FindPathRequest request;
  request.set_map_id("corridor");
  *request.mutable_start() = AtCell(0, 0);
  *request.mutable_goal() = AtCell(x, 0);
  return request;
}

TEST(ClientTest, GivesEachAsynchronousCallItsOwnAnswer) {
  const test::ServerProcess server;
  const Client client(server.address());
  ASSERT_OK(client.CheckHealth());
  ASSERT_OK(client.UploadMap(Corridor()));
  std::vector<std::future<ResultOf<v1::FindPathRequest>>> answers;
  for (int x = 0; x <= 100; ++x) answers.push_back(client.CallAsync(WalkTo(x)));
  for (int x = 0; x < 100; ++x) EXPECT_EQ(answers[x].get().value().path().cost(), x);
  EXPECT_THAT(answers[100].get(), FailsWith(kInvalidArgument, "goal"));
}

TEST(EdgeEdits, SetOneChangeEach) {
  EXPECT_EQ(EdgeCost(3, 2.5).edge().edge(), 3);
  EXPECT_EQ(EdgeCost(3, 2.5).edge().cost(), 2.5);
  EXPECT_EQ(EdgeClosed(4).edge().edge(), 4);
  EXPECT_TRUE(EdgeClosed(4).edge().closed());
  EXPECT_TRUE(EdgeClosed(4, false).edge().has_closed());
  EXPECT_FALSE(EdgeClosed(4, false).edge().closed());
}

TEST(ClientTest, AsksABatchAboutLevelsLinksAndPenalties) {
  const test::ServerProcess server;
  const Client client(server.address());
  v1::UploadMapRequest upload = Corridor();
  v1::Grid& grid = *upload.mutable_grid();
  grid.set_width(50);
  grid.set_levels(2);
  *grid.add_links() = TwoWayLink(1, OnLevel(1, AtCell(0, 0)), AtCell(0, 0), 2, /*terrain=*/3);
  *grid.add_links() = OneWayLink(2, OnLevel(1, AtCell(4, 0)), AtCell(0, 0), 0);
  ASSERT_OK(client.UploadMap(upload));

  v1::BatchRequest batch;
  v1::FindPathRequest& upstairs = *batch.add_queries()->mutable_find_path() = WalkTo(4);
  upstairs.mutable_goal()->set_level(1);
  *batch.add_penalties() = PenaltyOn(OnLevel(1, CellRect(2, 0, 2)), 10);
  const auto answers = client.Batch(batch);
  ASSERT_OK(answers);
  EXPECT_EQ(answers->answers(0).find_path().path().cost(), 2 * 3 + 4 + 2 * 10);

  v1::GetRandomPlacesRequest random;
  random.set_map_id("corridor");
  *random.mutable_start() = AtCell(9, 0);
  random.set_count(3);
  EXPECT_THAT(client.GetRandomPlaces(random).value().places(), SizeIs(3));
}

TEST(ClientTest, RetriesBatchesAndRandomPlaces) {
  ScriptedServer server({grpc::UNAVAILABLE, grpc::OK, grpc::UNAVAILABLE});
  const Client client(server.address(), QuickRetries());
  EXPECT_OK(client.Batch({}));
  EXPECT_OK(client.CallAsync(v1::GetRandomPlacesRequest()).get());
  EXPECT_THAT(server.requests(), SizeIs(4));
}

TEST(ClientTest, WaitsForCallbacksAndTheCallsThatTheyStart) {
  ScriptedServer server;
  std::atomic<int> done = 0;
  {
    const Client client(server.address());
    client.CallAsync(WalkTo(1), [&](const auto& first) {
      done += first.ok();
      client.CallAsync(WalkTo(2), [&](const auto& second) { done += second.ok(); });
    });
  }
  EXPECT_EQ(done, 2);
}

TEST(ClientTest, RetriesWhileTheServerIsUnavailableButNotForEver) {
  ScriptedServer server(std::deque(9, grpc::UNAVAILABLE));
  const Client client(server.address(), QuickRetries());
  EXPECT_THAT(client.FindPath(WalkTo(1)), FailsWith(kUnavailable, "scripted"));
  EXPECT_THAT(server.requests(), SizeIs(6));
  EXPECT_OK(client.CallAsync(WalkTo(1)).get());
  EXPECT_THAT(server.requests(), SizeIs(10));
}

TEST(ClientTest, DoesNotAddToAnOverload) {
  ScriptedServer server({grpc::RESOURCE_EXHAUSTED});
  EXPECT_THAT(Client(server.address()).FindPath(WalkTo(1)), FailsWith(kResourceExhausted, ""));
}

template <typename Request>
void ExpectRepeatsUnderOneRequestId(Request write) {
  SCOPED_TRACE(write.GetTypeName());
  ScriptedServer server({grpc::UNAVAILABLE});
  const Client client(server.address(), QuickRetries());
  write.set_map_id("corridor");
  ASSERT_OK(client.CallAsync(write).get());
  ASSERT_OK(client.CallAsync(write).get());
  write.set_request_id("mine");
  ASSERT_OK(client.CallAsync(write).get());

  std::vector<std::string> ids;
  for (const std::string& bytes : server.requests()) {
    ASSERT_TRUE(write.ParseFromString(bytes));
    EXPECT_EQ(write.map_id(), "corridor");
    ids.push_back(write.request_id());
  }
  ASSERT_THAT(ids, SizeIs(4));
  EXPECT_THAT(ids[0], testing::MatchesRegex("[0-9a-f]{32}"));
  EXPECT_EQ(ids[1], ids[0]);
  EXPECT_NE(ids[2], ids[0]);
  EXPECT_EQ(ids[3], "mine");
}

TEST(ClientTest, RepeatsEveryWriteUnderOneRequestId) {
  v1::UploadMapRequest conditional = Corridor();
  conditional.set_expected_version(0);
  ExpectRepeatsUnderOneRequestId(conditional);
  ExpectRepeatsUnderOneRequestId(v1::EditMapRequest());
  ExpectRepeatsUnderOneRequestId(v1::ForkMapRequest());
  ExpectRepeatsUnderOneRequestId(v1::DeleteMapRequest());
}

TEST(ClientTest, DoesNotRepeatAWriteOnceItsRequestIdMayBeForgotten) {
  ScriptedServer server({grpc::UNAVAILABLE});
  ClientOptions options;
  options.timeout = std::chrono::hours(1);
  options.initial_backoff = std::chrono::minutes(10);
  EXPECT_THAT(Client(server.address(), options).DeleteMap({}), FailsWith(kUnavailable, "scripted"));
}

TEST(ClientTest, EvenADeleteWaitsOutARestart) {
  test::ServerProcess first;
  first.Kill();
  ClientOptions options;
  options.max_attempts = 30;
  const Client client(first.address(), options);
  EXPECT_THAT(client.CheckHealth({.timeout = milliseconds(1000)}),
              FailsWith(kUnavailable, "no server at " + first.address()));
  v1::DeleteMapRequest request;
  request.set_map_id("absent");
  auto answer = client.CallAsync(request);
  const test::ServerProcess second({"--listen", first.address()});
  EXPECT_THAT(answer.get(), FailsWith(kNotFound, "absent"));
}

TEST(ClientTest, GivesUpAtTheClientsTimeoutOrTheCalls) {
  ScriptedServer server(std::deque(2, ScriptedServer::kHang));
  ClientOptions options;
  options.timeout = milliseconds(50);
  EXPECT_THAT(Client(server.address(), options).FindPath(WalkTo(1)),
              FailsWith(kDeadlineExceeded, ""));
  options.timeout = milliseconds::max();
  const Client patient(server.address(), options);
  EXPECT_THAT(patient.FindPath(WalkTo(1), {.timeout = milliseconds(50)}),
              FailsWith(kDeadlineExceeded, ""));
}

TEST(ClientTest, AStopRequestEndsACallOrItsPause) {
  for (const grpc::StatusCode step : {ScriptedServer::kHang, grpc::UNAVAILABLE}) {
    ScriptedServer server({step});
    ClientOptions options;
    options.timeout = milliseconds::max();
    options.initial_backoff = std::chrono::hours(1);
    const Client client(server.address(), options);
    std::stop_source stop;
    auto answer = client.CallAsync(WalkTo(1), {.stop = stop.get_token()});
    while (server.requests().empty()) std::this_thread::sleep_for(milliseconds(20));
    stop.request_stop();
    EXPECT_THAT(answer.get(), FailsWith(kCancelled, ""));
    EXPECT_THAT(client.FindPath(WalkTo(1), {.stop = stop.get_token()}), FailsWith(kCancelled, ""));
    EXPECT_THAT(server.requests(), SizeIs(1));
  }
}

TEST(ClientTest, SpreadsCallsOverReplicas) {
  ScriptedServer first;
  ScriptedServer second;
  const Client client("ipv4:" + first.address() + "," + second.address());
  for (int i = 0; i < 1000 && (first.requests().empty() || second.requests().empty()); ++i) {
    ASSERT_OK(client.FindPath(WalkTo(1)));
  }
  EXPECT_FALSE(first.requests().empty());
  EXPECT_FALSE(second.requests().empty());
}

TEST(ClientTest, HealthFailsUnlessTheAnswerIsServing) {
  const ScriptedServer server;
  EXPECT_THAT(Client(server.address()).CheckHealth(), FailsWith(kUnavailable, "not serving"));
}

}  // namespace

}  // namespace pathfinder
