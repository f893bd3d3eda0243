// A call's work on a worker pool.

#ifndef PATHFINDER_SERVER_RPC_JOBS_CALL_JOB_H_
#define PATHFINDER_SERVER_RPC_JOBS_CALL_JOB_H_

#include <atomic>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "server/rpc/jobs/backend.h"
#include "server/rpc/transport/call.h"
#include "server/runtime/pool_job.h"

namespace pathfinder::rpc {

class CallJob : public PoolJob, public std::enable_shared_from_this<CallJob> {
 public:
  CallJob(std::shared_ptr<Call> call, Backend& backend)
      : call_(std::move(call)), backend_(backend) {}

  // Queues the job, and takes it out again if the caller goes away first. For handlers only.
  void Start(WorkerPool& pool);

  Progress Run(size_t worker) final;
  void Refuse(const absl::Status& why) final { call_->Finish(why); }

  // Why the work should stop, if it should: no one wants it, or it has had its time.
  absl::Status CheckContinue(SteadyClock::time_point now = SteadyClock::now()) const;

  // Until the server's limit on the work, as of now. Unset if there is none.
  std::optional<SteadyClock::duration> TimeLeft() const;

  Call& call() const { return *call_; }
  Backend& backend() const { return backend_; }

 protected:
  // A slice of the work. An error ends the call; on success that is up to the job.
  virtual absl::StatusOr<Progress> Work(size_t worker) = 0;

  // For time spent waiting, which does not count toward the server's limit.
  void AllowMoreTime(SteadyClock::duration time) { waited_ += time.count(); }

 private:
  const std::shared_ptr<Call> call_;
  Backend& backend_;
  // Written only while one thread has the job.
  std::optional<SteadyClock::time_point> begun_;
  std::atomic<SteadyClock::rep> waited_ = 0;
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_JOBS_CALL_JOB_H_
