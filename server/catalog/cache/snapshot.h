// One version of one map, in memory.

#ifndef PATHFINDER_SERVER_CATALOG_CACHE_SNAPSHOT_H_
#define PATHFINDER_SERVER_CATALOG_CACHE_SNAPSHOT_H_

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <utility>
#include <vector>

#include "server/catalog/cache/family.h"
#include "server/engine/core/map.h"
#include "server/store/store.h"

namespace pathfinder {

// The movements that are indexed without being asked for: the map's own, and its prepared ones.
inline std::vector<Movement> StandingMovements(const Map& map) {
  std::vector<Movement> movements(1);
  movements.insert(movements.end(), map.prepared_movements().begin(),
                   map.prepared_movements().end());
  return movements;
}

// A revision's content, with what it shares with its relatives.
struct Content {
  Content With(MapHandle other) const {
    Content content = *this;
    content.map = std::move(other);
    return content;
  }

  Content EditedTo(MapHandle edited) const {
    Content content = With(std::move(edited));
    content.edited_at = std::chrono::steady_clock::now();
    return content;
  }

  MapHandle map;
  std::shared_ptr<Family> family;
  std::shared_ptr<ForkPoint> fork_point{};  // Null unless the map is a fork.
  std::chrono::steady_clock::time_point edited_at{};
  bool built_own_index = false;
  size_t mended_bytes = 0;  // Added by its background mends. Nonzero once it has earned them.
};

// Immutable, but for one flag. A search holds it for as long as it runs, whatever is written or
// evicted meanwhile.
struct Snapshot : Content {
  Snapshot(Content content, MapHead stored)
      : Content(std::move(content)), head(std::move(stored)), index_state(map->StatusOf({}).state) {
    IndexState worst = index_state;
    is_damaged = index_state == IndexState::kDamaged;
    for (const Movement& movement : map->prepared_movements()) {
      const IndexState state = map->StatusOf(movement).state;
      worst = std::min(worst, state);
      is_damaged |= state == IndexState::kDamaged;
    }
    indexed = worst >= (fork_point != nullptr ? IndexState::kBorrowed : IndexState::kComplete);
  }

  uint64_t version() const { return head.version; }

  const MapHead head;
  const IndexState index_state;       // Of the map's own movement.
  bool is_damaged;                    // Whether the index of a standing movement is.
  mutable std::atomic<bool> indexed;  // No index work is left for those movements.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_CACHE_SNAPSHOT_H_
