// Maps by ID. The store is the truth; memory is a cache of it, within a byte budget.

#ifndef PATHFINDER_SERVER_CATALOG_CATALOG_H_
#define PATHFINDER_SERVER_CATALOG_CATALOG_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <thread>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/clock.h"
#include "server/base/mutex.h"
#include "server/catalog/cache/flow_field_cache.h"
#include "server/catalog/cache/loader.h"
#include "server/catalog/cache/map_cache.h"
#include "server/catalog/cache/snapshot.h"
#include "server/catalog/indexing/indexer.h"
#include "server/catalog/keyed_mutex.h"
#include "server/catalog/requests.h"
#include "server/engine/core/questions/flow_field.h"
#include "server/engine/core/search/interrupt.h"
#include "server/engine/core/search/scratch.h"
#include "server/store/store.h"

namespace pathfinder {

struct CatalogOptions {
  size_t cache_bytes = size_t{1} << 30;  // For maps, indexes and flow fields together.
  absl::Duration min_version_wait = absl::Milliseconds(500);
  absl::Duration sweep_interval = absl::Seconds(1);
  uint64_t min_log_weight = 65'536;  // However small the map, a lighter log is not compacted.
  IndexPolicy index_policy{};
  std::function<absl::Time()> clock = absl::Now;  // For expiry and idleness.
  // Told, from any thread, of failures that no call is waiting for or that an operator must mend.
  std::function<void(const absl::Status&)> on_background_error = [](const absl::Status&) {};
};

struct CatalogStats {
  // Gauges. The store's are up to a second old.
  uint64_t cached_maps = 0;
  uint64_t cache_bytes = 0;
  uint64_t cache_budget_bytes = 0;
  uint64_t stored_maps = 0;
  uint64_t stored_bytes = 0;
  bool store_reachable = true;
  bool store_full = false;  // From a write that found the disk full until one succeeds.
  uint64_t pending_index_builds = 0;

  // Counters.
  uint64_t hits = 0;
  uint64_t misses = 0;
  uint64_t loads = 0;
  uint64_t evictions = 0;
  uint64_t index_builds = 0;
  uint64_t index_builds_skipped = 0;  // For want of memory.
  double index_build_seconds = 0;
  uint64_t flow_field_hits = 0;
  uint64_t flow_field_misses = 0;
  uint64_t store_rewinds = 0;  // Times that the store was found to have lost writes.
};

// Thread-safe. It validates its requests, and its errors are the API's. A call blocks only on the
// store and on other writes to the same map; Get of a cached map blocks on neither. Only an edit
// waits for the searches of another's `keep_connected`.
class Catalog {
 public:
  // Starts the background threads, which the destructor stops.
  static absl::StatusOr<std::unique_ptr<Catalog>> Open(std::unique_ptr<Store> store, MapKinds kinds,
                                                       CatalogOptions options = {});
  ~Catalog();

  // The map's latest version, loaded if need be. `interrupt` ends the wait for `min_version`,
  // toward which the time that the call has `waited` already counts.
  absl::StatusOr<std::shared_ptr<const Snapshot>> Get(absl::string_view map_id,
                                                      uint64_t min_version = 0,
                                                      Interrupt interrupt = NeverInterrupt,
                                                      absl::Duration waited = {});

  // Never blocks. Null where Get would have to ask the store, wait or fail.
  std::shared_ptr<const Snapshot> GetIfCached(absl::string_view map_id, uint64_t min_version = 0);

  static MapInfo Describe(const Snapshot& snapshot);
  static MapInfo Describe(const MapSummary& stored, const Snapshot* in_memory = nullptr);

  // In order of ID. A `page_size` of 0 means 100, and one above 1,000 means 1,000.
  absl::StatusOr<MapPage> List(int32_t page_size, absl::string_view page_token,
                               absl::string_view prefix = {});

  absl::StatusOr<MapInfo> Upload(const UploadRequest& request);

  // `scratch` serves the searches of `keep_connected`, and is untouched without any.
  absl::StatusOr<MapInfo> Edit(const EditRequest& request, Scratch& scratch,
                               Interrupt interrupt = NeverInterrupt);

  absl::StatusOr<MapInfo> Fork(const ForkRequest& request);

  absl::Status Delete(absl::string_view map_id, absl::string_view request_id = {});

