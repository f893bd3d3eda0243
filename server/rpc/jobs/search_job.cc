#include "server/rpc/jobs/search_job.h"

#include <utility>

#include "server/base/status_macros.h"

namespace pathfinder::rpc {

// A search job's detour through the pool that may wait for the store.
class SearchJob::Fetch final : public PoolJob {
 public:
  explicit Fetch(std::shared_ptr<SearchJob> job) : job_(std::move(job)) {}

  Progress Run(size_t /*worker*/) override {
    job_->FetchMissingMaps();
    job_->ResetClock();
    job_->backend().searches.Submit(job_, job_->call().ticket());
    return Progress::kDone;
  }

  void Refuse(const absl::Status& why) override { job_->Refuse(why); }

 private:
  std::shared_ptr<SearchJob> job_;
};

absl::StatusOr<PoolJob::Progress> SearchJob::Work(size_t worker) {
  if (prepared_) return Search(worker);
  prepared_ = true;
  ASSIGN_OR_RETURN(maps_, Prepare());
  call().DropRequest();

  bool all_cached = true;
  for (WantedMap& map : maps_) {
    map.snapshot = backend().catalog.GetIfCached(map.id, map.min_version);
    all_cached &= map.snapshot != nullptr;
  }
  if (all_cached) return Search(worker);
  backend().reads.Submit(
      std::make_shared<Fetch>(std::static_pointer_cast<SearchJob>(shared_from_this())),
      call().ticket());
  return Progress::kDone;
}

absl::StatusOr<const Snapshot*> SearchJob::SnapshotOf(size_t index, uint64_t min_version) const {
  const WantedMap& map = maps_[index];
  if (map.snapshot == nullptr || map.snapshot->version() < min_version) return map.error;
  return map.snapshot.get();
}

void SearchJob::FetchMissingMaps() {
  const auto interrupt = [this] { return CheckKeepWaiting(); };
  const auto fetch = [&](const std::string& id,
                         uint64_t min_version) -> absl::StatusOr<std::shared_ptr<const Snapshot>> {
    if (auto cached = backend().catalog.GetIfCached(id, min_version)) return cached;
    RETURN_IF_ERROR(CheckContinue());
    return backend().catalog.Get(id, min_version, interrupt, call().age());
  };
  for (WantedMap& map : maps_) {
    if (map.snapshot != nullptr) continue;
    auto snapshot = fetch(map.id, map.min_version);
    map.error = snapshot.status();
    // Requests that ask for less must not fail with the one that asks for too much.
    if (!snapshot.ok() && map.lowest_min_version < map.min_version) {
      snapshot = fetch(map.id, map.lowest_min_version);
      if (!snapshot.ok()) map.error = snapshot.status();
    }
    map.snapshot = snapshot.value_or(nullptr);
  }
}

}  // namespace pathfinder::rpc
