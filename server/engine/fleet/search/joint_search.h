// A search of the places of all the agents at once, which finds a plan if there is one.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_JOINT_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_JOINT_SEARCH_H_

#include <cstdint>
#include <deque>
#include <span>

#include "absl/container/flat_hash_set.h"
#include "server/engine/fleet/search/problem.h"
#include "server/engine/fleet/search/stepper.h"

namespace pathfinder::fleet {

// LaCAM: a depth-first search whose successors come from the Stepper, one at a time. Each time that
// it returns to a state it forces other moves on the first agents, until it has tried all moves of
// all. Borrows its arguments.
class JointSearch {
 public:
  enum class Result { kFound, kNoPlan, kUnfinished };

  JointSearch(Problem& problem, Distances& distances);

  // Goes on for about `effort` moves of one agent, or until the work is interrupted.
  Result Advance(int64_t effort);

  // How many agents are off their goals, in the latest state.
  size_t CountAway() const;
  void SteerBy(Distances& distances) { stepper_.SteerBy(distances); }

  // After kFound.
  Plan TracePlan();

 private:
  struct State {
    Table<Place> places;
    Tick tick = 0;  // Stops rising when the reserved trips stop.
    size_t hash = 0;
    const State* parent = nullptr;
    Table<uint16_t> order{};    // Those longest away from their goals come first.
    Table<uint32_t> choices{};  // Last forced on the first agents of that order.
    uint32_t salt = 0;          // Varies the order of choices.
    bool tried = false;
    bool exhausted = false;
  };
  struct ByPlaces {
    size_t operator()(const State* state) const { return state->hash; }
    bool operator()(const State* a, const State* b) const {
      return a->tick == b->tick && a->places == b->places;
    }
  };

  void Restart();
  void Enter(std::span<const Place> places, const State* parent);
  bool IsGoal(const State& state);
  bool ForceNextChoices(State& state);

  Problem& problem_;
  Stepper stepper_;
  Table<uint16_t> first_order_;
  PerPlace<uint32_t> goal_at_{kNowhere};
  Tick goals_free_from_ = 0;
  std::deque<State, Counted<State>> states_;
  absl::flat_hash_set<State*, ByPlaces, ByPlaces, Counted<State*>> seen_;
  Table<State*> stack_;
  Table<Agent> order_;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_JOINT_SEARCH_H_
