// Moves all the agents on by one tick, with no collision.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_STEPPER_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_STEPPER_H_

#include <cstdint>
#include <span>

#include "server/engine/fleet/search/problem.h"

namespace pathfinder::fleet {

// Priority inheritance with backtracking (PIBT): each agent in turn takes its best step, and makes
// whoever stands there choose next. Two that meet in a corridor back out to where they can pass.
// Borrows its arguments.
class Stepper {
 public:
  // `distances` steer the agents.
  Stepper(Problem& problem, Distances& distances);

  // Only from floods to floods.
  void SteerBy(Distances& distances) { distances_ = &distances; }

  // Starts on the step from `now`, at `tick`.
  void Begin(std::span<const Place> now, Tick tick);

  // An agent's choices are its steps, by their index, and then to wait.
  uint32_t CountChoices(Agent agent) const { return graph_.After(now_[agent]).size() + 1; }

  // Fixes an agent's move. False if it collides with those fixed so far, or dooms the agent.
  bool Force(Agent agent, uint32_t choice);
  void Release(Agent agent);

  // Moves the rest, in `order`. False if they could not all make way.
  bool Finish(std::span<const Agent> order);

  std::span<const Place> next() const { return next_; }

  // With `any_goal`, agents trade goals as they go.
  Place GoalOf(Agent agent) const { return problem_.goals[goal_of_[agent]]; }

 private:
  static constexpr size_t kLookAhead = 8;  // Agents, for prefetching.

  struct Occupants {
    Agent now = kNobody;
    Agent next = kNobody;
  };

  // The ways on from a place in a corridor, but for the way back.
  struct Exits {
    int count = 0;
    Place last = kNowhere;
  };

  Tick Steps(Agent agent, Place from, Tick reach = 1) {
    return distances_->Steps(goal_of_[agent], from, reach);
  }
  void Claim(Agent agent, Place place) {
    occupants_[place].next = agent;
    next_[agent] = place;
  }
  void FollowGuide(Agent agent);
  bool IsFree(Agent agent, Place to, size_t choice);
  bool MovesBetween(Place from, Place to);
  bool Move(Agent agent, int depth);
  bool MoveUnhindered(Agent agent, int depth);
  uint32_t CountHindered(Agent agent, Place to);
  void TradeGoals(Agent agent);

  Agent FindPartnerToPass(Agent agent, Place best);
  bool MustPass(Agent pusher, Agent other, Place behind, Place ahead);
  bool CanPassBehind(Place ahead, Place behind);
  Exits ExitsFrom(Place place, Place came_from);

  Problem& problem_;
  StepGraph& graph_;
  Distances* distances_;
  Guides* const guides_;
  const bool has_reserved_;
  Table<uint32_t> goal_of_;
  PerPlace<Occupants> occupants_;
  Table<Place> now_;
  Table<Place> next_;
  Table<Place> ahead_;  // On each agent's guide, or kNowhere.
  Tick tick_ = 0;
  bool collided_ = false;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_STEPPER_H_
