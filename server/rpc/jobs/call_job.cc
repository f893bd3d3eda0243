#include "server/rpc/jobs/call_job.h"

#include <new>

#include "absl/strings/str_format.h"
#include "server/base/memory_account.h"
#include "server/base/status_macros.h"

namespace pathfinder::rpc {

void CallJob::Start(WorkerPool& pool) {
  call_->OnCancel([weak = weak_from_this(), &pool] {
    const std::shared_ptr<CallJob> job = weak.lock();
    if (job != nullptr && pool.Withdraw(*job, job->call().ticket())) {
      job->Refuse(job->call().StillWanted());
    }
  });
  pool.Submit(shared_from_this(), call_->ticket());
}

PoolJob::Progress CallJob::Run(size_t worker) {
  const SteadyClock::time_point now = SteadyClock::now();
  if (!begun_) {
    begun_ = now;
    call_->NoteWorkStarted(now);
  }
  absl::Status status = call_->StillWanted(now);
  try {
    if (status.ok()) {
      const absl::StatusOr<Progress> progress = Work(worker);
      if (progress.ok()) return *progress;
      status = progress.status();
    }
  } catch (const std::bad_alloc&) {
    status = MemoryAccount::Refusal();
  }
  const bool too_late = absl::IsDeadlineExceeded(call_->StillWanted());
  call_->Finish(std::move(status));
  return too_late ? Progress::kTooLate : Progress::kDone;
}

absl::Status CallJob::CheckContinue(SteadyClock::time_point now) const {
  RETURN_IF_ERROR(call_->StillWanted(now));
  const SteadyClock::duration limit = backend_.options.max_call_time;
  if (limit.count() == 0 || now - *begun_ - SteadyClock::duration(waited_) < limit)
    return absl::OkStatus();
  return absl::DeadlineExceededError(
      absl::StrFormat("the search passed the server's --max-call-time of %g s",
                      InSeconds(backend_.options.max_call_time)));
}

std::optional<SteadyClock::duration> CallJob::TimeLeft() const {
  const SteadyClock::duration limit = backend_.options.max_call_time;
  if (limit.count() == 0) return std::nullopt;
  return limit + SteadyClock::duration(waited_) - (SteadyClock::now() - *begun_);
}

}  // namespace pathfinder::rpc
