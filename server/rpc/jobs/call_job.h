// A call's work on a worker pool.

#ifndef PATHFINDER_SERVER_RPC_JOBS_CALL_JOB_H_
#define PATHFINDER_SERVER_RPC_JOBS_CALL_JOB_H_

#include <memory>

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

  Call& call() const { return *call_; }
  Backend& backend() const { return backend_; }

 protected:
  // A slice of the work. An error ends the call; on success that is up to the job.
  virtual absl::StatusOr<Progress> Work(size_t worker) = 0;

  // The time allowed starts again with the next slice.
  void ResetClock() { clock_started_ = false; }

 private:
  const std::shared_ptr<Call> call_;
  Backend& backend_;
  // Written only while one thread has the job.
  bool begun_ = false;
  bool clock_started_ = false;
  SteadyClock::time_point out_of_time_ = SteadyClock::time_point::max();
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_JOBS_CALL_JOB_H_
