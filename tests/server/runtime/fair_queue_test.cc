#include "server/runtime/fair_queue.h"

#include <string>

#include "gmock/gmock.h"
#include "tests/server/runtime/fake_job.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

// Flows are named by letters.
FairQueue::Entry EntryOf(char flow, size_t bytes = 0) {
  return {std::make_shared<FakeJob>(), {static_cast<uint64_t>(flow), bytes}};
}

void AdmitAll(FairQueue& queue, const std::string& flows) {
  for (const char flow : flows) ASSERT_TRUE(queue.Admit(EntryOf(flow)).empty()) << flow;
}

// Runs `count` jobs and lists their flows. A capital's job takes 35 ms, any other 10.
std::string Serve(FairQueue& queue, size_t count) {
  std::string order;
  while (order.size() < count) {
    const FairQueue::Entry entry = queue.Pop().value();
    order += static_cast<char>(entry.ticket.flow);
    queue.EndSlice(entry, PoolJob::Progress::kDone, order.back() < 'a' ? 0.035 : 0.010);
  }
  return order;
}

TEST(FairQueue, ANewFlowGoesAheadOfAFlood) {
  FairQueue queue({.jobs = 100});
  AdmitAll(queue, "AAAAAAAA");
  EXPECT_EQ(Serve(queue, 2), "AA");
  AdmitAll(queue, "b");
  EXPECT_EQ(Serve(queue, 2), "bA");
}

TEST(FairQueue, ALaneRunsOneJobAtATimeAndOthersPassIt) {
  FairQueue queue({.workers = 8, .jobs = 100});
  for (const auto& [flow, lane] : {std::pair('a', 1), {'a', 1}, {'b', 1}, {'a', 2}}) {
    FairQueue::Entry entry = EntryOf(flow);
    entry.ticket.lane = lane;
    ASSERT_TRUE(queue.Admit(entry).empty());
  }
  const FairQueue::Entry first = queue.Pop().value();
  EXPECT_EQ(queue.Pop().value().ticket.lane, 2);
  EXPECT_TRUE(queue.empty());
  EXPECT_FALSE(queue.HasQuick());
  EXPECT_FALSE(queue.Pop());
  queue.EndSlice(first, PoolJob::Progress::kDone, 0.010);
  EXPECT_EQ(Serve(queue, 2), "ba");
}

TEST(FairQueue, SharesTimeNotTurns) {
  FairQueue queue({.jobs = 100});
  AdmitAll(queue, "AAAbbbbbb");
  EXPECT_EQ(Serve(queue, 9), "AbbbbAbbA");
}

TEST(FairQueue, AnIdleFlowSavesUpNoTime) {
  FairQueue queue({.jobs = 100});
  AdmitAll(queue, std::string(30, 'A'));
  Serve(queue, 20);
  AdmitAll(queue, std::string(30, 'b'));
  EXPECT_EQ(Serve(queue, 5), "bbbbA");
}

TEST(FairQueue, WhenFullRefusesTheNewestOfTheLongestFlow) {
  FairQueue queue({.workers = 1, .jobs = 2});
  AdmitAll(queue, "aa");
  const FairQueue::Entry last_in = EntryOf('a');
  EXPECT_TRUE(queue.Admit(last_in).empty());  // One is for the free worker.

  const FairQueue::Entry one_more = EntryOf('a');
  auto refusals = queue.Admit(one_more);
  ASSERT_EQ(refusals.size(), 1);
  EXPECT_EQ(refusals[0].job, one_more.job);
  EXPECT_THAT(refusals[0].why, FailsWith(absl::StatusCode::kResourceExhausted, "2 calls"));

  refusals = queue.Admit(EntryOf('b'));
  ASSERT_EQ(refusals.size(), 1);
  EXPECT_EQ(refusals[0].job, last_in.job);
  EXPECT_EQ(Serve(queue, 3), "aba");
}

TEST(FairQueue, StartedJobsAreKeptAndDoNotLockOthersOut) {
  FairQueue queue({.workers = 1, .jobs = 1});
  for (int i = 0; i < 2; ++i)
    queue.Push({.job = EntryOf('a').job, .ticket = {'a'}, .started = true});
  EXPECT_EQ(queue.Admit(EntryOf('a')).size(), 1);
  EXPECT_EQ(queue.Admit(EntryOf('b')).size(), 0);
  EXPECT_EQ(queue.Admit(EntryOf('b')).size(), 1);
  EXPECT_EQ(queue.Admit(EntryOf('c')).size(), 1);  // The allowance has a bound too.
  EXPECT_EQ(queue.jobs(), 3);
}

