// Trips for many agents that never collide.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_FLEET_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_FLEET_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/core/questions/path.h"

namespace pathfinder {

inline constexpr size_t kMaxFleetAgents = 10'000;        // And as many reserved paths.
inline constexpr size_t kMaxReservedPlaces = 4'000'000;  // In all of those.

struct FleetAgent {
  Location start;
  Location goal;
};

struct FleetRequest {
  Traveller traveller;
  std::vector<FleetAgent> agents;
  std::optional<std::chrono::nanoseconds> time_limit;  // Unset: the first plan is returned.
  uint64_t seed = 0;
  bool any_goal = false;
  std::vector<Path> reserved;  // Only x, y, levels and nodes are read.
};

// What the server allows one plan.
struct FleetBudget {
  std::optional<std::chrono::nanoseconds> time;
  // The planner picks methods that should fit in this. The context's interrupt enforces it.
  size_t memory_bytes = size_t{1} << 30;
};

struct FleetAnswer {
  Outcome outcome = Outcome::kNoPath;
  std::vector<Path> paths{};
  uint64_t sum_of_costs = 0;
  uint64_t lower_bound = 0;
  uint32_t makespan = 0;
  std::string explanation{};
};

// Once there is a plan, a lack of memory or any interrupt but CANCELLED only ends its improvement.
// The planner's tables count as part of the context's scratch.
absl::StatusOr<FleetAnswer> PlanFleet(const QueryContext& context, const FleetRequest& request,
                                      const FleetBudget& budget = {});

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_FLEET_H_
