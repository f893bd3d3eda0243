#include "server/runtime/worker_pool.h"

#include <atomic>
#include <future>
#include <latch>
#include <string>

#include "gtest/gtest.h"
#include "tests/server/runtime/fake_job.h"

namespace pathfinder::test {
namespace {

// Keeps one worker busy, in flow 0, from Occupy until Release.
class Blocker {
 public:
  void Occupy(WorkerPool& pool) {
    pool.Submit(JobThat([this] {
                  started_.count_down();
                  released_.wait();
                }),
                {});
    started_.wait();
  }
  void Release() { released_.count_down(); }

 private:
  std::latch started_{1};
  std::latch released_{1};
};

TEST(WorkerPool, RunsOrRefusesEveryJobOnce) {
  constexpr int kJobsEach = 2000;
  std::atomic<int> runs = 0;
  std::vector<std::vector<std::shared_ptr<FakeJob>>> jobs(4);
  {
    WorkerPool pool("test", {.workers = 3, .jobs = 8});
    std::vector<std::jthread> callers;
    callers.reserve(jobs.size());
    for (size_t flow = 0; flow < jobs.size(); ++flow) {
      callers.emplace_back([&, flow] {
        for (int i = 0; i < kJobsEach; ++i) {
          pool.Submit(jobs[flow].emplace_back(JobThat([&] { ++runs; })), {flow});
        }
      });
    }
  }
  int refusals = 0;
  for (const auto& flow : jobs) {
    for (const auto& job : flow) refusals += job->refusal.ok() ? 0 : 1;
  }
  EXPECT_GT(runs, 0);
  EXPECT_EQ(runs + refusals, jobs.size() * kJobsEach);
}

TEST(WorkerPool, AFullQueueRefusesAtOnceAndAWithdrawnJobMakesRoom) {
  Blocker blocker;
  std::string ran;
  {
    WorkerPool pool("test", {.workers = 1, .jobs = 1});
    blocker.Occupy(pool);
    const auto waiting = JobThat([&] { ran += "waiting"; });
    const auto surplus = JobThat([&] { ran += "surplus"; });
    pool.Submit(waiting, {});
    pool.Submit(surplus, {});
    EXPECT_TRUE(absl::IsResourceExhausted(surplus->refusal));
    EXPECT_EQ(pool.load().waiting_jobs, 1);
    EXPECT_TRUE(pool.Withdraw(*waiting, {}));
    pool.Submit(JobThat([&] { ran += "last"; }), {});
    blocker.Release();
  }
  EXPECT_EQ(ran, "last");
}

TEST(WorkerPool, AnUnfinishedJobGoesBehindThoseWaiting) {
  Blocker blocker;
  std::string order;
  {
    WorkerPool pool("test", {.workers = 1, .jobs = 10});
    blocker.Occupy(pool);
    const auto sliced = std::make_shared<FakeJob>();
    sliced->run = [&] {
      order += 'a';
      return order.size() < 4 ? PoolJob::Progress::kUnfinished : PoolJob::Progress::kDone;
    };
    pool.Submit(sliced, {});
    pool.Submit(JobThat([&] { order += 'b'; }), {});
    blocker.Release();
  }
  EXPECT_EQ(order, "abaa");
}

TEST(WorkerPool, AnotherFlowRunsWhileEveryWorkerIsStuck) {
  Blocker blocker;
  std::promise<void> ran;
  WorkerPool pool("test", {.workers = 1, .jobs = 10});
  blocker.Occupy(pool);
  pool.Submit(JobThat([&] { ran.set_value(); }), {.flow = 1});
  EXPECT_EQ(ran.get_future().wait_for(std::chrono::minutes(1)), std::future_status::ready);
  blocker.Release();
}

TEST(WorkerPool, HelpersRunAJobOnSeveralThreadsAtOnce) {
  std::latch together(3);
  const auto job = JobThat([&] { together.arrive_and_wait(); });
  {
    WorkerPool pool("test", {.workers = 3, .jobs = 1});
    pool.Submit(job, {});
    pool.AddHelpers(job, {}, 2);
  }
  EXPECT_TRUE(together.try_wait());
}

}  // namespace

}  // namespace pathfinder::test
