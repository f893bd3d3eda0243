// FindPaths.

#ifndef PATHFINDER_SERVER_RPC_BATCH_JOB_H_
#define PATHFINDER_SERVER_RPC_BATCH_JOB_H_

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "batch.pb.h"
#include "pathfinder/v1/path_service.pb.h"
#include "server/rpc/search_job.h"

namespace pathfinder::rpc {

// Every worker that joins in takes the next unanswered request, and gives way to other callers
// after a short slice. The one that answers the last request sends the reply.
class BatchJob final : public SearchJob {
 public:
  using SearchJob::SearchJob;

 private:
  struct Item {
    size_t map = 0;
    // A FindPathsResponse with this one result. Joined end to end, they are the whole reply.
    std::string reply;
  };

  absl::StatusOr<std::vector<WantedMap>> Prepare() override;
  absl::StatusOr<Progress> Search(size_t worker) override;
  absl::Status CheckKeepWaiting() const override;

  absl::Status CheckItemsContinue() const;
  absl::Status AnswerItem(size_t index, size_t worker, v1::FindPathResponse& response) const;
  absl::Status RecordItem(size_t index, size_t worker);
  void SendReply();

  RawBatch batch_;
  std::optional<SteadyClock::duration> time_limit_;
  std::vector<Item> items_;  // Each is written by the worker that claimed it.
  bool helpers_called_ = false;
  std::atomic<size_t> claimed_ = 0;
  std::atomic<size_t> answered_ = 0;
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_BATCH_JOB_H_
