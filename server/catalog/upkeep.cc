// The catalog's background threads: one frees what has expired, and one follows other replicas.

#include <condition_variable>

#include "absl/strings/str_format.h"
#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/catalog/catalog.h"

namespace pathfinder {
namespace {

// A notification is only a hint: without one, the store is polled this often.
constexpr absl::Duration kChangePoll = absl::Milliseconds(250);

// Returns false, early, on `stop`.
bool SleepUnlessStopped(const std::stop_token& stop, absl::Duration time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, absl::ToChronoNanoseconds(time),
                                         [] { return false; });
  return !stop.stop_requested();
}

}  // namespace

void Catalog::SweepUntil(const std::stop_token& stop) {
  bool was_failing = false;
  while (SleepUnlessStopped(stop, options_.sweep_interval)) {
    const absl::Status status = Sweep();
    if (!status.ok() && !was_failing) options_.on_background_error(status);
    was_failing = !status.ok();
  }
}

absl::Status Catalog::Sweep() try {
  const absl::Time now = Now();
  for (const auto& expired :
       cache_.Select([&](const Snapshot& map) { return map.head.ExpiredAt(now); })) {
    cache_.Replace(expired, nullptr);
  }
  cache_.MarkTime(now);

  absl::Status status = store_->Sweep(now);
  if (!absl::IsUnavailable(status)) status.Update(MeasureStore().status());
  store_reachable_ = !absl::IsUnavailable(status);
  // In an outage what is over the budget is writes about to fail, and no map could be loaded again.
  if (store_reachable_) cache_.Trim();
  return status;
} catch (const std::bad_alloc&) {
  return MemoryAccount::Refusal();
}

void Catalog::WatchUntil(const std::stop_token& stop, uint64_t sequence) {
  while (!stop.stop_requested()) {
    // The sweeper reports an outage.
    if (!FollowChanges(sequence).ok()) SleepUnlessStopped(stop, kChangePoll);
  }
}

absl::Status Catalog::FollowChanges(uint64_t& sequence) try {
  ASSIGN_OR_RETURN(const Changes changes, store_->AwaitChanges(sequence, kChangePoll));
  RETURN_IF_ERROR(Apply(changes));
  sequence = changes.sequence;
  return absl::OkStatus();
} catch (const std::bad_alloc&) {
  return MemoryAccount::Refusal();
}

absl::Status Catalog::Apply(const Changes& changes) {
  if (changes.lost) {
    ++store_rewinds_;
    options_.on_background_error(absl::DataLossError(absl::StrFormat(
        "the store went back from version %d to %d, as after a failover or a restore: the writes "
        "in between are lost, and their versions will not be used again",
        changes.lost->seen, changes.lost->kept)));
  }
  std::vector<MapChange> maps = changes.maps;
  if (!changes.complete) {
    // In this order, so a map that is being loaded is on one list or the other.
    for (std::string& map_id : map_locks_.KeysInUse())
      maps.push_back({UINT64_MAX, std::move(map_id)});
    for (const auto& cached : cache_.Select([](const Snapshot&) { return true; })) {
      maps.push_back({UINT64_MAX, cached->head.map_id});
    }
  }
  for (const MapChange& change : maps)
    RETURN_IF_ERROR(RefreshIfCached(change.map_id, change.sequence));
  return absl::OkStatus();
}

// Does nothing if the cached map is as new as the write numbered `written_at`.
absl::Status Catalog::RefreshIfCached(absl::string_view map_id, uint64_t written_at) {
  // Taken even for a map that is not cached: a load that read the older head may be under way.
  const auto lock = map_locks_.Lock(map_id);
  if (const auto cached = cache_.Peek(map_id); !cached || cached->head.sequence >= written_at) {
    return absl::OkStatus();
  }
  absl::Status status = Refresh(map_id).status();
  if (absl::IsUnavailable(status)) return status;
  if (!status.ok()) cache_.Erase(map_id);  // The next call for it gets the error.
  return absl::OkStatus();
}

absl::StatusOr<StoreUsage> Catalog::MeasureStore() {
  ASSIGN_OR_RETURN(const StoreUsage usage, store_->ReadUsage());
  const MutexLock lock(usage_mutex_);
  usage_ = usage;
  if (!store_traits().durable) store_charge_ = MemoryCharge(cache_.meter(), usage.bytes);
  return usage;
}

}  // namespace pathfinder
