#include <atomic>
#include <thread>

#include "tests/e2e/test_service.h"

namespace pathfinder::test {
namespace {

// Tens of milliseconds on RoughUpload("rough", 512).
v1::FindPathRequest SlowSearch() {
  return FindRequest("rough", {0, 0}, {511, 511},
                     "algorithm: ALGORITHM_ASTAR form: PATH_FORM_COST_ONLY");
}

Code CodeOf(const v1::FindPathsResult& result) { return static_cast<Code>(result.error().code()); }

TEST(Batch, AnswersInOrderAcrossMaps) {
  const TestService service({"--threads", "4"});
  service.Ok(DrawnUpload("cheap", std::string(500, '.')));
  service.Ok(DrawnUpload("dear", std::string(500, '3')));
  std::vector<v1::FindPathRequest> requests;
  requests.reserve(500);
  for (int i = 0; i < 500; ++i)
    requests.push_back(FindRequest(i % 2 == 0 ? "cheap" : "dear", {0, 0}, {i, 0}));
  const auto reply = service.Ok(BatchOf(requests));
  ASSERT_EQ(reply.results_size(), 500);
  for (int i = 0; i < 500; ++i) {
    EXPECT_EQ(reply.results(i).response().path().cost(), i % 2 == 0 ? i : 3 * i);
  }
  EXPECT_EQ(service.Ok(BatchOf({})).results_size(), 0);
}

TEST(Batch, ABadRequestFailsAlone) {
  const TestService service;
  service.Ok(DrawnUpload("m", "..."));
  const auto good = FindRequest("m", {0, 0}, {2, 0});
  const auto reply = service.Ok(BatchOf({FindRequest("gone", {}, {}),
                                         good,
                                         FindRequest("m", {}, {9, 9}),
                                         FindRequest("m", {}, {}, "min_version: 99"),
                                         {},
                                         good}));
  std::vector<Code> codes;
  for (const auto& result : reply.results()) codes.push_back(CodeOf(result));
  EXPECT_THAT(codes, ::testing::ElementsAre(Code::kNotFound, Code::kOk, Code::kInvalidArgument,
                                            Code::kUnavailable, Code::kInvalidArgument, Code::kOk));
  EXPECT_THAT(reply.results(2).error().message(), ::testing::HasSubstr("goal"));
  EXPECT_EQ(reply.results(5).response().path().cost(), 2);
}

TEST(Batch, WaitsOnceForAllItsLateMaps) {
  const TestService service;
  service.Ok(DrawnUpload("m", "..."));
  std::vector requests = {FindRequest("m", {0, 0}, {2, 0})};
  // Half a second for each would outlast the call's deadline.
  for (int i = 0; i < 1000; ++i)
    requests.push_back(FindRequest(absl::StrCat(i), {}, {}, "min_version: 99"));
  const auto reply = service.Ok(BatchOf(requests));
  ASSERT_EQ(reply.results_size(), 1001);
  EXPECT_EQ(CodeOf(reply.results(0)), Code::kOk);
  EXPECT_EQ(CodeOf(reply.results(1000)), Code::kUnavailable);
}

TEST(Batch, AnswersOneMapFromOneVersion) {
  const TestService service({"--threads", "2"});
  service.Ok(DrawnUpload("m", "..."));
  const std::jthread editor([&](const std::stop_token& stop) {
    for (uint32_t i = 0; !stop.stop_requested(); ++i)
      service.Ok(CellEdit("m", {{1, 0}}, 2 + i % 9));
  });
  const auto batch = BatchOf(std::vector(2000, FindRequest("m", {0, 0}, {2, 0})));
  for (uint64_t first = 0, latest = 0; latest < first + 100;) {
    const auto reply = service.Ok(batch);
    latest = reply.results(0).response().map_version();
    if (first == 0) first = latest;
    for (const auto& result : reply.results()) ASSERT_EQ(result.response().map_version(), latest);
  }
}

TEST(Batch, ReturnsWhatIsDoneAtTheTimeLimit) {
  const TestService service({"--threads", "1"});
  service.Ok(RoughUpload("rough", 512));
  std::vector requests(5000, SlowSearch());
  requests[0] = FindRequest("rough", {0, 0}, {0, 0});
  const auto reply = service.Ok(BatchOf(requests, "time_limit { nanos: 700000000 }"));
  ASSERT_EQ(reply.results_size(), 5000);
  EXPECT_EQ(reply.results(0).response().outcome(), v1::OUTCOME_FOUND);
  EXPECT_EQ(CodeOf(reply.results(4999)), Code::kDeadlineExceeded);
  EXPECT_EQ(CodeOf(service.Ok(BatchOf({requests[0]}, "time_limit {}")).results(0)),
            Code::kDeadlineExceeded);
}

TEST(Batch, UsesEveryWorkerAndStillLetsSmallCallsThrough) {
  TestService service({"--threads", "3", "--max-call-time", "0"});
  service.Ok(RoughUpload("rough", 512));
  const auto batch = BatchOf(std::vector(10'000, SlowSearch()));
  const PendingCall first = service.client.Start(batch);
  service.AwaitMetric("pathfinder_workers_busy", 3);
  const PendingCall second = service.client.Start(batch);

  const auto small = FindRequest("rough", {0, 0}, {1, 0});
  EXPECT_OK(ServiceClient(service.server.address()).Call(small));
  EXPECT_OK(service.Try(small));  // Even on the flood's own connection.
  EXPECT_OK(service.Try(BatchOf({small, small})));
  EXPECT_EQ(service.server.Metric(CallsSeries("FindPaths", "OK")), 1);
}

}  // namespace

}  // namespace pathfinder::test
