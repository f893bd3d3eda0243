// Short ways to ask for plans.

#ifndef PATHFINDER_TESTS_SERVER_ENGINE_FLEET_FLEETS_H_
#define PATHFINDER_TESTS_SERVER_ENGINE_FLEET_FLEETS_H_

#include <chrono>
#include <vector>

#include "gmock/gmock.h"
#include "server/engine/fleet/fleet.h"
#include "tests/support/engine.h"
#include "tests/support/fleet_oracle.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {

// Too little for a flood for each goal, so the planner uses guides.
inline constexpr FleetBudget kLittleMemory = {.time = std::nullopt, .memory_bytes = 0};

// With 4-way moves.
inline FleetRequest FleetOf(const std::vector<std::pair<Cell, Cell>>& trips) {
  FleetRequest request;
  request.traveller.movement = Moving(Diagonals::kNever);
  for (const auto& [start, goal] : trips) request.agents.push_back({start, goal});
  return request;
}

inline Path Driving(const std::vector<Cell>& cells) {
  Path path;
  for (const Cell cell : cells) {
    path.x.push_back(cell.x);
    path.y.push_back(cell.y);
  }
  return path;
}

// Improves the plan for so many `polls`, if any: unlike a time, that is the same on every machine.
inline absl::StatusOr<FleetAnswer> PlanFor(const MapHandle& map, FleetRequest request, int polls,
                                           const FleetBudget& budget = {}) {
  if (polls == 0) return PlanFleet(On(map), request, budget);
  request.time_limit = std::chrono::hours(1);
  const auto interrupt = [&] {
    return --polls < 0 ? absl::DeadlineExceededError("") : absl::OkStatus();
  };
  return PlanFleet(On(map, interrupt), request, budget);
}

// The answer, of which any plan has been through the oracle.
template <typename PlainMap>
FleetAnswer Checked(const PlainMap& map, const FleetRequest& request, int polls = 0,
                    const FleetBudget& budget = {}) {
  FleetAnswer answer = PlanFor(MapOf(map), request, polls, budget).value();
  if (answer.outcome == Outcome::kFound) {
    EXPECT_OK(FleetOracle(map, request).Judge(answer));
  } else {
    EXPECT_TRUE(answer.paths.empty());
    EXPECT_NE(answer.explanation, "");
  }
  return answer;
}

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SERVER_ENGINE_FLEET_FLEETS_H_
