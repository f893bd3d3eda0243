#include "server/engine/fleet/distances/distances.h"

#include <algorithm>

namespace pathfinder::fleet {

bool Distances::FloodsFit(const StepGraph& graph, size_t goals, size_t memory_bytes) {
  // A flood reads all of the map around it, which takes much longer than to cross it again.
  constexpr size_t kMaxPlaces = 300'000;
  constexpr size_t kMaxEntries = 64'000'000;
  const size_t places = graph.places().count();
  return places <= kMaxPlaces &&
         places * goals <= std::min(kMaxEntries, memory_bytes / 3 / sizeof(uint16_t));
}

Distances::Distances(StepGraph& graph, StepBounds& bounds, std::span<const Place> goals,
                     Timetable* parked, size_t memory_bytes)
    : graph_(graph), bounds_(bounds), goals_(goals), parked_(parked), memory_bytes_(memory_bytes) {}

Table<Tick> Distances::Measure(std::span<const Place> starts, std::span<const uint32_t> goal_of) {
  Table<Tick> steps(starts.size());
  if (FloodsFit(graph_, goals_.size(), memory_bytes_)) {
    floods_.emplace(graph_, goals_, parked_);
    for (size_t i = 0; i < starts.size(); ++i) steps[i] = floods_->Steps(goal_of[i], starts[i]);
    if (std::ranges::count(steps, Floods::kMostSteps) == 0) return steps;
    floods_.reset();
  }

  // Placing landmarks takes about as long as this many expansions for each place.
  constexpr uint64_t kLandmarkEffort = 24;
  const uint64_t places = graph_.places().count();
  const bool landmarks_fit = places * StepBounds::kBytesPerPlace <= memory_bytes_ / 3;
  guides_.emplace(graph_, bounds_, goals_, parked_);
  for (size_t i = 0; i < starts.size(); ++i) {
    const uint64_t spent = guides_->expanded();
    if (landmarks_fit && i > 0 && !bounds_.has_landmarks() && spent > places / 2 &&
        spent / i * (starts.size() - i) > kLandmarkEffort * places) {
      bounds_.PlaceLandmarks(starts[i]);
    }
    steps[i] = guides_->Begin(goal_of[i], starts[i]);
  }
  return steps;
}

}  // namespace pathfinder::fleet