TEST(FairQueue, BoundsBytesButAdmitsALoneJob) {
  FairQueue queue({.jobs = 100, .bytes = 100});
  const FairQueue::Entry large = EntryOf('a', 150);
  EXPECT_TRUE(queue.Admit(large).empty());
  const auto refusals = queue.Admit(EntryOf('b', 10));
  ASSERT_EQ(refusals.size(), 1);
  EXPECT_EQ(refusals[0].job, large.job);
  EXPECT_EQ(queue.bytes(), 10);
}

TEST(FairQueue, RefusesAJobThatWouldWaitPastItsDeadline) {
  FairQueue queue({.jobs = 10'000});
  AdmitAll(queue, "A");
  Serve(queue, 1);
  AdmitAll(queue, std::string(3000, 'A'));  // 105 seconds of work.
  const auto refusals_of = [&](char flow, int seconds) {
    FairQueue::Entry entry = EntryOf(flow);
    entry.ticket.deadline = SteadyClock::now() + std::chrono::seconds(seconds);
    return queue.Admit(entry).size();
  };
  EXPECT_EQ(refusals_of('A', 100), 1);
  EXPECT_EQ(refusals_of('A', 1000), 0);
  EXPECT_EQ(refusals_of('b', 100), 0);  // It does not wait behind the others.
}

TEST(FairQueue, JudgesAShortQueueOnlyOnceItHasLostAJob) {
  FairQueue queue({.jobs = 100});
  AdmitAll(queue, "AAA");
  Serve(queue, 1);
  FairQueue::Entry hurried = EntryOf('A');
  hurried.ticket.deadline = SteadyClock::now() + std::chrono::milliseconds(10);
  EXPECT_EQ(queue.Admit(hurried).size(), 0);
  queue.Withdraw(*hurried.job, 'A');
  EXPECT_EQ(queue.Admit(hurried).size(), 1);
}

TEST(FairQueue, JobsThatAreCutShortDoNotLookQuick) {
  FairQueue queue({.jobs = 100});
  AdmitAll(queue, std::string(62, 'A'));
  Serve(queue, 1);
  for (int i = 0; i < 60; ++i)
    queue.EndSlice(queue.Pop().value(), PoolJob::Progress::kTooLate, 1e-6);
  FairQueue::Entry hurried = EntryOf('A');
  hurried.ticket.deadline = SteadyClock::now() + std::chrono::milliseconds(50);
  EXPECT_EQ(queue.Admit(hurried).size(), 1);
}

TEST(FairQueue, OnlyTheOldestUnfinishedJobsOfAFlowTakeTurns) {
  FairQueue queue({.jobs = 100, .bytes = 100});
  for (size_t number = 0; number < 9; ++number) queue.Admit(EntryOf('a', number));
  std::string order;
  while (order.size() < 10) {
    const FairQueue::Entry entry = queue.Pop().value();
    order += std::to_string(entry.ticket.bytes);
    queue.EndSlice(entry, PoolJob::Progress::kUnfinished, 1);
  }
  EXPECT_EQ(order, "0123012301");
}

TEST(FairQueue, WithdrawsOnlyAWaitingJob) {
  FairQueue queue({.jobs = 100, .bytes = 100});
  const FairQueue::Entry first = EntryOf('a', 5);
  const FairQueue::Entry second = EntryOf('a', 7);
  queue.Admit(first);
  queue.Admit(second);
  queue.Pop();
  EXPECT_FALSE(queue.Withdraw(*first.job, 'a'));
  EXPECT_TRUE(queue.Withdraw(*second.job, 'a'));
  EXPECT_TRUE(queue.empty());
  EXPECT_EQ(queue.bytes(), 0);
}

TEST(FairQueue, AFlowIsQuickUntilItRunsOrProvesSlow) {
  FairQueue queue({.jobs = 100});
  AdmitAll(queue, "aa");
  const FairQueue::Entry running = queue.PopQuick().value();
  EXPECT_FALSE(queue.HasQuick());
  queue.EndSlice(running, PoolJob::Progress::kDone, 1);
  EXPECT_FALSE(queue.HasQuick());
  AdmitAll(queue, "b");
  EXPECT_EQ(queue.PopQuick().value().ticket.flow, 'b');
}

}  // namespace

}  // namespace pathfinder::test
