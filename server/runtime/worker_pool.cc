#include "server/runtime/worker_pool.h"

#include <pthread.h>

#include <utility>

namespace pathfinder {

WorkerPool::WorkerPool(const std::string& name, const FairQueue::Limits& limits)
    : workers_(limits.workers), queue_(limits) {
  for (size_t worker = 0; worker < workers_; ++worker) {
    threads_.emplace_back([this, worker] { Work(worker); });
  }
  threads_.emplace_back([this] { WorkAsSpare(); });
  for (std::jthread& thread : threads_) pthread_setname_np(thread.native_handle(), name.c_str());
}

WorkerPool::~WorkerPool() {
  {
    const MutexLock lock(mutex_);
    stopping_ = true;
  }
  work_waits_.NotifyAll();
  spare_needed_.NotifyAll();
}

void WorkerPool::Submit(std::shared_ptr<PoolJob> job, const JobTicket& ticket) {
  std::vector<FairQueue::Refusal> refusals;
  {
    const MutexLock lock(mutex_);
    refusals = queue_.Admit({std::move(job), ticket});
    WakeSpareIfNeeded();
  }
  work_waits_.NotifyOne();
  for (const auto& [refused, why] : refusals) refused->Refuse(why);
}

void WorkerPool::Resume(std::shared_ptr<PoolJob> job, const JobTicket& ticket) {
  {
    const MutexLock lock(mutex_);
    queue_.Push({.job = std::move(job), .ticket = ticket, .started = true});
    WakeSpareIfNeeded();
  }
  work_waits_.NotifyOne();
}

void WorkerPool::AddHelpers(const std::shared_ptr<PoolJob>& job, const JobTicket& ticket,
                            size_t count) {
  for (size_t i = 0; i < count; ++i) {
    const MutexLock lock(mutex_);
    queue_.Push({.job = job, .ticket = ticket, .helper = true, .started = true});
  }
  for (size_t i = 0; i < count; ++i) work_waits_.NotifyOne();
}

bool WorkerPool::Withdraw(const PoolJob& job, const JobTicket& ticket) {
  const MutexLock lock(mutex_);
  return queue_.Withdraw(job, ticket.flow);
}

WorkerPool::Load WorkerPool::load() const {
  const MutexLock lock(mutex_);
  return {queue_.jobs(), queue_.bytes(), busy_workers_ + (spare_busy_ ? 1 : 0)};
}

bool WorkerPool::HasWaiting() const {
  const MutexLock lock(mutex_);
  return !queue_.empty();
}

void WorkerPool::Work(size_t worker) {
  const MutexLock lock(mutex_);
  while (true) {
    while (queue_.empty() && (!stopping_ || spare_busy_)) work_waits_.Wait(mutex_);
    std::optional<FairQueue::Entry> entry = queue_.Pop();
    if (!entry) return;
    ++busy_workers_;
    latest_start_ = SteadyClock::now();
    WakeSpareIfNeeded();
    RunSlice(*std::move(entry), worker);
    --busy_workers_;
  }
}

void WorkerPool::WorkAsSpare() {
  const MutexLock lock(mutex_);
  while (!stopping_) {
    const SteadyClock::time_point all_slow = latest_start_ + FairQueue::kQuickSlice;
    if (busy_workers_ < workers_ || !queue_.HasQuick()) {
      spare_asleep_ = true;
      spare_needed_.Wait(mutex_);
      spare_asleep_ = false;
    } else if (SteadyClock::now() < all_slow) {
      spare_needed_.WaitUntil(mutex_, all_slow);
    } else {
      spare_busy_ = true;
      RunSlice(*queue_.PopQuick(), workers_);
      spare_busy_ = false;
      // The job may be back in the queue, and a stopping worker waits to hear that it is not.
      if (busy_workers_ < workers_) work_waits_.NotifyAll();
    }
  }
}

void WorkerPool::WakeSpareIfNeeded() {
  if (spare_asleep_ && busy_workers_ == workers_ && queue_.HasQuick()) {
    spare_asleep_ = false;
    spare_needed_.NotifyOne();
  }
}

void WorkerPool::RunSlice(FairQueue::Entry entry, size_t worker) {
  mutex_.unlock();
  const SteadyClock::time_point start = SteadyClock::now();
  const PoolJob::Progress progress = entry.job->Run(worker);
  if (progress != PoolJob::Progress::kUnfinished && progress != PoolJob::Progress::kPaused)
    entry.job.reset();
  const double seconds = InSeconds(SteadyClock::now() - start);
  mutex_.lock();
  queue_.EndSlice(std::move(entry), progress, seconds);
}

}  // namespace pathfinder
