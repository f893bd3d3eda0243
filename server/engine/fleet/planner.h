// From the agents' places to the best plan that there is time for.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_PLANNER_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_PLANNER_H_

#include <cstdint>
#include <optional>
#include <string>

#include "server/engine/fleet/search/problem.h"

namespace pathfinder::fleet {

struct Task {
  Table<Place> starts;  // No two are alike, and nor are two goals.
  Table<Place> goals;
  Table<Trip> reserved;
  bool any_goal = false;
  bool improves = false;
  uint64_t seed = 0;
  size_t memory_bytes = 0;
};

struct Solution {
  std::optional<Plan> plan;
  int64_t lower_bound = 0;  // 0 if the work was interrupted first, or there is none.
  std::string obstacle;     // Why there is no plan. Meaningless if the work was interrupted.
};

Solution Solve(StepGraph& graph, Task task);

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_PLANNER_H_
