#include "server/rpc/jobs/search_job.h"

#include <new>
#include <utility>

#include "server/base/memory_account.h"
#include "server/base/status_macros.h"

namespace pathfinder::rpc {

class SearchJob::Detour final : public PoolJob {
 public:
  Detour(std::shared_ptr<SearchJob> job, std::function<void()> task)
      : job_(std::move(job)), task_(std::move(task)) {}

  Progress Run(size_t /*worker*/) override {
    try {
      task_();
    } catch (const std::bad_alloc&) {
      Refuse(MemoryAccount::Refusal());
      return Progress::kDone;
    }
    job_->AllowMoreTime(SteadyClock::now() - began_);
    job_->backend().searches.Resume(job_, job_->call().ticket());
    return Progress::kDone;
  }

  void Refuse(const absl::Status& why) override { job_->Refuse(why); }

 private:
  const std::shared_ptr<SearchJob> job_;
  const std::function<void()> task_;
  const SteadyClock::time_point began_ = SteadyClock::now();
};

absl::StatusOr<const Snapshot*> SearchJob::WantedMap::AtLeast(uint64_t version) const {
  if (snapshot == nullptr || snapshot->version() < version) return error;
  return snapshot.get();
}

bool SearchJob::TakeIfCached(WantedMap& map) const {
  map.snapshot = backend().catalog.GetIfCached(map.id, map.min_version);
  return map.snapshot != nullptr;
}

PoolJob::Progress SearchJob::WaitForStore(std::function<void()> task) {
  auto detour = std::make_shared<Detour>(std::static_pointer_cast<SearchJob>(shared_from_this()),
                                         std::move(task));
  if (std::exchange(has_waited_, true)) {
    backend().reads.Resume(std::move(detour), call().ticket());
  } else {
    backend().reads.Submit(std::move(detour), call().ticket());
  }
  return Progress::kDone;
}

void SearchJob::Load(WantedMap& map, Interrupt keep_waiting) const {
  const auto fetch = [&](uint64_t min_version) -> absl::StatusOr<std::shared_ptr<const Snapshot>> {
    RETURN_IF_ERROR(call().StillWanted());
    return backend().catalog.Get(map.id, min_version, keep_waiting, call().age());
  };
  auto snapshot = fetch(map.min_version);
  map.error = snapshot.status();
  // Requests that ask for less must not fail with the one that asks for too much.
  if (!snapshot.ok() && map.lowest_min_version < map.min_version) {
    snapshot = fetch(map.lowest_min_version);
    if (!snapshot.ok()) map.error = snapshot.status();
  }
  map.snapshot = snapshot.value_or(nullptr);
}

}  // namespace pathfinder::rpc
