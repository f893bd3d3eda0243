// How far each agent is from its goal.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_DISTANCES_DISTANCES_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_DISTANCES_DISTANCES_H_

#include <cstdint>
#include <optional>
#include <span>

#include "server/engine/fleet/distances/floods.h"
#include "server/engine/fleet/distances/guides.h"
#include "server/engine/fleet/distances/step_bounds.h"

namespace pathfinder::fleet {

// Has a flood for each goal if those fit, and otherwise guides. Goals are named by their index.
// Borrows its arguments.
class Distances {
 public:
  // Whether a flood for each goal is quick enough, and leaves most of `memory_bytes` free.
  static bool FloodsFit(const StepGraph& graph, size_t goals, size_t memory_bytes);

  // As in Floods and Guides, `parked` may be null.
  Distances(StepGraph& graph, StepBounds& bounds, std::span<const Place> goals, Timetable* parked,
            size_t memory_bytes);

  // Each agent's fewest steps, or kNever. Comes before the rest.
  Table<Tick> Measure(std::span<const Place> starts, std::span<const uint32_t> goal_of);

  // Instead of Measure, for each goal: as in Floods.
  Table<uint16_t>& TakeOver(uint32_t goal) {
    if (!floods_) floods_.emplace(graph_, goals_, parked_);
    return floods_->TakeOver(goal);
  }

  // Null if Steps is exact.
  Guides* guides() { return guides_ ? &*guides_ : nullptr; }

  // Of some way, and kNever only if there is none. `from` is at most `reach` steps from the agent.
  Tick Steps(uint32_t goal, Place from, Tick reach = 1) {
    return floods_ ? floods_->Steps(goal, from) : guides_->Steps(goal, from, reach);
  }

  // A lower bound.
  Tick AtLeast(uint32_t goal, Place from) {
    return floods_ ? floods_->Steps(goal, from) : bounds_.Between(from, goals_[goal]);
  }

 private:
  bool LandmarksWouldPay(size_t measured, size_t agents) const;

  StepGraph& graph_;
  StepBounds& bounds_;
  const std::span<const Place> goals_;
  Timetable* const parked_;
  const size_t memory_bytes_;
  std::optional<Floods> floods_;  // One of these two is set.
  std::optional<Guides> guides_;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_DISTANCES_DISTANCES_H_
