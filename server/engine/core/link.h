// One step between two places that need not be neighbours: stairs, a door, a teleporter.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_LINK_H_
#define PATHFINDER_SERVER_ENGINE_CORE_LINK_H_

#include <cstdint>

#include "server/engine/core/geometry.h"

namespace pathfinder {

struct Link {
  uint32_t id = 0;
  Location start;
  Location end;
  double cost = 0;  // Times the cost of `terrain`.
  uint32_t terrain = 0;
  bool two_way = false;

  friend bool operator==(const Link&, const Link&) = default;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_LINK_H_
