#include "server/engine/fleet/distances/floods.h"

#include <algorithm>

namespace pathfinder::fleet {

Floods::Floods(StepGraph& graph, std::span<const Place> goals, Timetable* parked)
    : graph_(graph), parked_(parked), floods_(goals.size()) {
  for (size_t i = 0; i < goals.size(); ++i) floods_[i].rim = {goals[i]};
}

// Makes room for every place that has a number.
void Floods::Cover(Flood& flood) {
  const size_t size = graph_.size();
  if (size > flood.steps.capacity())
    flood.steps.reserve(std::max(size, flood.steps.capacity() * 5 / 4));
  flood.steps.resize(size, kUnseen);
  if (queue_.size() <= size) queue_.resize(size + 1);
}

[[gnu::noinline]] Tick Floods::Extend(Flood& flood, Place wanted) {
  if (flood.rim.empty()) return kNever;
  const bool is_new = flood.steps.empty();
  Cover(flood);
  if (is_new) flood.steps[flood.rim.front()] = 0;
  size_t begin = 0;
  size_t end = std::ranges::copy(flood.rim, queue_.begin()).out - queue_.begin();
  while (flood.steps[wanted] == kUnseen && begin < end && graph_.work().Spend((end - begin) / 4)) {
    const uint16_t level = std::min(flood.steps[queue_[begin]] + 1, kMostSteps);
    for (const size_t rim_end = end; begin < rim_end; ++begin) {
      if (parked_ != nullptr && parked_->IsParkedOn(queue_[begin])) continue;
      const std::span<const Place> before = graph_.Before(queue_[begin]);
      if (graph_.size() > flood.steps.size()) Cover(flood);
      uint16_t* const steps = flood.steps.data();
      Place* const queue = queue_.data();
      for (const Place place : before) {
        queue[end] = place;
        end += steps[place] == kUnseen;
        steps[place] = std::min(steps[place], level);
      }
    }
  }
  flood.rim.assign(queue_.begin() + begin, queue_.begin() + end);
  return flood.steps[wanted] == kUnseen ? kNever : flood.steps[wanted];
}

}  // namespace pathfinder::fleet
