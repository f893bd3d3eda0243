// Something that stands on a mesh: a crate, a parked cart, a wall that a player built.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_OBSTACLE_H_
#define PATHFINDER_SERVER_ENGINE_CORE_OBSTACLE_H_

#include <cstdint>
#include <vector>

#include "server/engine/core/geometry.h"

namespace pathfinder {

// Blocks the surface under its outline, between two heights.
struct Obstacle {
  uint32_t id = 0;
  std::vector<Point> outline;  // Convex in plan view.
  double bottom = 0;
  double top = 0;

  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_OBSTACLE_H_
