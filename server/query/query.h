// What every question has in common. Each query function validates its request against the map,
// and is thread-safe given a Scratch of its own.

#ifndef PATHFINDER_SERVER_QUERY_QUERY_H_
#define PATHFINDER_SERVER_QUERY_QUERY_H_

#include <vector>

#include "server/index/indexed_map.h"
#include "server/map/geometry.h"
#include "server/map/movement.h"
#include "server/search/interrupt.h"
#include "server/search/scratch.h"

namespace pathfinder {

// Who is asking: how the agent moves, and what it must keep out of.
struct Traveller {
  Movement movement;
  std::vector<Rect> avoid;
};

// Borrowed for the length of one query.
struct QueryContext {
  const IndexedMap& map;
  Scratch& scratch;
  Interrupt interrupt;
};

// The memory that a Scratch reserves to search `map`. Only the pages that searches touch become
// resident.
size_t ScratchBytesFor(const IndexedMap& map);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_QUERY_QUERY_H_
