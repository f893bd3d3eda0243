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

  guides_.emplace(graph_, bounds_, goals_, parked_);
  uint32_t agent = 0;
  for (; agent < starts.size() && !bounds_.has_landmarks(); ++agent) {
    steps[agent] = guides_->Begin(goal_of[agent], starts[agent]);
    if (LandmarksWouldPay(agent + 1, starts.size())) bounds_.PlaceLandmarks(starts[agent + 1]);
  }

  // Landmarks fill far more than the cache, so each search follows one over the same ground.
  Table<std::pair<uint64_t, uint32_t>> rest;
  for (; agent < starts.size() && graph_.work().Spend(2); ++agent)
    rest.emplace_back(bounds_.KeyOfTrip(starts[agent], goals_[goal_of[agent]]), agent);
  std::ranges::sort(rest);
  for (const auto& [key, next] : rest) steps[next] = guides_->Begin(goal_of[next], starts[next]);
  return steps;
}

bool Distances::LandmarksWouldPay(size_t measured, size_t agents) const {
  // Placing them takes about as long as this many expansions for each place.
  constexpr uint64_t kLandmarkEffort = 12;
  const uint64_t places = graph_.places().count();
  const uint64_t spent = guides_->expanded();
  return places * StepBounds::kBytesPerPlace <= memory_bytes_ / 3 && spent > places / 2 &&
         spent / measured * (agents - measured) > kLandmarkEffort * places;
}

}  // namespace pathfinder::fleet
