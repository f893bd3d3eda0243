// What the searches for a plan share.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_PROBLEM_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_PROBLEM_H_

#include <cstddef>
#include <cstdint>

#include "server/engine/fleet/distances/distances.h"
#include "server/engine/fleet/ground/step_graph.h"
#include "server/engine/fleet/ground/timetable.h"
#include "server/engine/fleet/search/random.h"

namespace pathfinder::fleet {

struct Problem {
  size_t agents() const { return starts.size(); }
  InterruptibleWork& work() const { return graph.work(); }

  StepGraph& graph;
  const Table<Place>& starts;
  const Table<Place>& goals;
  const Table<uint32_t>& goal_of;  // For each agent. With `any_goal`, only a proposal.
  const bool any_goal;
  const size_t memory_bytes;
  Distances& distances;  // Blind to reserved trips.
  Timetable& timetable;  // Between searches it holds the reserved trips alone.
  Random& random;
};

struct Plan {
  int64_t SumOfCosts() const {
    int64_t sum = 0;
    for (const Trip& trip : trips) sum += CostOf(trip);
    return sum;
  }

  Table<Trip> trips;  // None ends with a wait.
  Table<uint32_t> goal_of;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_PROBLEM_H_
