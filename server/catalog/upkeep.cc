// The catalog's background threads: one frees what has expired, and one follows other replicas.

#include <condition_variable>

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
    const absl::Time now = Now();
    for (const auto& expired :
         cache_.Select([&](const Snapshot& map) { return map.head.ExpiredAt(now); })) {
      cache_.Replace(expired, nullptr);
    }
    cache_.MarkTime(now);
    cache_.Trim();

    absl::Status status = store_->Sweep(now);
    if (!absl::IsUnavailable(status)) status.Update(MeasureStore().status());
    store_reachable_ = !absl::IsUnavailable(status);
    if (!status.ok() && !was_failing) options_.on_background_error(status);
    was_failing = !status.ok();
  }
}

void Catalog::WatchUntil(const std::stop_token& stop, uint64_t sequence) {
  while (!stop.stop_requested()) {
    const absl::StatusOr<Changes> changes = store_->AwaitChanges(sequence, kChangePoll);
    if (changes.ok() && Apply(*changes).ok()) {
      sequence = changes->sequence;
    } else {
      SleepUnlessStopped(stop, kChangePoll);  // The sweeper reports the outage.
    }
  }
}

absl::Status Catalog::Apply(const Changes& changes) {
  std::vector<MapChange> maps = changes.maps;
  if (!changes.complete) {
    // In this order, so a map that is being loaded is on one list or the other.
    for (std::string& map_id : map_locks_.KeysInUse())
      maps.push_back({UINT64_MAX, std::move(map_id)});
    for (const auto& cached : cache_.Select([](const Snapshot&) { return true; })) {
      maps.push_back({UINT64_MAX, cached->head.map_id});
    }
  }
  for (const MapChange& change : maps) {
    // Taken even for a map that is not cached: a load that read the older head may be under way.
    const auto lock = map_locks_.Lock(change.map_id);
    if (const auto cached = cache_.Peek(change.map_id);
        !cached || cached->head.sequence >= change.sequence) {
      continue;
    }
    absl::Status status = Refresh(change.map_id).status();
    if (absl::IsUnavailable(status)) return status;
    if (!status.ok()) cache_.Erase(change.map_id);  // The next call for it gets the error.
  }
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
