#include "server/runtime/long_work.h"

#include <atomic>
#include <chrono>
#include <new>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "server/base/memory_account.h"

namespace pathfinder {
namespace {

// A turn costs two switches of thread, so it is short only while others wait. It ends in any case,
// so that the queue learns what it takes.
constexpr auto kShortestTurn = std::chrono::microseconds(200);
constexpr auto kLongestTurn = std::chrono::milliseconds(10);

constinit std::atomic<size_t> long_works = 0;

}  // namespace

LongWork::LongWork(const WorkerPool& pool, Work work)
    : pool_(pool), work_(std::move(work)), admitted_(++long_works <= kMaxAtOnce) {}

LongWork::~LongWork() {
  --long_works;
  const MutexLock lock(mutex_);
  cancelled_ = true;
  handed_over_.NotifyOne();
}

std::optional<absl::Status> LongWork::TakeTurn() {
  if (!admitted_) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the server is making ", kMaxAtOnce, " plans already; retry with backoff"));
  }
  const MutexLock lock(mutex_);
  running_ = true;
  turn_began_ = SteadyClock::now();
  try {
    if (!thread_.joinable()) thread_ = std::jthread([this] { Run(); });
  } catch (const std::system_error&) {
    return MemoryAccount::Refusal();
  }
  handed_over_.NotifyOne();
  while (running_) handed_over_.Wait(mutex_);
  return result_;
}

void LongWork::Run() {
  absl::Status result;
  try {
    result = work_([this] { return GiveWay(); });
  } catch (const std::bad_alloc&) {
    result = MemoryAccount::Refusal();
  }
  const MutexLock lock(mutex_);
  result_ = std::move(result);
  running_ = false;
  handed_over_.NotifyOne();
}

absl::Status LongWork::GiveWay() {
  const MemoryAccount::Exemption exemption;
  const MutexLock lock(mutex_);
  const SteadyClock::duration turn = SteadyClock::now() - turn_began_;
  if (!cancelled_ && turn >= kShortestTurn && (turn >= kLongestTurn || pool_.HasWaiting())) {
    running_ = false;
    handed_over_.NotifyOne();
    while (!running_ && !cancelled_) handed_over_.Wait(mutex_);
  }
  return cancelled_ ? absl::CancelledError("the call has ended") : absl::OkStatus();
}

}  // namespace pathfinder
