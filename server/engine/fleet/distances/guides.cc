#include "server/engine/fleet/distances/guides.h"

#include <algorithm>

namespace pathfinder::fleet {

Guides::Guides(StepGraph& graph, const StepBounds& bounds, std::span<const Place> goals,
               Timetable* parked)
    : graph_(graph), bounds_(bounds), goals_(goals), parked_(parked), guides_(goals.size()) {
  // To push an agent off its goal costs all the ticks since it arrived.
  constexpr uint16_t kUsesOfAGoal = 1000;
  for (const Place goal : goals) uses_[goal] = kUsesOfAGoal;
}

Tick Guides::Begin(uint32_t goal, Place from) {
  Table<Place>& guide = guides_[goal];
  guide.clear();
  const Tick steps = Search(goal, from);
  if (steps == kNever) return kNever;
  guide.reserve(steps + 8);
  guide.push_back(goals_[goal]);
  for (Tick left = steps - 1; left >= 0; --left) {
    Place best = kNowhere;
    uint32_t least = UINT32_MAX;
    for (const Place before : graph_.Before(guide.back())) {
      const Mark mark = marks_[before];
      if (mark.stamp != stamp_ || mark.steps != left || uses_[before] >= least) continue;
      best = before;
      least = uses_[before];
    }
    uses_[best] += least < UINT16_MAX;
    guide.push_back(best);
  }
  graph_.work().Spend(steps);
  return steps;
}

Tick Guides::Steps(uint32_t goal, Place from, Tick reach) {
  if (const std::optional<Junction> junction = FindJunction(goal, from, reach))
    return junction->reached.steps + junction->steps_left;
  return Search(goal, from);
}

void Guides::Mend(uint32_t goal, Place from) {
  const std::optional<Junction> junction = FindJunction(goal, from, /*reach=*/1);
  if (!junction) {
    Begin(goal, from);
    return;
  }
  Table<Place>& guide = guides_[goal];
  guide.resize(junction->steps_left + 1);
  for (BreadthFirst::Reached at = junction->reached; at.steps > 0; guide.push_back(at.place))
    at = nearby_.reached()[at.parent];
}

std::optional<Guides::Junction> Guides::FindJunction(uint32_t goal, Place from, Tick reach) {
  constexpr Tick kStepsToLookAhead = 8;
  constexpr Tick kStepsPastFirstJunction = 2;
  constexpr size_t kMaxPlaces = 1024;
  const Table<Place>& guide = guides_[goal];
  const Tick end = static_cast<Tick>(guide.size());
  const Tick begin = std::max(end - reach - kStepsToLookAhead, 0);
  graph_.work().Spend(reach / 8);
  for (Tick left = end - 1; left >= begin; --left) {
    if (guide[left] == from) return Junction{{from, 0, 0, 0}, left};
  }
  ++stamp_;
  for (Tick left = end - 1; left >= begin; --left) marks_[guide[left]] = {stamp_, left};
  std::optional<Junction> best;
  Tick radius = kNever;
  nearby_.Run({&from, 1}, Way::kForward, [&](const BreadthFirst::Reached& here) {
    if (nearby_.reached().size() > kMaxPlaces) return Verdict::kStop;
    const Mark mark = marks_[here.place];
    if (mark.stamp != stamp_) {
      return here.steps >= radius || (here.steps > 0 && IsParkedOn(here.place)) ? Verdict::kSkip
                                                                                : Verdict::kExpand;
    }
    radius = std::min(radius, here.steps + kStepsPastFirstJunction);
    // Of equals the last is taken, which keeps two agents that met on their separate ways longest.
    if (!best || here.steps + mark.steps <= best->reached.steps + best->steps_left)
      best = {here, mark.steps};
    return Verdict::kSkip;
  });
  return best;
}

Tick Guides::Search(uint32_t goal, Place from) {
  const Tick steps = Search(goals_[goal], from, parked_ != nullptr);
  return steps != kNever || parked_ == nullptr ? steps
                                               : Search(goals_[goal], from, /*round_parked=*/false);
}

Tick Guides::Search(Place goal, Place from, bool round_parked) {
  open_.Clear();
  marks_[from] = {++stamp_, 0};
  const Tick least = bounds_.Between(from, goal);
  open_.Push(0, {from, 0});
  while (!open_.empty() && graph_.work().Spend(2)) {
    const Label here = open_[open_.Pop()];
    if (here.place == goal) return here.steps;
    if (marks_[here.place].steps < here.steps) continue;
    ++expanded_;
    const Tick steps = here.steps + 1;
    const std::span<const Place> after = graph_.After(here.place);
    for (const Place next : after) {
      graph_.Prefetch(next);
      bounds_.Prefetch(next);
    }
    // Ties are broken in ever other ways, or all guides would hug the same walls.
    const size_t first = (here.place * 0x9E37'79B9U + stamp_ * 0x85EB'CA6BU) * after.size() >> 32;
    for (size_t i = first; i < first + after.size(); ++i) {
      const Place next = after[i < after.size() ? i : i - after.size()];
      Mark& mark = marks_[next];
      if ((mark.stamp == stamp_ && mark.steps <= steps) || (round_parked && IsParkedOn(next)))
        continue;
      mark = {stamp_, steps};
      graph_.PrefetchSteps(next);
      open_.Push(std::max(steps + bounds_.Between(next, goal) - least, 0), {next, steps});
    }
  }
  return kNever;
}

}  // namespace pathfinder::fleet
