#include "server/engine/fleet/search/joint_search.h"

#include <algorithm>
#include <numeric>

#include "absl/types/span.h"

namespace pathfinder::fleet {

JointSearch::JointSearch(Problem& problem, Distances& distances)
    : problem_(problem), stepper_(problem, distances), first_order_(problem.agents()) {
  Table<Tick> steps(problem.agents());
  stepper_.Begin(problem.starts, 0);
  for (Agent agent = 0; agent < problem.agents(); ++agent) {
    steps[agent] = distances.Steps(problem.goal_of[agent], problem.starts[agent]);
    goal_at_[problem.goals[agent]] = agent;
    goals_free_from_ = std::max(goals_free_from_, problem.timetable.FreeFrom(problem.goals[agent]));
  }
  std::iota(first_order_.begin(), first_order_.end(), 0);
  std::ranges::sort(first_order_, {}, [&](Agent agent) { return std::pair(-steps[agent], agent); });
  Restart();
}

void JointSearch::Restart() {
  stack_.clear();
  seen_.clear();
  states_.clear();
  Enter(problem_.starts, nullptr);
}

JointSearch::Result JointSearch::Advance(int64_t effort) {
  // What a state takes besides its lists.
  constexpr size_t kBytesPerState = sizeof(State) + 128;
  const size_t max_states = std::max<size_t>(
      problem_.memory_bytes / 2 / (kBytesPerState + 6 * problem_.agents()), 1 << 16);
  for (; effort > 0 && problem_.work().Spend(16);
       effort -= static_cast<int64_t>(problem_.agents())) {
    if (stack_.empty()) return Result::kNoPlan;
    State& state = *stack_.back();
    if (state.exhausted) {
      stack_.pop_back();
      continue;
    }
    if (IsGoal(state)) return Result::kFound;
    stepper_.Begin(state.places, state.tick);
    if (problem_.work().interrupted()) break;
    state.exhausted = !ForceNextChoices(state);
    order_.assign(state.order.begin(), state.order.end());
    if (!state.exhausted && stepper_.Finish(order_)) Enter(stepper_.next(), &state);
    if (states_.size() + stack_.size() / 16 > max_states) Restart();
  }
  return Result::kUnfinished;
}

void JointSearch::Enter(std::span<const Place> places, const State* parent) {
  const Tick last_tick = std::max(problem_.timetable.reserved_until(), 0);
  State& state = states_.emplace_back();
  state.places.assign(places.begin(), places.end());
  state.tick = parent == nullptr ? 0 : std::min(parent->tick + 1, last_tick);
  state.hash =
      absl::Hash<absl::Span<const Place>>()(state.places) + state.tick * size_t{0x9E37'79B9};
  const auto [entry, is_new] = seen_.insert(&state);
  if (!is_new) {
    states_.pop_back();
    if (*entry != stack_.back()) stack_.push_back(*entry);
    return;
  }
  state.parent = parent;
  state.salt = problem_.random.Bits();
  const Table<uint16_t>& order = parent == nullptr ? first_order_ : parent->order;
  const auto is_away = [&](Agent agent) { return state.places[agent] != stepper_.GoalOf(agent); };
  state.order.resize(order.size());
  std::ranges::remove_copy_if(order, std::ranges::copy_if(order, state.order.begin(), is_away).out,
                              is_away);
  stack_.push_back(&state);
}

size_t JointSearch::CountAway() const {
  if (stack_.empty()) return 0;
  size_t away = 0;
  for (Agent agent = 0; agent < problem_.agents(); ++agent)
    away += stack_.back()->places[agent] != stepper_.GoalOf(agent);
  return away;
}

bool JointSearch::IsGoal(const State& state) {
  if (state.tick < goals_free_from_) return false;
  if (!problem_.any_goal) return state.places == problem_.goals;
  return std::ranges::all_of(state.places,
                             [&](Place place) { return goal_at_[place] != kNowhere; });
}

// Counts through the choices of one agent, then of two, and so on, skipping all that follow from a
// collision. False when none are left.
bool JointSearch::ForceNextChoices(State& state) {
  if (!std::exchange(state.tried, true)) return true;
  Table<uint32_t>& choices = state.choices;
  if (choices.empty()) {
    choices.push_back(0);
  } else {
    ++choices.back();
  }
  for (size_t i = 0; i < choices.size() && problem_.work().Spend();) {
    const Agent agent = state.order[i];
    const uint32_t count = stepper_.CountChoices(agent);
    if (choices[i] < count) {
      const uint32_t first = Random(state.salt + i).Below(count);
      if (stepper_.Force(agent, (first + choices[i]) % count)) {
        ++i;
      } else {
        ++choices[i];
      }
      continue;
    }
    choices[i] = 0;
    if (i > 0) {
      stepper_.Release(state.order[--i]);
      ++choices[i];
    } else if (choices.size() < problem_.agents()) {
      choices.push_back(0);
    } else {
      return false;
    }
  }
  return true;
}

Plan JointSearch::TracePlan() {
  Table<const State*> states;
  for (const State* state = stack_.back(); state != nullptr; state = state->parent)
    states.push_back(state);
  std::ranges::reverse(states);
  const Table<Place>& ends = states.back()->places;
  Plan plan = {Table<Trip>(ends.size()), Table<uint32_t>(ends.size())};
  for (Agent agent = 0; agent < ends.size(); ++agent) {
    problem_.work().Spend(std::ssize(states) / 4);
    size_t cost = states.size() - 1;
    while (cost > 0 && states[cost - 1]->places[agent] == ends[agent]) --cost;
    Trip& trip = plan.trips[agent];
    trip.resize(cost + 1);
    for (size_t tick = 0; tick <= cost; ++tick) trip[tick] = states[tick]->places[agent];
    plan.goal_of[agent] = goal_at_[ends[agent]];
  }
  return plan;
}

}  // namespace pathfinder::fleet
