// The API's rules for fleets, written the slow and obvious way. Locations must be cells or nodes.

#ifndef PATHFINDER_TESTS_SUPPORT_FLEET_ORACLE_H_
#define PATHFINDER_TESTS_SUPPORT_FLEET_ORACLE_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "server/engine/fleet/fleet.h"
#include "server/engine/graph/graph.h"
#include "tests/support/plain_grid.h"

namespace pathfinder::test {

// Shares only plain structs with the engine. Borrows the map and the request.
class FleetOracle {
 public:
  FleetOracle(const PlainGrid& grid, const FleetRequest& request);
  FleetOracle(const GraphData& graph, const FleetRequest& request);

  // OK if `answer` is a plan that keeps every rule and adds up, and otherwise says what is wrong.
  absl::Status JudgePlan(const FleetAnswer& answer) const;

  // The same, and checks `lower_bound` by a flood for each agent.
  absl::Status Judge(const FleetAnswer& answer) const;

  // START_BLOCKED or GOAL_BLOCKED, if either is due.
  std::optional<Outcome> Blocked() const;

  // By Dijkstra's algorithm over the places of all the agents at once, so only for a few agents on
  // a few places. Unset if there is no plan.
  std::optional<uint64_t> BestSumOfCosts() const;

 private:
  using Walk = std::vector<int>;

  void NumberRequest();
  int NumberOf(const Location& location) const;
  Walk WalkOf(const Path& path) const;
  bool IsGoalOf(size_t agent, int place) const;

  // Two moves in one tick swap places or cross if they have the same one.
  int64_t LaneOf(int from, int to) const;
  absl::Status JudgeSteps(size_t agent, const Path& path, const Walk& walk) const;
  absl::Status JudgeCollisions(const std::vector<Walk>& walks) const;

  const PlainGrid* const grid_ = nullptr;
  const FleetRequest& request_;
  std::vector<std::vector<int>> steps_;  // From each place.
  std::vector<bool> can_start_;
  std::vector<bool> can_enter_;
  std::vector<int> starts_;
  std::vector<int> goals_;
  std::vector<Walk> reserved_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_FLEET_ORACLE_H_
