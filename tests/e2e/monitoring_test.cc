#include "absl/strings/str_split.h"
#include "google/protobuf/struct.pb.h"
#include "google/protobuf/util/json_util.h"
#include "tests/e2e/test_service.h"

namespace pathfinder::test {
namespace {

TEST(Monitoring, MetricsCountCallsAndNameNoMap) {
  TestService service({"--threads", "3", "--cache-mb", "64"});
  service.Ok(DrawnUpload("dungeon", "..."));
  ASSERT_OK(service.client.AwaitIndexed("dungeon"));
  const auto request = FindRequest("dungeon", {0, 0}, {2, 0});
  const std::string method = service.Ok(request).stats().method();
  service.Ok(BatchOf({request, request}));
  EXPECT_EQ(service.Try(FindRequest("castle", {}, {})).code(), Code::kNotFound);

  const std::vector<std::pair<std::string, double>> expected = {
      {CallsSeries("FindPath", "OK"), 1},
      {CallsSeries("FindPath", "NOT_FOUND"), 1},
      {"pathfinder_call_seconds_count{method=\"FindPath\"}", 2},
      {"pathfinder_queue_wait_seconds_count{method=\"FindPath\"}", 2},
      {"pathfinder_searches_total{method=\"" + method + "\"}", 3},
      {"pathfinder_workers", 3},
      {"pathfinder_cache_maps", 1},
      {"pathfinder_cache_budget_bytes", 64 << 20},
      {"pathfinder_store_reachable", 1}};
  for (const auto& [series, value] : expected)
    EXPECT_EQ(service.server.Metric(series), value) << series;
  EXPECT_THAT(service.server.Metrics(), ::testing::Not(::testing::ContainsRegex("dungeon|castle")));
}

TEST(Monitoring, ASlowSearchCanBeReplayedFromItsLogLine) {
  TestService service({"--slow-search", "1ms"});
  const uint64_t version = service.Ok(RoughUpload("rough", 512)).map().version();
  const auto request = FindRequest("rough", {0, 0}, {511, 511},
                                   "algorithm: ALGORITHM_ASTAR avoid { x: 5 width: 2 height: 9 }");
  service.Ok(BatchOf({request}));

  const std::pair<std::string, std::string> line =
      absl::StrSplit(service.server.AwaitLog("slow search: "), " request=");
  EXPECT_THAT(line.first, ::testing::MatchesRegex(absl::StrCat(
                              "rpc=FindPath millis=[0-9.]+ status=OK map_version=", version)));
  v1::FindPathRequest logged;
  ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(line.second, &logged).ok())
      << line.second;
  EXPECT_EQ(logged.DebugString(), request.DebugString());
}

TEST(Monitoring, EveryLineOfAJsonLogIsJson) {
  const ServerProcess first;
  // A taken port makes gRPC itself log.
  const auto ending =
      ServerProcess::RunToEnd({"--log-format", "json", "--listen", first.address()});
  const std::vector<std::string> lines = absl::StrSplit(ending.output, '\n', absl::SkipEmpty());
  ASSERT_GE(lines.size(), 2);
  google::protobuf::Struct event;
  for (const std::string& line : lines) {
    event.Clear();
    ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(line, &event).ok()) << line;
  }
  EXPECT_EQ(event.fields().at("level").string_value(), "error");
}

}  // namespace

}  // namespace pathfinder::test
