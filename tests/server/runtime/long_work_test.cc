#include "server/runtime/long_work.h"

#include <deque>
#include <new>

#include "gmock/gmock.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

TEST(LongWork, RunsOnlyDuringItsTurns) {
  const WorkerPool pool("test", {});
  // Not atomic, so that ThreadSanitizer sees any overlap.
  int turns = 0;
  LongWork work(pool, [&](Interrupt give_way) {
    while (turns < 3) give_way().IgnoreError();
    return absl::DataLossError("the result");
  });
  for (; turns < 3; ++turns) ASSERT_EQ(work.TakeTurn(), std::nullopt);
  EXPECT_EQ(work.TakeTurn(), absl::DataLossError("the result"));
}

TEST(LongWork, IsCancelledWhenItIsDropped) {
  const WorkerPool pool("test", {});
  absl::Status last;
  {
    LongWork work(pool, [&](Interrupt give_way) {
      while (last.ok()) last = give_way();
      return last;
    });
    ASSERT_EQ(work.TakeTurn(), std::nullopt);
  }
  EXPECT_TRUE(absl::IsCancelled(last));
}

TEST(LongWork, IsRefusedPastItsLimit) {
  const WorkerPool pool("test", {});
  std::deque<LongWork> works;
  while (works.size() <= LongWork::kMaxAtOnce)
    works.emplace_back(pool, [](Interrupt) { return absl::OkStatus(); });
  EXPECT_TRUE(absl::IsResourceExhausted(works.back().TakeTurn().value()));
  works.pop_back();
  EXPECT_EQ(works.back().TakeTurn(), absl::OkStatus());
}

TEST(LongWork, ReportsALackOfMemory) {
  const WorkerPool pool("test", {});
  LongWork work(pool, [](Interrupt) -> absl::Status { throw std::bad_alloc(); });
  EXPECT_TRUE(absl::IsResourceExhausted(work.TakeTurn().value()));
}

}  // namespace
}  // namespace pathfinder::test
