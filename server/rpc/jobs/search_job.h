// What every PathService call does: find its maps without making a search worker wait, then search.

#ifndef PATHFINDER_SERVER_RPC_JOBS_SEARCH_JOB_H_
#define PATHFINDER_SERVER_RPC_JOBS_SEARCH_JOB_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/catalog/cache/snapshot.h"
#include "server/rpc/jobs/call_job.h"

namespace pathfinder::rpc {

class SearchJob : public CallJob {
 public:
  using CallJob::CallJob;

 protected:
  struct WantedMap {
    std::string id;
    uint64_t min_version = 0;  // The highest that a request asks for.
    uint64_t lowest_min_version = 0;
    std::shared_ptr<const Snapshot> snapshot = nullptr;
    absl::Status error{};  // Why the snapshot is missing, or older than `min_version`.
  };

  // Reads the request, and lists the maps that it needs.
  virtual absl::StatusOr<std::vector<WantedMap>> Prepare() = 0;

  // As CallJob::Work, once each map is at hand or known to be out of reach.
  virtual absl::StatusOr<Progress> Search(size_t worker) = 0;

  // Ends the wait for maps that are not in memory.
  virtual absl::Status CheckKeepWaiting() const { return CheckContinue(); }

  // The snapshot of the map that Prepare listed at `index`, if it is new enough.
  absl::StatusOr<const Snapshot*> SnapshotOf(size_t index, uint64_t min_version) const;

 private:
  class Fetch;

  absl::StatusOr<Progress> Work(size_t worker) final;
  void FetchMissingMaps();

  bool prepared_ = false;
  std::vector<WantedMap> maps_;
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_JOBS_SEARCH_JOB_H_
