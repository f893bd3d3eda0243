// Work of seconds that shares a pool's workers in short turns.

#ifndef PATHFINDER_SERVER_RUNTIME_LONG_WORK_H_
#define PATHFINDER_SERVER_RUNTIME_LONG_WORK_H_

#include <cstddef>
#include <functional>
#include <optional>
#include <thread>

#include "absl/status/status.h"
#include "server/base/mutex.h"
#include "server/engine/core/search/interrupt.h"
#include "server/runtime/worker_pool.h"

namespace pathfinder {

// The work has a thread for the sake of its stack, so that it can stop at any poll. That thread
// runs only while a worker waits for it, so the pool still decides who has the CPUs. For one worker
// at a time.
class LongWork {
 public:
  // Polls `give_way` often, and ends soon after it fails.
  using Work = std::function<absl::Status(Interrupt give_way)>;

  // In the process. More are refused at their first turn.
  static constexpr size_t kMaxAtOnce = 256;

  LongWork(const WorkerPool& pool, Work work);

  // Unfinished work is cancelled, and awaited.
  ~LongWork();

  // Runs the work until other jobs need the worker. Gives its result once it has ended.
  std::optional<absl::Status> TakeTurn();

 private:
  void Run();
  absl::Status GiveWay();

  const WorkerPool& pool_;
  const Work work_;
  const bool admitted_;
  Mutex mutex_;
  CondVar handed_over_;
  bool running_ ABSL_GUARDED_BY(mutex_) = false;
  bool cancelled_ ABSL_GUARDED_BY(mutex_) = false;
  SteadyClock::time_point turn_began_ ABSL_GUARDED_BY(mutex_);
  std::optional<absl::Status> result_ ABSL_GUARDED_BY(mutex_);
  std::jthread thread_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_RUNTIME_LONG_WORK_H_
