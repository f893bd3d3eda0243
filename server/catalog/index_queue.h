// Index work that is waiting for its time, and the counts of searches that earn it.

#ifndef PATHFINDER_SERVER_CATALOG_INDEX_QUEUE_H_
#define PATHFINDER_SERVER_CATALOG_INDEX_QUEUE_H_

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <unordered_map>
#include <utility>

#include "server/catalog/family.h"
#include "server/map/movement.h"

namespace pathfinder {

// An order to look at a map, whatever its version is by then, and do what `movement` needs.
struct IndexJob {
  std::string map_id;
  Movement movement{};
  uint64_t key = 0;                // IndexStatus::key, or 0 for the map's own movement.
  std::weak_ptr<Family> family{};  // On which `movement` is known to be valid.
  bool in_heavy_use = false;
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

  mutable std::mutex mutex_;
  std::condition_variable_any pushed_;
  std::map<Name, Waiting> jobs_;
  Schedule schedule_;
  bool working_ = false;
};

// Counts the searches in this minute that lacked an index, by map and movement. Thread-safe.
class Demand {
 public:
  // Returns the new count.
  uint32_t Count(const std::string& map_id, uint64_t key);
  void Forget(const std::string& map_id, uint64_t key);

 private:
  static uint64_t Hash(const std::string& map_id, uint64_t key);

  std::mutex mutex_;
  std::unordered_map<uint64_t, uint32_t> counts_;  // A collision costs only a needless look.
  IndexQueue::Clock::time_point counting_until_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_INDEX_QUEUE_H_
