// Threads that run jobs from a bounded, fair queue.

#ifndef PATHFINDER_SERVER_RUNTIME_WORKER_POOL_H_
#define PATHFINDER_SERVER_RUNTIME_WORKER_POOL_H_

#include <cstddef>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "server/base/mutex.h"
#include "server/runtime/fair_queue.h"
#include "server/runtime/pool_job.h"

namespace pathfinder {

// Besides its workers the pool has one spare thread. That runs only while every worker is deep in a
// slow slice, and takes only quick jobs, so small calls need not wait for long searches to end.
//
// Thread-safe. Jobs are run, refused and released with no lock held.
class WorkerPool {
 public:
  struct Load {
    size_t waiting_jobs = 0;
    size_t waiting_bytes = 0;
    size_t busy_threads = 0;
  };

  // `name` is the threads', for profilers: at most 15 characters.
  WorkerPool(const std::string& name, const FairQueue::Limits& limits);

  // Runs every job that is waiting, then joins the threads.
  ~WorkerPool();

  // Never blocks. When the queue is full, this job or a waiting one is refused.
  void Submit(std::shared_ptr<PoolJob> job, const JobTicket& ticket);

  // As Submit, for a job that has done work which a refusal would waste.
  void Resume(std::shared_ptr<PoolJob> job, const JobTicket& ticket);

  // Lets up to `count` more threads run a job that is running. They take no room in the queue.
  void AddHelpers(const std::shared_ptr<PoolJob>& job, const JobTicket& ticket, size_t count);

  // Removes a job that has not started; it is neither run nor refused. False if it is too late.
  bool Withdraw(const PoolJob& job, const JobTicket& ticket);

  size_t workers() const { return workers_; }

  // PoolJob::Run's argument is less than this.
  size_t threads() const { return workers_ + 1; }

  Load load() const;

  // Whether a job would run if a worker came free.
  bool HasWaiting() const;

 private:
  void Work(size_t worker);
  void WorkAsSpare();
  void RunSlice(FairQueue::Entry entry, size_t worker) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void WakeSpareIfNeeded() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const size_t workers_;
  mutable Mutex mutex_;
  CondVar work_waits_;
  CondVar spare_needed_;
  FairQueue queue_ ABSL_GUARDED_BY(mutex_);
  size_t busy_workers_ ABSL_GUARDED_BY(mutex_) = 0;
  SteadyClock::time_point latest_start_ ABSL_GUARDED_BY(mutex_);  // Of a worker's slice.
  bool spare_busy_ ABSL_GUARDED_BY(mutex_) = false;
  bool spare_asleep_ ABSL_GUARDED_BY(mutex_) = false;
  bool stopping_ ABSL_GUARDED_BY(mutex_) = false;
  std::vector<std::jthread> threads_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_RUNTIME_WORKER_POOL_H_
