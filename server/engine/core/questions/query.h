// What every question has in common. Each query function validates its request against the map,
// and is thread-safe given a Scratch of its own.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_QUERY_H_
#define PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_QUERY_H_

#include <vector>

#include "server/engine/core/geometry.h"
#include "server/engine/core/map_kind.h"
#include "server/engine/core/movement.h"
#include "server/engine/core/search/interrupt.h"
#include "server/engine/core/search/scratch.h"

namespace pathfinder {

// Added to each step that enters the region.
struct Penalty {
  Rect region;
  double cost = 0;

  friend bool operator==(const Penalty&, const Penalty&) = default;
};

// Who is asking: how the agent moves, what it must keep out of, and what it would rather.
struct Traveller {
  Movement movement;
  std::vector<Rect> avoid;
  std::vector<Penalty> penalties{};
  std::vector<uint32_t> avoid_edges{};

  friend bool operator==(const Traveller&, const Traveller&) = default;
};

// Told of a large reply, or of each large part, before it is built: the least bytes that it will
// have on the wire. An error becomes the query's result.
using ReserveReply = absl::FunctionRef<absl::Status(size_t bytes)>;

inline absl::Status ReserveNothing(size_t /*bytes*/) { return absl::OkStatus(); }

// A part with fewer places than this is not worth reserving.
inline constexpr size_t kPlacesWorthReserving = 16'384;

// Borrowed for the length of one query.
struct QueryContext {
  const Map& map;
  Scratch& scratch;
  Interrupt interrupt;
  ReserveReply reserve_reply = ReserveNothing;
};

// Checks what is alike for all kinds of map, and that this one supports the traveller's options and
// those of the rest of the request. Each request takes itself apart with a structured binding to
// list its options, so a new field does not compile until it is accounted for.
absl::Status CheckOptions(const Map& map, const Traveller& traveller, OptionSet others = {});

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_QUERY_H_
