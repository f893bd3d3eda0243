#include "server/engine/fleet/distances/guides.h"

#include <algorithm>
#include <utility>

namespace pathfinder::fleet {

Guides::Guides(StepGraph& graph, const StepBounds& bounds, std::span<const Place> goals,
               Timetable* parked)
    : graph_(graph), bounds_(bounds), goals_(goals), parked_(parked), guides_(goals.size()) {
  for (const Place goal : goals) uses_[goal] = kUsesOfAGoal;
}

Tick Guides::Begin(uint32_t goal, Place from) {
  Table<Place>& guide = guides_[goal];
  guide.clear();
  const bool turned = bounds_.FavoursTurningRound(from, goals_[goal]);
  const Place end = turned ? from : goals_[goal];
  const Tick steps = Search(turned ? goals_[goal] : from, end);
  if (steps == kNever) return kNever;
  guide.reserve(steps + 8);
  guide.push_back(end);
  for (Tick left = steps - 1; left >= 0; --left) {
    Place best = kNowhere;
    std::pair<uint32_t, bool> least = {UINT32_MAX, true};
    for (const Place before : graph_.Before(guide.back())) {
      const Mark mark = marks_[before];
      if (mark.stamp != stamp_ || mark.steps != left) continue;
      const std::pair<uint32_t, bool> rank = {uses_[before],
                                              graph_.IsDiagonalBetween(before, guide.back())};
      if (rank >= least) continue;
      best = before;
      least = rank;
    }
    uses_[best] += least.first < UINT16_MAX;
    guide.push_back(best);
  }
  if (turned) std::ranges::reverse(guide);
  graph_.work().Spend(steps);
  return steps;
}

Tick Guides::Steps(uint32_t goal, Place from, Tick reach) {
  if (const std::optional<Junction> junction = FindJunction(goal, from, reach))
    return junction->steps + junction->steps_left;
  return Search(from, goals_[goal]);
}

void Guides::Mend(uint32_t goal, Place from) {
  const std::optional<Junction> junction = FindJunction(goal, from, /*reach=*/1);
  if (!junction) {
    Begin(goal, from);
    return;
  }
  Table<Place>& guide = guides_[goal];
  guide.resize(junction->steps_left + 1);
  for (uint32_t at = junction->last; at != kNoDetour; at = detours_[at].previous)
    guide.push_back(detours_[at].place);
}

std::optional<Guides::Junction> Guides::FindJunction(uint32_t goal, Place from, Tick reach) {
  constexpr Tick kStepsToLookAhead = 8;
  constexpr Tick kStepsPastFirstJunction = 2;
  constexpr size_t kMaxPlaces = 1024;
  constexpr Tick kOffGuide = -1;
  const Table<Place>& guide = guides_[goal];
  const Tick end = static_cast<Tick>(guide.size());
  const Tick begin = std::max(end - reach - kStepsToLookAhead, 0);
  graph_.work().Spend(reach / 8);
  for (Tick left = end - 1; left >= begin; --left) {
    if (guide[left] == from) return Junction{kNoDetour, 0, left};
  }
  marks_[from] = {++stamp_, kOffGuide};
  for (Tick left = end - 1; left >= begin; --left) marks_[guide[left]] = {stamp_, left};
  detours_.assign({{from, 0, kNoDetour}});
  std::optional<Junction> best;
  Tick radius = kNever;
  for (uint32_t i = 0; i < std::min(detours_.size(), kMaxPlaces) && graph_.work().Spend(); ++i) {
    const Tick steps = detours_[i].steps + 1;
    for (const Place next : graph_.After(detours_[i].place)) {
      Mark& mark = marks_[next];
      if (mark.stamp != stamp_) {
        if (steps >= radius || IsParkedOn(next)) continue;
        mark = {stamp_, kOffGuide};
        detours_.push_back({next, steps, i});
        graph_.PrefetchSteps(next);
      } else if (mark.steps != kOffGuide) {
        radius = std::min(radius, steps + kStepsPastFirstJunction);
        // The last of equals keeps two agents that met on their separate ways longest.
        if (!best || steps + mark.steps <= best->steps + best->steps_left)
          best = {i, steps, mark.steps};
        mark.steps = kOffGuide;
      }
    }
  }
  return best;
}

// Most of a search is spent among places of equal excess, so the ties matter.
inline Guides::Choice Guides::Weigh(Place place, Place to, Tick steps_over_least,
                                    bool is_diagonal) {
  const auto [left, spread] = bounds_.EstimateOf(place, to);
  const uint32_t excess = std::max(steps_over_least + left, 0);
  const uint64_t is_goal = uses_[place] >= kUsesOfAGoal;
  // Without landmarks they are broken in ever other ways, or all guides would hug the same walls.
  const uint32_t tie = spread != 0 ? spread : (place + stamp_ * 0x85EB'CA6BU) * 0x9E37'79B9U;
  return {place, excess,
          uint64_t{excess} << 34 | is_goal << 33 | uint64_t{is_diagonal} << 32 | tie};
}

Tick Guides::Search(Place from, Place to) {
  const Tick steps = Search(from, to, parked_ != nullptr);
  return steps != kNever || parked_ == nullptr ? steps : Search(from, to, /*round_parked=*/false);
}

Tick Guides::Search(Place from, Place to, bool round_parked) {
  open_.Clear();
  marks_[from] = {++stamp_, 0};
  const Tick least = bounds_.Between(from, to);
  open_.Push(0, {from, 0});
  while (!open_.empty() && graph_.work().Spend(2)) {
    const Label here = open_[open_.Pop()];
    if (here.place == to) return here.steps;
    if (marks_[here.place].steps < here.steps) continue;
    ++expanded_;
    const Tick steps = here.steps + 1;
    const std::span<const Place> after = graph_.After(here.place);
    for (const Place next : after) {
      graph_.Prefetch(next);
      marks_.Prefetch(next);
      uses_.Prefetch(next);
      bounds_.Prefetch(next);
    }
    // The best step is pushed last, and so is tried first.
    Choice best;
    for (size_t i = 0; i < after.size(); ++i) {
      const Place next = after[i];
      Mark& mark = marks_[next];
      if (mark.stamp == stamp_ && mark.steps <= steps) continue;
      if (round_parked && next != to && IsParkedOn(next)) continue;
      mark = {stamp_, steps};
      graph_.PrefetchSteps(next);
      Choice choice = Weigh(next, to, steps - least, graph_.IsDiagonal(here.place, i));
      if (choice.rank < best.rank) std::swap(choice, best);
      if (choice.place != kNowhere) open_.Push(choice.excess, {choice.place, steps});
    }
    if (best.place != kNowhere) open_.Push(best.excess, {best.place, steps});
  }
  return kNever;
}

}  // namespace pathfinder::fleet
