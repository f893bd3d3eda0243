#include "server/engine/fleet/search/trip_search.h"

#include <algorithm>
#include <utility>

namespace pathfinder::fleet {

bool TripSearch::Find(Agent agent, uint32_t goal, Tick max_cost, Trip& trip) {
  StepGraph& graph = problem_.graph;
  Timetable& timetable = problem_.timetable;
  const Place start = problem_.starts[agent];
  const Place end = problem_.goals[goal];
  const Tick free_from = timetable.FreeFrom(end);
  ++effort_;
  if (free_from > max_cost || timetable.OccupantAt(start, 0) != kNobody) return false;

  ++stamp_;
  open_.Clear();
  const auto push = [&](const Label& label, Tick steps_left) {
    label.gap_ends->stamp = stamp_;
    label.gap_ends->arrival = label.arrival;
    // While there is time to spare before the goal is free, any way will do, so nearest goes first.
    const Tick estimate = label.arrival + steps_left;
    open_.Push(estimate <= free_from ? steps_left : estimate, label);
  };
  push({start, 0, timetable.At(start).data(), 0}, 0);

  while (!open_.empty() && problem_.work().Spend(2)) {
    const uint32_t number = open_.Pop();
    const Label here = open_[number];
    if (here.gap_ends->arrival < here.arrival) continue;
    const Tick gone_by = here.gap_ends->first;
    if (here.place == end && gone_by > kNever) {
      Trace(number, trip);
      return true;
    }
    ++effort_;
    const std::span<const Place> steps = graph.After(here.place);
    for (const size_t step : OrderSteps(here.place)) {
      const Place next = steps[step];
      const Tick steps_left = problem_.distances.AtLeast(goal, next);
      const Tick earliest = here.arrival + 1;
      const Tick latest = std::min(gone_by, max_cost - steps_left);
      if (earliest > latest) continue;
      const std::span<Timetable::Stay> stays = timetable.At(next);
      const StepGraph::Crossing crossing = graph.CrossingOf(here.place, step);
      for (size_t gap = Timetable::FirstAfter(stays, earliest); gap < stays.size(); ++gap) {
        const Tick opens = gap == 0 ? 0 : stays[gap - 1].last + 1;
        if (opens > latest) break;
        Tick last = std::min(latest, stays[gap].first - 1);
        if (stays[gap].stamp == stamp_) last = std::min(last, stays[gap].arrival - 1);
        Tick arrival = std::max(earliest, opens);
        while (arrival <= last && timetable.Crosses(crossing, arrival - 1)) ++arrival;
        if (arrival > last || (opens == gone_by && timetable.Moves(next, here.place, opens - 1)))
          continue;
        push({next, arrival, &stays[gap], number}, steps_left);
      }
    }
  }
  return false;
}

// The last is tried first. Each search takes another of the trips that tie.
TripSearch::StepOrder TripSearch::OrderSteps(Place place) {
  StepGraph& graph = problem_.graph;
  StepOrder order(graph.After(place).size());
  if (order.empty()) return order;
  size_t step = problem_.random.Below(order.size());
  for (uint32_t& each : order) each = std::exchange(step, (step == 0 ? order.size() : step) - 1);
  if (graph.has_crossings())
    std::ranges::partition(order, [&](uint32_t each) { return graph.IsDiagonal(place, each); });
  return order;
}

void TripSearch::Trace(uint32_t last, Trip& trip) const {
  Tick until = open_[last].arrival + 1;
  trip.resize(until);
  for (uint32_t number = last; until > 0; number = open_[number].parent) {
    const Label& label = open_[number];
    std::fill(trip.begin() + label.arrival, trip.begin() + until, label.place);
    until = label.arrival;
  }
}

}  // namespace pathfinder::fleet
