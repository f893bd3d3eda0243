// Lower bounds on the steps between any two places.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_DISTANCES_STEP_BOUNDS_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_DISTANCES_STEP_BOUNDS_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "server/engine/fleet/ground/step_graph.h"

namespace pathfinder::fleet {

// They come from the map's geometry until landmarks are placed. The map's own landmarks measure
// cost, not steps, and would make a plan depend on its index. Borrows the graph.
class StepBounds {
 public:
  static constexpr size_t kLanes = 32;  // A cache line.
  static constexpr size_t kBytesPerPlace = kLanes * sizeof(int16_t);

  explicit StepBounds(StepGraph& graph) : graph_(graph) {}

  // Floods all that `near` is connected to, kLanes times.
  void PlaceLandmarks(Place near);
  bool has_landmarks() const { return !rows_.empty(); }

  void Prefetch(Place place) const {
    if (place < rows_.size()) __builtin_prefetch(&rows_[place]);
  }

  struct Estimate {
    Tick steps;       // A consistent lower bound.
    uint32_t spread;  // Of two places with equal bounds, the lesser is more on the straight way.
  };

  Estimate EstimateOf(Place from, Place to) const {
    if (from >= rows_.size() || !Covers(to)) {
      const uint32_t steps = graph_.places().StepsAtLeast(graph_.NodeOf(from), graph_.NodeOf(to));
      return {static_cast<Tick>(steps), 0};
    }
    const auto [up, down, squares] = ClimbOf(from, to);
    return {two_way_ ? std::max(up, down) : up, squares};
  }
  Tick Between(Place from, Place to) const { return EstimateOf(from, to).steps; }

  // Whether the steps are the same from `to`, and likely quicker to find from there. Ways down to a
  // landmark all meet, while ways up from one fan out into dead ends.
  bool FavoursTurningRound(Place from, Place to) const;

  // Trips whose keys are close mostly cross the same ground.
  uint64_t KeyOfTrip(Place from, Place to) const;

 private:
  static constexpr int16_t kFar = 0x7FFF;

  // Steps from each landmark. If some steps are one-way, each odd lane has instead kFar less the
  // steps to the landmark before it.
  struct alignas(64) Row {
    std::array<int16_t, kLanes> lanes;
  };

  // The most that any lane rises and falls, and the sum of all their changes' squares.
  struct Climb {
    int16_t up;
    int16_t down;
    uint32_t squares;  // Wraps round on the longest trips, where it only breaks ties worse.
  };

  bool Covers(Place place) const { return place < rows_.size() && rows_[place].lanes[0] != kFar; }

  Climb ClimbOf(Place from, Place to) const {
    const Row& here = rows_[from];
    const Row& there = rows_[to];
    int16_t most = 0;
    int16_t least = 0;
    uint32_t squares = 0;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const int16_t gain = there.lanes[lane] - here.lanes[lane];
      most = std::max(most, gain);
      least = std::min(least, gain);
      squares += gain * gain;
    }
    return {most, static_cast<int16_t>(-least), squares};
  }

  // Fills `steps`, which are all kFar. Returns more than any of them.
  Tick Flood(Place from, Way way, std::span<Place> queue, std::span<int16_t> steps);

  StepGraph& graph_;
  Table<Row> rows_;
  bool two_way_ = false;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_DISTANCES_STEP_BOUNDS_H_