  // Call after each query that succeeded, with the request's movement. It makes index builds yield,
  // and earns a popular movement its own index.
  void NoteSearch(const Snapshot& snapshot, const Movement& movement);

  // GetFlowField on `snapshot`, through a cache of recent fields.
  absl::StatusOr<std::shared_ptr<const FlowField>> FlowFieldOf(const Snapshot& snapshot,
                                                               const FlowFieldRequest& request,
                                                               Scratch& scratch,
                                                               Interrupt interrupt);

  // Frees part of the cache, until `enough`. The caller may hold a map's lock, but no other.
  void Shed(absl::FunctionRef<bool()> enough);

  CatalogStats stats() const;
  const StoreTraits& store_traits() const { return store_->traits(); }

 private:
  using SnapshotOr = absl::StatusOr<std::shared_ptr<const Snapshot>>;

  Catalog(std::unique_ptr<Store> store, MapKinds kinds, CatalogOptions options);

  absl::Time Now() const { return options_.clock(); }

  std::shared_ptr<const Snapshot> FindLive(absl::string_view map_id, uint64_t min_version);
  SnapshotOr LoadOnce(absl::string_view map_id, uint64_t min_version);

  // Keeping the cache in step with the store (catalog.cc). The caller holds the map's lock.
  SnapshotOr Refresh(absl::string_view map_id);
  SnapshotOr Follow(const MapHead& head);
  std::shared_ptr<const Snapshot> Publish(Content content, MapHead head);

  // Parts of writes (writes.cc). These take the locks that they need.
  absl::StatusOr<MapInfo> Once(const WriteId& id,
                               absl::FunctionRef<absl::StatusOr<MapInfo>()> write);
  absl::StatusOr<std::optional<MapInfo>> FirstAnswer(const WriteId& id);
  absl::StatusOr<MapInfo> CommitUpload(SnapshotWrite write, Content content);
  absl::StatusOr<MapInfo> CommitFork(const ForkRequest& request);
  absl::StatusOr<uint64_t> CheckRoutesAfter(const EditRequest& request, Scratch& scratch,
                                            Interrupt interrupt);
  absl::StatusOr<std::optional<MapInfo>> TryEdit(const EditRequest& request,
                                                 std::optional<uint64_t> checked_version);

  // For these the caller holds the map's lock.
  SnapshotOr Latest(absl::string_view map_id);
  absl::StatusOr<MapInfo> Acknowledge(const MapHead& head);
  absl::StatusOr<uint64_t> VersionEditedInto(absl::string_view map_id, const Map& upload);
  absl::Status AdmitUpload(const SnapshotWrite& write, const Content& content);
  absl::Status Admit(size_t adding, size_t freeing);
  void CompactLog(RevisionId revision, const Map& map);

  // The background threads (upkeep.cc).
  void SweepUntil(const std::stop_token& stop);
  absl::Status Sweep();
  void WatchUntil(const std::stop_token& stop, uint64_t sequence);
  absl::Status FollowChanges(uint64_t& sequence);
  absl::Status Apply(const Changes& changes);
  absl::Status RefreshIfCached(absl::string_view map_id, uint64_t written_at = UINT64_MAX);
  absl::StatusOr<StoreUsage> MeasureStore();

  const std::unique_ptr<Store> store_;
  const CatalogOptions options_;
  // Held for the whole of an edit, so that quick ones cannot starve one that searches. Taken first.
  KeyedMutex<std::string> edit_turns_;
  KeyedMutex<std::string> map_locks_;  // Held to load, write or publish a map, never to search it.
  MapCache cache_;
  Loader loader_;
  FlowFieldCache flow_fields_;
  Indexer indexer_;

  std::atomic<uint64_t> hits_ = 0;
  std::atomic<uint64_t> misses_ = 0;
  std::atomic<uint64_t> loads_ = 0;
  std::atomic<bool> store_reachable_ = true;
  std::atomic<bool> store_full_ = false;
  std::atomic<uint64_t> store_rewinds_ = 0;

  mutable Mutex usage_mutex_;
  StoreUsage usage_ ABSL_GUARDED_BY(usage_mutex_);
  MemoryCharge store_charge_ ABSL_GUARDED_BY(usage_mutex_);  // For a store that is not durable.

  std::jthread sweeper_;
  std::jthread watcher_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_CATALOG_H_
