// Decides which indexes are worth building, and builds them on one background thread.
// docs/storage.md states the policy.

#ifndef PATHFINDER_SERVER_CATALOG_INDEXING_INDEXER_H_
#define PATHFINDER_SERVER_CATALOG_INDEXING_INDEXER_H_

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <thread>

#include "server/catalog/cache/loader.h"
#include "server/catalog/cache/map_cache.h"
#include "server/catalog/indexing/index_queue.h"
#include "server/catalog/keyed_mutex.h"

namespace pathfinder {

struct IndexPolicy {
  // A family's first few builds for each standing movement start at once. After those, a build
  // waits until its map has gone unedited for `quiet_time`, and the family has rested `rest_factor`
  // times its last build's time. A map with no usable index waits for quiet only `patience` beyond
  // that.
  int eager_builds = 3;
  std::chrono::milliseconds quiet_time{500};
  int rest_factor = 10;
  std::chrono::milliseconds patience{10'000};

  // A write mends its map's indexes itself, if that takes no more polls than this. Each is a tile,
  // or about 100 microseconds of other work.
  int polls_to_mend_in_a_write = 128;

  // The forks of a family that are mended before anyone searches them: this many, and more for as
  // long as their mends together take less than half the map's memory.
  size_t eagerly_mended_forks = 4;

  // Searches in a minute that earn a movement an index, or another fork its mending.
  uint32_t popular_searches = 32;

  // A fork that has outdated its source's index builds its own after this many searches in a
  // minute, unless `max_indexed_forks` of its family have done so.
  uint32_t heavy_searches = 1024;
  size_t max_indexed_forks = 4;
};

// Thread-safe. Borrows its collaborators.
class Indexer {
 public:
  Indexer(const IndexPolicy& policy, MapCache& cache, const Loader& loader,
          KeyedMutex<std::string>& map_locks);

  // Called for each version before it is published, so that searches seldom meet a damaged index.
  void MendQuickly(Content& content, const MapHead& head) const;

  // Called for each snapshot once it is in the cache.
  void NotePublished(const Snapshot& snapshot);
  void NoteSearch(const Snapshot& snapshot, const Movement& movement);

  size_t pending() const { return queue_.size(); }
  uint64_t builds() const { return builds_; }
  uint64_t skipped() const { return skipped_; }
  double build_seconds() const { return build_seconds_; }

 private:
  using Clock = IndexQueue::Clock;

  // It does not keep the family alive: a build that nobody needs any more stops.
  struct BuildTarget {
    MapHandle map;
    RevisionId revision = 0;
    std::weak_ptr<Family> family;
    bool is_fork_point = false;
    IndexState state = IndexState::kMissing;
    Clock::time_point edited_at{};
  };

  void Run(const IndexJob& job, const std::stop_token& stop);
  bool Attend(const IndexJob& job, const Movement& movement, const std::stop_token& stop);
  std::optional<BuildTarget> ChooseTarget(const Snapshot& snapshot, const IndexJob& job,
                                          const Movement& movement) const;
  bool HasEarned(const Snapshot& fork, const IndexJob& job, IndexState state) const;
  Clock::time_point EarliestStart(const BuildTarget& target, const Family& family) const;
  bool ShedOutdatedIndex(const MapCache::Handle& snapshot);
  absl::StatusOr<BuiltIndex> Build(const BuildTarget& target, const Movement& movement,
                                   const std::stop_token& stop);
  void Install(const BuildTarget& target, const std::string& map_id, const Movement& movement,
               const BuiltIndex& index);
  void Offer(const std::string& map_id, const std::shared_ptr<Family>& family,
             const Movement& movement, const BuiltIndex& index, const BuildTarget* own_build);
  MapCache::Handle Borrow(const MapCache::Handle& fork, const Movement& movement);
  MapCache::Handle Republish(const MapCache::Handle& current, Content content);

  const IndexPolicy policy_;
  MapCache& cache_;
  const Loader& loader_;
  KeyedMutex<std::string>& map_locks_;

  IndexQueue queue_;
  Demand demand_;
  std::atomic<bool> searched_ = false;  // Since the build last looked.
  std::atomic<uint64_t> builds_ = 0;
  std::atomic<uint64_t> skipped_ = 0;
  std::atomic<double> build_seconds_ = 0;
  std::jthread thread_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_INDEXING_INDEXER_H_
