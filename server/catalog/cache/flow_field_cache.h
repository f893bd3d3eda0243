// Recent flow fields. A crowd asks for the same field again and again, and each costs a search of
// the whole map.

#ifndef PATHFINDER_SERVER_CATALOG_CACHE_FLOW_FIELD_CACHE_H_
#define PATHFINDER_SERVER_CATALOG_CACHE_FLOW_FIELD_CACHE_H_

#include <atomic>
#include <list>
#include <memory>

#include "server/base/mutex.h"
#include "server/catalog/cache/map_cache.h"
#include "server/engine/core/questions/flow_field.h"
#include "server/store/store.h"

namespace pathfinder {

// Thread-safe. Keyed by revision, so a field is never stale and untouched forks share it.
class FlowFieldCache {
 public:
  // Takes up to an eighth of the budget of `maps`.
  explicit FlowFieldCache(const MapCache& maps)
      : meter_(maps.meter()), max_bytes_(maps.budget() / 8) {}

  std::shared_ptr<const FlowField> Find(RevisionId revision, const FlowFieldRequest& request);
  void Add(RevisionId revision, const FlowFieldRequest& request,
           std::shared_ptr<const FlowField> field);
  void Clear();

  uint64_t hits() const { return hits_; }
  uint64_t misses() const { return misses_; }

 private:
  struct Entry {
    RevisionId revision = 0;
    FlowFieldRequest request;
    std::shared_ptr<const FlowField> field;
    MemoryCharge charge;
  };

  std::list<Entry>::iterator Locate(RevisionId revision, const FlowFieldRequest& request)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const std::shared_ptr<MemoryMeter> meter_;
  const size_t max_bytes_;
  std::atomic<uint64_t> hits_ = 0;
  std::atomic<uint64_t> misses_ = 0;

  Mutex mutex_;
  std::list<Entry> entries_ ABSL_GUARDED_BY(mutex_);  // Most recently used first.
  size_t bytes_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_CACHE_FLOW_FIELD_CACHE_H_
