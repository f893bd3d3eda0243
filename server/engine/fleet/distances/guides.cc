#include "server/engine/fleet/distances/guides.h"

#include <algorithm>

namespace pathfinder::fleet {

Tick Guides::Begin(uint32_t goal, Place from) {
  Table<Place>& guide = guides_[goal];
  guide.clear();
  const std::optional<uint32_t> end = Search(goal, from);
  if (!end) return kNever;
  const Tick steps = open_[*end].steps;
  guide.reserve(steps + 8);
  for (uint32_t label = *end; std::ssize(guide) <= steps; label = open_[label].parent)
    guide.push_back(open_[label].place);
  return steps;
}

Tick Guides::Steps(uint32_t goal, Place from, Tick reach) {
  if (const std::optional<Junction> junction = FindJunction(goal, from, reach))
    return junction->reached.steps + junction->steps_left;
  const std::optional<uint32_t> end = Search(goal, from);
  return end ? open_[*end].steps : kNever;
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

std::optional<uint32_t> Guides::Search(uint32_t goal, Place from) {
  const std::optional<uint32_t> end = Search(goals_[goal], from, parked_ != nullptr);
  return end || parked_ == nullptr ? end : Search(goals_[goal], from, /*round_parked=*/false);
}

std::optional<uint32_t> Guides::Search(Place goal, Place from, bool round_parked) {
  open_.Clear();
  marks_[from] = {++stamp_, 0};
  const Tick least = bounds_.Between(from, goal);
  open_.Push(0, {from, 0, 0});
  while (!open_.empty() && graph_.work().Spend(2)) {
    const uint32_t number = open_.Pop();
    const Label here = open_[number];
    if (here.place == goal) return number;
    if (marks_[here.place].steps < here.steps) continue;
    ++expanded_;
    const Tick steps = here.steps + 1;
    for (const Place next : graph_.After(here.place)) {
      Mark& mark = marks_[next];
      if ((mark.stamp == stamp_ && mark.steps <= steps) || (round_parked && IsParkedOn(next)))
        continue;
      mark = {stamp_, steps};
      open_.Push(std::max(steps + bounds_.Between(next, goal) - least, 0), {next, steps, number});
    }
  }
  return std::nullopt;
}

}  // namespace pathfinder::fleet
