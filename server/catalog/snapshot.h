// One version of one map, in memory.

#ifndef PATHFINDER_SERVER_CATALOG_SNAPSHOT_H_
#define PATHFINDER_SERVER_CATALOG_SNAPSHOT_H_

#include <atomic>
#include <memory>
#include <utility>

#include "server/index/indexed_map.h"
#include "server/store/store.h"

namespace pathfinder {

class Family;
class ForkPoint;

// A revision's content, with what it shares with its relatives.
struct Content {
  IndexedMap map;
  std::shared_ptr<Family> family;
  std::shared_ptr<ForkPoint> fork_point;  // Null unless the map is a fork.
};

// Immutable, but for one flag. A search holds it for as long as it runs, whatever is written or
// evicted meanwhile.
struct Snapshot : Content {
  Snapshot(Content content, MapHead stored)
      : Content(std::move(content)), head(std::move(stored)) {}

  uint64_t version() const { return head.version; }

  MapHead head;
  mutable std::atomic<bool> indexed = false;  // No index work is left for the map's own movement.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_SNAPSHOT_H_
