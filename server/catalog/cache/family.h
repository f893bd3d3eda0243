// What related maps share in memory. Each part lives as long as one of the maps does.

#ifndef PATHFINDER_SERVER_CATALOG_CACHE_FAMILY_H_
#define PATHFINDER_SERVER_CATALOG_CACHE_FAMILY_H_

#include <chrono>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>

#include "server/base/mutex.h"
#include "server/engine/core/map.h"
#include "server/store/store.h"

namespace pathfinder {

// An upload, its later versions and all their forks.
class Family {
 public:
  explicit Family(MapHandle stored) : snapshot(std::move(stored)) {}

  // Thread-safe. A member is forgotten when nothing else holds `map`.
  void NoteMember(const std::string& map_id, const MapHandle& map);

  // The most that a member's `map` shares with its source or one of a few other members. Looking at
  // them all would make each write to one of a thousand forks a thousand times slower. Thread-safe.
  size_t SharedBytesOf(const std::string& map_id, const std::string& source_map_id, const Map& map);

  const MapHandle snapshot;  // As it was decoded. A member that is loaded again shares its parts.

  // Used by the indexer's thread alone.
  int index_builds = 0;
  std::chrono::steady_clock::time_point rested_at;
  std::chrono::steady_clock::time_point shed_at;  // When a member last gave up its index for room.

 private:
  Mutex mutex_;
  std::unordered_map<std::string, std::weak_ptr<const Map>> members_ ABSL_GUARDED_BY(mutex_);
  size_t prune_at_ ABSL_GUARDED_BY(mutex_) = 0;
};

// The revision that some forks began from. An index built here serves them all. Thread-safe.
class ForkPoint {
 public:
  ForkPoint(RevisionId revision, MapHandle map, std::shared_ptr<Family> family)
      : revision_(revision), family_(std::move(family)), map_(std::move(map)) {}

  RevisionId revision() const { return revision_; }
  const std::shared_ptr<Family>& family() const { return family_; }
  MapHandle map() const;

  // `index` was built for `movement` on this revision.
  void AddIndex(const Movement& movement, const BuiltIndex& index);
  void DropIndexes();

  // `fork` with the index that was added for `movement`, or null if it gains nothing.
  MapHandle Lend(const Map& fork, const Movement& movement) const;

 private:
  const RevisionId revision_;
  const std::shared_ptr<Family> family_;

  mutable Mutex mutex_;
  MapHandle map_ ABSL_GUARDED_BY(mutex_);
  // By IndexStatus::key, newest first.
  std::deque<std::pair<uint64_t, BuiltIndex>> added_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_CACHE_FAMILY_H_
