// How a PathService call finds its maps without making a search worker wait for the store.

#ifndef PATHFINDER_SERVER_RPC_JOBS_SEARCH_JOB_H_
#define PATHFINDER_SERVER_RPC_JOBS_SEARCH_JOB_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/catalog/cache/snapshot.h"
#include "server/rpc/jobs/call_job.h"

namespace pathfinder::rpc {

class SearchJob : public CallJob {
 public:
  using CallJob::CallJob;

 protected:
  struct WantedMap {
    // The snapshot, if it is new enough.
    absl::StatusOr<const Snapshot*> AtLeast(uint64_t version) const;

    std::string id;
    uint64_t min_version = 0;  // The highest that a request asks for.
    uint64_t lowest_min_version = 0;
    std::shared_ptr<const Snapshot> snapshot = nullptr;
    absl::Status error{};  // Why the snapshot is missing, or older than `min_version`.
  };

  bool TakeIfCached(WantedMap& map) const;

  // Runs `task` on a thread that may wait for the store, and then queues the job for more Work.
  Progress WaitForStore(std::function<void()> task);

  // For such a task. `keep_waiting` ends the wait for a version that has not arrived.
  void Load(WantedMap& map, Interrupt keep_waiting) const;

 private:
  class Detour;

  bool has_waited_ = false;
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_JOBS_SEARCH_JOB_H_
