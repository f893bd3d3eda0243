#include "server/engine/fleet/search/improver.h"

#include <algorithm>
#include <numeric>

namespace pathfinder::fleet {

Improver::Improver(Problem& problem, TripSearch& search, Plan& plan, Table<Tick> floors)
    : problem_(problem), search_(search), plan_(plan), floors_(std::move(floors)) {
  for (const Kind kind : {Kind::kInTheWay, Kind::kAtOnePlace, Kind::kAtRandom}) {
    for (const size_t agents : {1, 2, 4, 8, 16}) {
      if (agents > 1 || kind == Kind::kInTheWay)
        tactics_.push_back({kind, std::min(agents, problem.agents())});
    }
  }
  new_trips_.resize(tactics_.back().agents);
}

void Improver::Run() {
  constexpr double kMemory = 0.99;
  InterruptibleWork& work = problem_.work();
  for (Agent agent = 0; agent < problem_.agents(); ++agent) {
    if (!work.Spend(4 * CostOf(plan_.trips[agent]))) return;
    problem_.timetable.Add(agent, plan_.trips[agent]);
  }
  int64_t delay = plan_.SumOfCosts() - std::accumulate(floors_.begin(), floors_.end(), int64_t{0});
  const size_t patience = 8 * problem_.agents() * problem_.agents();
  for (size_t failures = 0; delay > 0 && failures < patience && work.Spend(16); ++failures) {
    Tactic& tactic = PickTactic();
    const int64_t effort_before = effort_ + search_.effort();
    picked_.clear();
    if (tactic.kind == Kind::kInTheWay) PickInTheWay(tactic.agents);
    if (tactic.kind == Kind::kAtOnePlace) PickAtOnePlace(tactic.agents);
    if (tactic.kind == Kind::kAtRandom) {
      Pick(PickDelayed());
      while (picked_.size() < tactic.agents) Pick(problem_.random.Below(problem_.agents()));
    }
    const int64_t gain = Replan();
    tactic.gain = kMemory * tactic.gain + static_cast<double>(gain);
    tactic.effort =
        kMemory * tactic.effort + static_cast<double>(effort_ + search_.effort() - effort_before);
    delay -= gain;
    if (gain > 0) failures = 0;
  }
  for (const Trip& trip : plan_.trips) {
    if (!work.Spend(CostOf(trip))) return;
    problem_.timetable.Remove(trip);
  }
}

Improver::Tactic& Improver::PickTactic() {
  const auto weight = [](const Tactic& tactic) {
    const double yield = (tactic.gain + 0.5) / tactic.effort;
    return yield * yield;
  };
  double sum = 0;
  for (const Tactic& tactic : tactics_) sum += weight(tactic);
  double left = sum * problem_.random.Fraction();
  for (Tactic& tactic : tactics_) {
    left -= weight(tactic);
    if (left < 0) return tactic;
  }
  return tactics_.back();
}

// The more delayed of two. Some agent is delayed.
Agent Improver::PickDelayed() {
  const auto delay = [&](Agent agent) { return CostOf(plan_.trips[agent]) - floors_[agent]; };
  const auto draw = [&] {
    Agent agent = 0;
    do {
      problem_.work().Spend();
      agent = problem_.random.Below(problem_.agents());
    } while (delay(agent) == 0);
    return agent;
  };
  const Agent one = draw();
  const Agent other = draw();
  return delay(one) >= delay(other) ? one : other;
}

void Improver::Pick(Agent agent) {
  if (agent < problem_.agents() && std::ranges::count(picked_, agent) == 0)
    picked_.push_back(agent);
}

// A delayed agent, and those that stand where it could go to arrive sooner.
void Improver::PickInTheWay(size_t count) {
  constexpr int kWalks = 10;
  Pick(PickDelayed());
  for (int walk = 0; walk < kWalks && picked_.size() < count; ++walk)
    WalkFrom(picked_[problem_.random.Below(picked_.size())], count);
}

void Improver::WalkFrom(Agent agent, size_t count) {
  Timetable& timetable = problem_.timetable;
  const Trip& trip = plan_.trips[agent];
  const Tick cost = CostOf(trip);
  if (cost == floors_[agent]) return;
  // The last to cross its goal may be what it waits for.
  const std::span<const Timetable::Stay> at_goal = timetable.At(trip.back());
  if (at_goal.size() > 2 && at_goal[at_goal.size() - 3].last + 2 >= cost)
    Pick(at_goal[at_goal.size() - 3].agent);

  Tick tick = static_cast<Tick>(problem_.random.Below(cost));
  for (Place place = trip[tick];
       tick < cost && picked_.size() < count && problem_.work().Spend(2);) {
    ++tick;
    ++effort_;
    const auto is_in_time = [&](Place next) {
      return tick + problem_.distances.AtLeast(plan_.goal_of[agent], next) < cost;
    };
    options_.clear();
    std::ranges::copy_if(problem_.graph.After(place), std::back_inserter(options_), is_in_time);
    if (is_in_time(place)) options_.push_back(place);
    if (options_.empty()) return;
    const Place next = options_[problem_.random.Below(options_.size())];
    Pick(timetable.OccupantAt(next, tick));
    if (picked_.size() < count && timetable.Moves(next, place, tick - 1))
      Pick(timetable.OccupantAt(next, tick - 1));
    place = next;
  }
}

// Those that pass a place on a delayed agent's trip at about the same time.
void Improver::PickAtOnePlace(size_t count) {
  const Agent agent = PickDelayed();
  const Trip& trip = plan_.trips[agent];
  const Tick tick = static_cast<Tick>(problem_.random.Below(trip.size()));
  const std::span<const Timetable::Stay> stays = problem_.timetable.At(trip[tick]);
  const size_t own = Timetable::FirstAfter(stays, tick) - 1;
  Pick(agent);
  for (size_t apart = 1; apart <= 2 * count && picked_.size() < count; ++apart) {
    if (apart <= own) Pick(stays[own - apart].agent);
    if (own + apart < stays.size() && picked_.size() < count) Pick(stays[own + apart].agent);
  }
}

int64_t Improver::Replan() {
  Timetable& timetable = problem_.timetable;
  const auto note_change = [&](const Trip& trip) {
    effort_ += CostOf(trip) / 2;
    problem_.work().Spend(CostOf(trip));
  };
  problem_.random.Shuffle(picked_);
  // How much later than their floors the new trips may still end, and cost no more than the old.
  int64_t slack = 0;
  for (const Agent agent : picked_) {
    slack += CostOf(plan_.trips[agent]) - floors_[agent];
    timetable.Remove(plan_.trips[agent]);
    note_change(plan_.trips[agent]);
  }
  size_t planned = 0;
  for (; planned < picked_.size(); ++planned) {
    const Agent agent = picked_[planned];
    Trip& trip = new_trips_[planned];
    if (!search_.Find(agent, plan_.goal_of[agent], floors_[agent] + slack, trip)) break;
    slack -= CostOf(trip) - floors_[agent];
    timetable.Add(agent, trip);
    note_change(trip);
  }
  if (problem_.work().interrupted()) return 0;
  if (planned == picked_.size()) {
    for (size_t i = 0; i < planned; ++i) plan_.trips[picked_[i]].swap(new_trips_[i]);
    return slack;
  }
  for (size_t i = 0; i < planned; ++i) timetable.Remove(new_trips_[i]);
  for (const Agent agent : picked_) timetable.Add(agent, plan_.trips[agent]);
  return 0;
}

}  // namespace pathfinder::fleet
