// Logs searches that took long, with enough to replay them.

#ifndef PATHFINDER_SERVER_RPC_JOBS_SLOW_LOG_H_
#define PATHFINDER_SERVER_RPC_JOBS_SLOW_LOG_H_

#include <chrono>
#include <cstdint>

#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "server/base/mutex.h"
#include "server/runtime/pool_job.h"

namespace pathfinder::rpc {

// Thread-safe. Writes a few lines a second at most, so that overload does not flood the log.
class SlowLog {
 public:
  // A `threshold` of 0 logs nothing.
  explicit SlowLog(SteadyClock::duration threshold) : threshold_(threshold) {}

  void Note(const google::protobuf::Message& request, uint64_t map_version,
            const absl::Status& status, SteadyClock::duration elapsed);

 private:
  bool TakeLine();

  const SteadyClock::duration threshold_;
  Mutex mutex_;
  SteadyClock::time_point second_ends_ ABSL_GUARDED_BY(mutex_);
  int lines_in_second_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_JOBS_SLOW_LOG_H_
