// Edits of one map take turns, and must do so without taking the threads that other writes need.

#include <vector>

#include "gtest/gtest.h"
#include "tests/e2e/messages.h"
#include "tests/e2e/server_process.h"
#include "tests/e2e/service_client.h"
#include "tests/support/eventually.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

TEST(EditQueue, SlowEditsOfOneMapTakeOneThread) {
  constexpr int kSide = 2048;
  constexpr int kSlowEdits = 20;
  ServerProcess server({"--metrics-listen", "127.0.0.1:0", "--max-call-time", "600"});
  const ServiceClient client(server.address());
  ASSERT_OK(client.Call(RoughUpload("slow", kSide)));
  ASSERT_OK(client.Call(DrawnUpload("quick", "...")));

  // Most of a minute each: the cheaper cell outdates any index, and each route crosses the map.
  v1::EditMapRequest slow = CellEdit("slow", {{1, 1}}, 0);
  for (int y = 0; y < 100; ++y) {
    v1::Route& route = *slow.add_keep_connected();
    *route.mutable_start() = CellAt({0, y});
    *route.mutable_goal() = CellAt({kSide - 1, kSide - 1 - y});
  }
  std::vector<PendingCall> pending;
  pending.reserve(kSlowEdits);
  for (int i = 0; i < kSlowEdits; ++i) pending.push_back(client.Start(slow));
  const auto queued = [&] { return server.Metric("pathfinder_store_queue_depth"); };
  ASSERT_TRUE(Eventually([&] { return queued() == kSlowEdits - 1; }));

  EXPECT_OK(client.Call(CellEdit("quick", {{0, 0}}, 2)));
  EXPECT_OK(client.Call(ForkRequestOf("slow", "copy")));
  EXPECT_EQ(queued(), kSlowEdits - 1) << "those waited for a slow edit to end";

  pending.clear();
  EXPECT_OK(client.Call(CellEdit("slow", {{0, 0}}, 2)));
}

}  // namespace
}  // namespace pathfinder::test
