// Index work that is waiting for its time, and the counts of searches that earn it.

#ifndef PATHFINDER_SERVER_CATALOG_INDEXING_INDEX_QUEUE_H_
#define PATHFINDER_SERVER_CATALOG_INDEXING_INDEX_QUEUE_H_

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <unordered_map>
#include <utility>

#include "server/base/mutex.h"
#include "server/catalog/cache/family.h"
#include "server/engine/core/movement.h"

namespace pathfinder {

// An order to look at a map, whatever its version is by then, and do what `movement` needs.
struct IndexJob {
  std::string map_id;
  Movement movement{};
  uint64_t key = 0;                // IndexStatus::key, or 0 for the standing movements.
  std::weak_ptr<Family> family{};  // On which `movement` is known to be valid.
  bool is_popular = false;
  bool in_heavy_use = false;
  bool is_urgent = false;  // It does not wait behind a postponed job for the same map and key.
};

// Thread-safe. It holds one job for each map and key.
class IndexQueue {
 public:
  using Clock = std::chrono::steady_clock;

  void Push(IndexJob job, Clock::time_point due = Clock::now());

  // Waits until a job is due, or `stop`. The job counts in size() until the next call.
  std::optional<IndexJob> Pop(const std::stop_token& stop);

  size_t size() const;

 private:
  using Name = std::pair<std::string, uint64_t>;
  using Schedule = std::multimap<Clock::time_point, Name>;

  struct Waiting {
    IndexJob job;
    Schedule::iterator place;
  };

  mutable Mutex mutex_;
  CondVar pushed_;
  std::map<Name, Waiting> jobs_ ABSL_GUARDED_BY(mutex_);
  Schedule schedule_ ABSL_GUARDED_BY(mutex_);
  bool working_ ABSL_GUARDED_BY(mutex_) = false;
};

// Counts the searches in this minute that lacked an index, by map and movement. Thread-safe.
class Demand {
 public:
  // Returns the new count.
  uint32_t Count(const std::string& map_id, uint64_t key);
  void Forget(const std::string& map_id, uint64_t key);

 private:
  static uint64_t Hash(const std::string& map_id, uint64_t key);

  Mutex mutex_;
  // A collision costs only a needless look.
  std::unordered_map<uint64_t, uint32_t> counts_ ABSL_GUARDED_BY(mutex_);
  IndexQueue::Clock::time_point counting_until_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_INDEXING_INDEX_QUEUE_H_
