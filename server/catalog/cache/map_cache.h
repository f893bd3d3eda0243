// The snapshots in memory, one for each map, and the budget that they and their indexes share.

#ifndef PATHFINDER_SERVER_CATALOG_CACHE_MAP_CACHE_H_
#define PATHFINDER_SERVER_CATALOG_CACHE_MAP_CACHE_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "server/base/mutex.h"
#include "server/catalog/cache/snapshot.h"
#include "server/engine/core/memory_meter.h"

namespace pathfinder {

// Thread-safe. Lookups share a lock that writers hold only to swap a pointer.
class MapCache {
 public:
  using Handle = std::shared_ptr<const Snapshot>;

  MapCache(size_t budget, bool may_evict) : budget_(budget), may_evict_(may_evict) {}

  const std::shared_ptr<MemoryMeter>& meter() const { return meter_; }
  size_t budget() const { return budget_; }
  uint64_t evictions() const { return evictions_; }
  size_t size() const;

  // Null if absent. Find counts as a use of the map, and Peek does not.
  Handle Find(absl::string_view map_id);
  Handle Peek(absl::string_view map_id) const;

  std::vector<Handle> Select(absl::FunctionRef<bool(const Snapshot&)> wanted) const;

  void Put(Handle snapshot);
  void Erase(absl::string_view map_id);

  // Does nothing, and returns false, unless `current` is still its map's snapshot. A null `next`
  // erases the map.
  bool Replace(const Handle& current, Handle next);

  // Whether the budget holds with `adding` bytes more and `freeing` fewer.
  bool Fits(size_t adding, size_t freeing = 0) const {
    return meter_->bytes() + adding <= budget_ + freeing;
  }

  // Evicts maps, least recently used first, until the budget holds. The most recent one stays.
  void Trim();

  // Each returns whether `adding` bytes then fit.
  bool MakeRoomByEvictingIdleMaps(size_t adding);
  bool MakeRoomByDroppingIndexes(size_t adding, size_t freeing);

  // Frees memory for other work until `enough`. It keeps half the budget, so that a call which can
  // never fit does not empty the cache for everyone.
  void Shed(absl::FunctionRef<bool()> enough, bool keep_maps);

  // Called now and then, so that the cache can tell which maps are idle.
  void MarkTime(absl::Time now);

 private:
  struct Entry {
    Handle snapshot;
    std::atomic<uint64_t> last_use = 0;
    MemoryCharge overhead;
  };

  struct Use {
    uint64_t when = 0;
    std::weak_ptr<const Snapshot> snapshot;
  };

  struct IdHash {
    using is_transparent = void;
    size_t operator()(std::string_view id) const { return std::hash<std::string_view>()(id); }
  };

  std::vector<Use> LeastRecentFirst() const;
  void EvictUntil(absl::FunctionRef<bool()> enough, uint64_t used_before);
  void DropIndexesUntil(absl::FunctionRef<bool()> enough);

  const size_t budget_;
  const bool may_evict_;
  const std::shared_ptr<MemoryMeter> meter_ = std::make_shared<MemoryMeter>();

  mutable SharedMutex mutex_;
  std::unordered_map<std::string, Entry, IdHash, std::equal_to<>> entries_ ABSL_GUARDED_BY(mutex_);
  std::atomic<uint64_t> uses_ = 0;  // Advances only when a different map is used.
  std::atomic<uint64_t> evictions_ = 0;

  Mutex eviction_mutex_;
  absl::Time marked_at_ ABSL_GUARDED_BY(eviction_mutex_) = absl::InfinitePast();
  uint64_t last_mark_ ABSL_GUARDED_BY(eviction_mutex_) = 0;
  uint64_t idle_before_ ABSL_GUARDED_BY(eviction_mutex_) = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_CACHE_MAP_CACHE_H_
