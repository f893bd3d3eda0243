// Makes a plan cheaper, by planning a few agents again round all the others.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_IMPROVER_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_IMPROVER_H_

#include <array>
#include <cstdint>

#include "server/engine/fleet/search/problem.h"
#include "server/engine/fleet/search/trip_search.h"

namespace pathfinder::fleet {

// Large-neighbourhood search. The plan is valid at every moment, even if memory runs out. Borrows
// its arguments.
class Improver {
 public:
  // `floors` is the least that each agent's trip can cost.
  Improver(Problem& problem, TripSearch& search, Plan& plan, Table<Tick> floors);

  // Until the work is interrupted, or more of it is unlikely to help.
  void Run();

 private:
  // How to pick the agents.
  enum class Kind { kInTheWay, kAtOnePlace, kAtRandom };

  // Tactics are tried in proportion to what they have lately gained for their effort.
  struct Tactic {
    Kind kind;
    size_t agents;
    double gain = 1;
    double effort = 1;
  };

  Tactic& PickTactic();
  Agent PickDelayed();
  void Pick(Agent agent);
  void PickInTheWay(size_t count);
  void PickAtOnePlace(size_t count);
  void WalkFrom(Agent agent, size_t count);

  // Returns the gain.
  int64_t Replan();

  Problem& problem_;
  TripSearch& search_;
  Plan& plan_;
  const Table<Tick> floors_;
  Table<Tactic> tactics_;
  Table<Agent> picked_;
  Table<Trip> new_trips_;
  Table<Place> options_;
  int64_t effort_ = 0;  // Besides the search's.
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_IMPROVER_H_
