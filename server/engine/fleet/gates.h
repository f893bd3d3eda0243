// The few places through which all ways lead to many.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_GATES_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_GATES_H_

#include <cstddef>
#include <span>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "server/engine/core/places.h"

namespace pathfinder {

// Every step to a place inside is from another, or from a gate.
struct Enclosure {
  absl::flat_hash_set<Node> inside;
  std::vector<Node> gates;
};

// Each of `places` is inside or is a gate. Looks for doors and narrows among about `reach` more.
// CheckStepwise has passed.
Enclosure Enclose(Places& map, std::span<const Node> places, size_t reach);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_GATES_H_
