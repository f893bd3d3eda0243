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
  static constexpr size_t kLanes = 64;
  static constexpr size_t kBytesPerPlace = kLanes * sizeof(int16_t);

  explicit StepBounds(StepGraph& graph) : graph_(graph) {}

  // Floods all that `near` is connected to, kLanes times.
  void PlaceLandmarks(Place near);
  bool has_landmarks() const { return !rows_.empty(); }

  void Prefetch(Place place) const {
    if (place >= rows_.size()) return;
    __builtin_prefetch(&rows_[place].lanes.front());
    __builtin_prefetch(&rows_[place].lanes.back());
  }

  // Consistent.
  Tick Between(Place from, Place to) const {
    if (std::max(from, to) >= rows_.size() || rows_[to].lanes[0] == kFar)
      return graph_.places().StepsAtLeast(graph_.NodeOf(from), graph_.NodeOf(to));
    const Row& here = rows_[from];
    const Row& there = rows_[to];
    int16_t bound = 0;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const int16_t gain = there.lanes[lane] - here.lanes[lane];
      const int16_t loss = -gain & two_way_;
      bound = std::max(bound, std::max(gain, loss));
    }
    return bound;
  }

 private:
  static constexpr int16_t kFar = 0x7FFF;

  // Steps from each landmark. If some steps are one-way, each odd lane has instead kFar less the
  // steps to the landmark before it.
  struct alignas(64) Row {
    std::array<int16_t, kLanes> lanes;
  };

  // Fills `steps`, which are all kFar. Returns more than any of them.
  Tick Flood(Place from, Way way, std::span<Place> queue, std::span<int16_t> steps);

  StepGraph& graph_;
  Table<Row> rows_;
  int16_t two_way_ = 0;  // All ones, or none.
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_DISTANCES_STEP_BOUNDS_H_
