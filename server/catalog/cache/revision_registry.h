// Finds, by revision, objects that others keep alive.

#ifndef PATHFINDER_SERVER_CATALOG_CACHE_REVISION_REGISTRY_H_
#define PATHFINDER_SERVER_CATALOG_CACHE_REVISION_REGISTRY_H_

#include <memory>
#include <unordered_map>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/base/mutex.h"
#include "server/base/status_macros.h"
#include "server/catalog/keyed_mutex.h"
#include "server/store/store.h"

namespace pathfinder {

// Thread-safe.
template <typename T>
class RevisionRegistry {
 public:
  using Result = absl::StatusOr<std::shared_ptr<T>>;

  std::shared_ptr<T> Find(RevisionId revision) const {
    const MutexLock lock(mutex_);
    const auto found = objects_.find(revision);
    return found == objects_.end() ? nullptr : found->second.lock();
  }

  void Add(RevisionId revision, const std::shared_ptr<T>& object) {
    const MutexLock lock(mutex_);
    objects_[revision] = object;
    if (objects_.size() < prune_at_) return;
    std::erase_if(objects_, [](const auto& entry) { return entry.second.expired(); });
    prune_at_ = 2 * objects_.size() + 1;
  }

  // Callers that want the same revision at once share one call of `create`.
  Result FindOrCreate(RevisionId revision, absl::FunctionRef<Result()> create) {
    const auto creating = creating_.Lock(revision);
    if (std::shared_ptr<T> found = Find(revision)) return found;
    ASSIGN_OR_RETURN(std::shared_ptr<T> created, create());
    Add(revision, created);
    return created;
  }

 private:
  KeyedMutex<RevisionId> creating_;
  mutable Mutex mutex_;
  std::unordered_map<RevisionId, std::weak_ptr<T>> objects_ ABSL_GUARDED_BY(mutex_);
  size_t prune_at_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_CACHE_REVISION_REGISTRY_H_
