// Cancellation, deadlines and full queues.

#include <memory>

#include "absl/strings/strip.h"
#include "tests/e2e/test_service.h"

namespace pathfinder::test {
namespace {

constexpr int kLargeSide = 2048;

// One of each call of PathService, none of them quick on RoughUpload("rough", kLargeSide).
std::vector<std::shared_ptr<google::protobuf::Message>> LongCalls() {
  const auto across =
      FindRequest("rough", {0, 0}, {kLargeSide - 1, kLargeSide - 1}, "algorithm: ALGORITHM_ASTAR");
  auto zigzag = Proto<v1::CheckPathRequest>("map_id: 'rough'");
  for (int i = 0; i < 10'000; ++i)
    *zigzag.add_waypoints() = i % 2 == 0 ? CellAt({0, 1}) : across.goal();
  const auto share = []<typename Request>(const Request& request) {
    return std::make_shared<Request>(request);
  };
  return {share(across),
          share(BatchOf({across, across})),
          share(zigzag),
          share(EndlessMatrix("rough", kLargeSide)),
          share(Proto<v1::GetReachableRequest>("map_id: 'rough' start { cell {} } max_cost: 1e9")),
          share(Proto<v1::GetFlowFieldRequest>("map_id: 'rough' goals { cell {} }"))};
}

std::string RpcNameOf(const google::protobuf::Message& request) {
  return std::string(absl::StripSuffix(request.GetDescriptor()->name(), "Request"));
}

TEST(Stopping, EachCallStopsWhenItIsCancelled) {
  TestService service({"--threads", "2", "--max-call-time", "0"});
  service.Ok(RoughUpload("rough", kLargeSide));
  for (const auto& request : LongCalls()) {
    const std::string rpc = RpcNameOf(*request);
    const std::string begun = "pathfinder_queue_wait_seconds_count{method=\"" + rpc + "\"}";
    // A search that ran to its end is counted as OK. On a busy machine one may beat its
    // cancellation.
    for (int attempt = 1; attempt <= 5 && service.server.Metric(CallsSeries(rpc, "CANCELLED")) == 0;
         ++attempt) {
      PendingCall call = service.client.Start(*request);
      service.AwaitMetric(begun, attempt);
      call.Cancel();
      call.Wait().IgnoreError();
      service.AwaitMetric("pathfinder_workers_busy", 0);
    }
    EXPECT_EQ(service.server.Metric(CallsSeries(rpc, "CANCELLED")), 1) << rpc;
  }
}

TEST(Stopping, EachCallStopsAtTheServersTimeLimit) {
  const TestService service({"--max-call-time", "5ms"});
  service.Ok(RoughUpload("rough", kLargeSide));
  for (const auto& request : LongCalls()) {
    EXPECT_THAT(service.Try(*request),
                FailsWith(Code::kDeadlineExceeded, "--max-call-time of 0.005 s"))
        << RpcNameOf(*request);
  }
}

class OneWorker : public ::testing::Test, protected TestService {
 protected:
  OneWorker() : TestService({"--threads", "1", "--max-queue", "2", "--max-call-time", "0"}) {
    Ok(RoughUpload("rough", 512));
  }

  PendingCall Occupy(absl::Duration timeout = kPatience) {
    PendingCall call = client.Start(endless, timeout);
    AwaitMetric("pathfinder_queue_wait_seconds_count{method=\"GetCostMatrix\"}", 1);
    return call;
  }

  const v1::GetCostMatrixRequest endless = EndlessMatrix("rough", 512);
};

TEST_F(OneWorker, ASearchStopsAtTheCallersDeadline) {
  EXPECT_EQ(Occupy(absl::Seconds(1)).Wait().status().code(), Code::kDeadlineExceeded);
  AwaitMetric("pathfinder_workers_busy", 0);
  EXPECT_EQ(server.Metric(CallsSeries("GetCostMatrix", "OK")), 0);
}

TEST_F(OneWorker, AQueuedCallIsDroppedWhenItsDeadlinePasses) {
  const PendingCall running = Occupy();
  PendingCall queued = client.Start(endless, absl::Seconds(1));
  AwaitMetric("pathfinder_queue_depth", 1);
  EXPECT_EQ(queued.Wait().status().code(), Code::kDeadlineExceeded);
  AwaitMetric("pathfinder_queue_depth", 0);
  EXPECT_EQ(server.Metric("pathfinder_queue_wait_seconds_count{method=\"GetCostMatrix\"}"), 1);
}

TEST_F(OneWorker, AFullQueueRefusesTheFloodAndServesOthers) {
  const std::vector<PendingCall> flood = {Occupy(), client.Start(endless), client.Start(endless)};
  AwaitMetric("pathfinder_queue_depth", 2);
  EXPECT_THAT(Try(endless), FailsWith(Code::kResourceExhausted, "queue is full"));

  const ServiceClient other(server.address());
  EXPECT_TRUE(other.Serving().value());
  EXPECT_OK(other.Call(GetRequest("rough")));
  EXPECT_OK(other.Call(FindRequest("rough", {0, 0}, {1, 1})));
}

TEST(Overload, RepliesThatAreNotReadCountAgainstABudget) {
  TestService service({"--reply-mb", "20"});
  service.Ok(CellsUpload("m", 4096, 4096, std::string(size_t{4096} * 4096, '\0')));
  const auto download = GetRequest("m", "include_data: true");
  {
    const ServiceClient idle(service.server.address());
    const PendingCall unread = idle.Start(download);
    service.AwaitMetric(CallsSeries("GetMap", "OK"), 1);
    EXPECT_THAT(service.Try(download), FailsWith(Code::kResourceExhausted, "replies"));
    EXPECT_OK(service.Try(FindRequest("m", {0, 0}, {9, 9})));
  }
  service.AwaitMetric("pathfinder_reply_bytes", 0);
  EXPECT_OK(service.Try(download));
}

}  // namespace

}  // namespace pathfinder::test
