// A piece of work for a WorkerPool.

#ifndef PATHFINDER_SERVER_RUNTIME_POOL_JOB_H_
#define PATHFINDER_SERVER_RUNTIME_POOL_JOB_H_

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "absl/status/status.h"

namespace pathfinder {

using SteadyClock = std::chrono::steady_clock;

inline double InSeconds(SteadyClock::duration duration) {
  return std::chrono::duration<double>(duration).count();
}

class PoolJob {
 public:
  enum class Progress {
    kDone,
    kUnfinished,
    kPaused,   // Unfinished, and would end no sooner for more turns, so it goes to the back.
    kTooLate,  // Given up, as the deadline has passed.
  };

  virtual ~PoolJob() = default;

  // Does a slice of the work on the thread numbered `worker`. An unfinished job gets another turn
  // after other flows, and a few jobs of its own, have had theirs.
  virtual Progress Run(size_t worker) = 0;

  // Called instead of the first Run when the pool has no room for the job.
  virtual void Refuse(const absl::Status& why) = 0;
};

// What a job tells the pool about itself.
struct JobTicket {
  uint64_t flow = 0;  // Jobs of one flow run in order. Flows get equal shares of the workers' time.
  size_t bytes = 0;   // The memory that the job holds while it waits.
  SteadyClock::time_point deadline = SteadyClock::time_point::max();
  uint64_t lane = 0;  // Unless 0: jobs of one lane run one at a time, and wait without a thread.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_RUNTIME_POOL_JOB_H_
