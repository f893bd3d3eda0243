// Every place's steps to each goal, worked out as far as they are asked for.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_DISTANCES_FLOODS_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_DISTANCES_FLOODS_H_

#include <cstdint>
#include <span>

#include "server/engine/fleet/ground/step_graph.h"
#include "server/engine/fleet/ground/timetable.h"

namespace pathfinder::fleet {

// Borrows its arguments.
class Floods {
 public:
  // Greater counts are given as this.
  static constexpr Tick kMostSteps = 0xFFFE;
  static constexpr uint16_t kUnseen = 0xFFFF;

  // No way leads through a place where somebody stays in `parked`, which may be null.
  Floods(StepGraph& graph, std::span<const Place> goals, Timetable* parked);

  // kNever if there is no way.
  Tick Steps(uint32_t goal, Place from) {
    Flood& flood = floods_[goal];
    if (from < flood.steps.size() && flood.steps[from] != kUnseen) [[likely]]
      return flood.steps[from];
    return Extend(flood, from);
  }

  // Ends the flood, for the caller to fill in with distances of its own.
  Table<uint16_t>& TakeOver(uint32_t goal) {
    floods_[goal].rim.clear();
    return floods_[goal].steps;
  }

 private:
  struct Flood {
    Table<uint16_t> steps;
    Table<Place> rim;  // The farthest places so far.
  };

  Tick Extend(Flood& flood, Place wanted);
  void Cover(Flood& flood);

  StepGraph& graph_;
  Timetable* const parked_;
  Table<Flood> floods_;
  Table<Place> queue_;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_DISTANCES_FLOODS_H_
