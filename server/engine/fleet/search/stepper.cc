#include "server/engine/fleet/search/stepper.h"

#include <algorithm>
#include <tuple>

#include "absl/container/inlined_vector.h"

namespace pathfinder::fleet {

Stepper::Stepper(Problem& problem, Distances& distances)
    : problem_(problem),
      graph_(problem.graph),
      distances_(&distances),
      guides_(distances.guides()),
      has_reserved_(problem.timetable.reserved_until() != Timetable::kNone),
      goal_of_(problem.goal_of),
      now_(problem.starts),
      next_(problem.agents(), kNowhere),
      ahead_(next_) {}

void Stepper::Begin(std::span<const Place> now, Tick tick) {
  tick_ = tick;
  for (Agent agent = 0; agent < now.size(); ++agent) {
    occupants_[now_[agent]].now = kNobody;
    if (next_[agent] != kNowhere) Release(agent);
  }
  for (Agent agent = 0; agent < now.size() && problem_.work().Spend(); ++agent) {
    if (const Agent later = agent + kLookAhead; later < now.size() && ahead_[later] != kNowhere)
      guides_->Prefetch(goal_of_[later]);
    now_[agent] = now[agent];
    occupants_[now[agent]].now = agent;
    const bool rests = ahead_[agent] == kNowhere && now[agent] == GoalOf(agent);
    if (guides_ != nullptr && !rests) FollowGuide(agent);
  }
}

void Stepper::FollowGuide(Agent agent) {
  guides_->Follow(goal_of_[agent], now_[agent]);
  ahead_[agent] = guides_->Ahead(goal_of_[agent]);
}

bool Stepper::Force(Agent agent, uint32_t choice) {
  const std::span<const Place> steps = graph_.After(now_[agent]);
  const Place to = choice < steps.size() ? steps[choice] : now_[agent];
  if (!IsFree(agent, to, choice)) return false;
  const bool may_be_doomed = !problem_.any_goal && !has_reserved_ && !graph_.is_two_way();
  if (may_be_doomed && Steps(agent, to) == kNever) return false;
  Claim(agent, to);
  return true;
}

void Stepper::Release(Agent agent) {
  occupants_[next_[agent]].next = kNobody;
  next_[agent] = kNowhere;
}

bool Stepper::Finish(std::span<const Agent> order) {
  InterruptibleWork& work = problem_.work();
  collided_ = false;
  if (problem_.any_goal) {
    for (size_t i = 0; i < order.size() && work.Spend(); ++i) TradeGoals(order[i]);
  }
  // Those in the way of a reserved trip must move, and so choose first.
  for (size_t i = 0; has_reserved_ && i < order.size() && work.Spend(); ++i) {
    const Agent agent = order[i];
    if (next_[agent] == kNowhere &&
        problem_.timetable.OccupantAt(now_[agent], tick_ + 1) != kNobody && !Move(agent, 0)) {
      return false;
    }
  }
  for (size_t i = 0; i < order.size(); ++i) {
    if (!work.Spend()) return false;
    if (const Place later =
            i + kLookAhead < order.size() ? ahead_[order[i + kLookAhead]] : kNowhere;
        later != kNowhere) {
      occupants_.Prefetch(later);
      graph_.Prefetch(later);
    }
    const Agent agent = order[i];
    if (next_[agent] == kNowhere && !MoveUnhindered(agent, 0) && !Move(agent, 0)) return false;
  }
  return !collided_;
}

bool Stepper::MovesBetween(Place from, Place to) {
  const Agent agent = occupants_[from].now;
  return agent != kNobody && next_[agent] == to;
}

bool Stepper::IsFree(Agent agent, Place to, size_t choice) {
  Timetable& reserved = problem_.timetable;
  const Place from = now_[agent];
  if (occupants_[to].next != kNobody) return false;
  if (has_reserved_ && reserved.OccupantAt(to, tick_ + 1) != kNobody) return false;
  if (to == from) return true;
  if (MovesBetween(to, from)) return false;
  const StepGraph::Crossing ends = graph_.CrossingOf(from, choice);
  if (ends.one != kNowhere &&
      (MovesBetween(ends.one, ends.other) || MovesBetween(ends.other, ends.one))) {
    return false;
  }
  return !has_reserved_ || !(reserved.Moves(to, from, tick_) || reserved.Crosses(ends, tick_));
}

// What Move would do for most agents of a large fleet, without ranking their other choices.
bool Stepper::MoveUnhindered(Agent agent, int depth) {
  constexpr int kMaxDepth = 8;  // Agents may follow each other in a ring.
  const Place from = now_[agent];
  Place to = from;
  size_t choice = 0;
  if (from != GoalOf(agent)) {
    to = ahead_[agent];
    if (to == kNowhere) return false;
    const auto is_taken = [&](Place place) { return occupants_[place].now != kNobody; };
    if (graph_.After(to).size() <= 2 && std::ranges::any_of(graph_.After(from), is_taken))
      return false;
    if (const Agent leader = occupants_[to].now; leader != kNobody && next_[leader] == kNowhere) {
      const bool leads_on = ahead_[leader] != kNowhere && ahead_[leader] != from;
      if (!leads_on || depth == kMaxDepth || !MoveUnhindered(leader, depth + 1)) return false;
    }
    if (graph_.has_crossings())
      choice = std::ranges::find(graph_.After(from), to) - graph_.After(from).begin();
  }
  if (!IsFree(agent, to, choice)) return false;
  Claim(agent, to);
  return true;
}

// How many of the agent's neighbours would find `to` on their way.
uint32_t Stepper::CountHindered(Agent agent, Place to) {
  const Place from = now_[agent];
  uint32_t hindered = 0;
  for (const Place beside : graph_.Before(from)) {
    const Agent other = occupants_[beside].now;
    if (other != kNobody && beside != to) hindered += Steps(other, to) < Steps(other, from);
  }
  return hindered;
}

// False if the agent found no free place, and so stays whatever has been claimed.
bool Stepper::Move(Agent agent, int depth) {
  constexpr int kMaxDepth = 1000;         // Bounds the stack.
  constexpr size_t kMaxStepsToWeigh = 8;  // CountHindered takes their square.
  const Place from = now_[agent];
  const std::span<const Place> steps = graph_.After(from);
  problem_.work().Spend(2 * std::ssize(steps));

  struct Choice {
    Tick left;
    uint32_t hindered;  // One that it would push off its goal counts double.
    bool is_diagonal;
    uint32_t lot;
    Place to;
    uint32_t index;
  };
  absl::InlinedVector<Choice, 9> choices;
  const Tick steps_left = Steps(agent, from);
  // Agents that always broke ties alike could repeat one dance for long.
  const bool is_careless = problem_.random.Below(32) == 0;
  const bool weaves = is_careless && std::ranges::any_of(steps, [&](Place place) {
                        return occupants_[place].now != kNobody;
                      });
  const bool weighs = guides_ == nullptr && steps.size() <= kMaxStepsToWeigh;
  for (uint32_t i = 0; i <= steps.size(); ++i) {
    const Place to = i < steps.size() ? steps[i] : from;
    const Tick left = to == from ? steps_left : Steps(agent, to);
    if (left == kNever && steps_left != kNever) continue;
    const Agent there = occupants_[to].now;
    const uint32_t hindered = (weighs ? CountHindered(agent, to) : 0) +
                              (there != kNobody && there != agent && GoalOf(there) == to ? 2 : 0);
    choices.push_back({left, is_careless ? 0 : hindered,
                       !weaves && to != from && graph_.IsDiagonal(from, i),
                       problem_.random.Below(1 << 24), to, i});
  }
  std::ranges::sort(choices, {}, [](const Choice& c) {
    return std::tuple(c.left, c.hindered, c.is_diagonal, c.lot);
  });
  const Agent partner = FindPartnerToPass(agent, choices.front().to);
  if (partner != kNobody)
    std::ranges::sort(choices, {}, [](const Choice& c) { return std::pair(-c.left, c.lot); });

  for (const Choice& choice : choices) {
    if (!IsFree(agent, choice.to, choice.index)) continue;
    const Agent other = occupants_[choice.to].now;
    const bool pushes = other != kNobody && other != agent && next_[other] == kNowhere;
    if (pushes && depth == kMaxDepth) continue;
    Claim(agent, choice.to);
    if (pushes && !Move(other, depth + 1)) continue;
    if (partner != kNobody && &choice == &choices.front() && next_[partner] == kNowhere) {
      const std::span<const Place> partners = graph_.After(now_[partner]);
      const size_t step = std::ranges::find(partners, from) - partners.begin();
      if (step < partners.size() && IsFree(partner, from, step)) Claim(partner, from);
    }
    return true;
  }
  collided_ |= has_reserved_ && problem_.timetable.OccupantAt(from, tick_ + 1) != kNobody;
  Claim(agent, from);
  return false;
}

// With whoever is in the way, if that shortens their trips or evens them out.
void Stepper::TradeGoals(Agent agent) {
  const Place here = now_[agent];
  if (here == GoalOf(agent)) return;
  for (const Place there : graph_.After(here)) {
    const Agent other = occupants_[there].now;
    if (other == kNobody) continue;
    const int64_t mine = Steps(agent, here);
    const int64_t mine_from_there = Steps(agent, there);
    if (mine_from_there >= mine && mine != kNever) continue;
    const int64_t theirs = Steps(other, there);
    const int64_t theirs_from_here = Steps(other, here);
    if (std::pair(mine_from_there + theirs_from_here,
                  std::max(mine_from_there, theirs_from_here)) >=
        std::pair(mine + theirs, std::max(mine, theirs))) {
      continue;
    }
    std::swap(goal_of_[agent], goal_of_[other]);
    if (guides_ == nullptr) return;
    FollowGuide(agent);
    FollowGuide(other);
    return;
  }
}

// The agent that this one must lead back out of a corridor, to let it by.
Agent Stepper::FindPartnerToPass(Agent agent, Place best) {
  const Place from = now_[agent];
  if (best == from || problem_.any_goal) return kNobody;
  if (const Agent ahead = occupants_[best].now;
      ahead != kNobody && next_[ahead] == kNowhere && MustPass(agent, ahead, from, best)) {
    return CanPassBehind(best, from) ? ahead : kNobody;
  }
  for (const Place beside : graph_.Before(from)) {
    const Agent follower = occupants_[beside].now;
    if (follower != kNobody && beside != best && MustPass(follower, agent, from, best))
      return CanPassBehind(best, from) ? follower : kNobody;
  }
  return kNobody;
}

// Whether `pusher`, at `behind`, would drive `other` on from `ahead` with no room to step aside,
// until that one wants to go back.
bool Stepper::MustPass(Agent pusher, Agent other, Place behind, Place ahead) {
  Tick reach = 2;
  for (; problem_.work().Spend(); ++reach) {
    const Exits exits = ExitsFrom(ahead, behind);
    if (exits.count >= 2 && reach == 2) return false;
    if (Steps(pusher, ahead, reach) >= Steps(pusher, behind, reach)) break;
    if (exits.count >= 2) return false;
    if (exits.count == 0) break;
    behind = std::exchange(ahead, exits.last);
  }
  const Tick left = Steps(pusher, behind, reach);
  return Steps(other, behind, reach) < Steps(other, ahead, reach) &&
         (left == 0 || Steps(pusher, ahead, reach) < left);
}

// Whether the corridor that leads from `ahead` through `behind` comes to a fork.
bool Stepper::CanPassBehind(Place ahead, Place behind) {
  const Place origin = ahead;
  // One-way steps may lead into a loop that misses the origin.
  for (size_t steps = 0; behind != origin && steps <= graph_.size() && problem_.work().Spend();
       ++steps) {
    const Exits exits = ExitsFrom(behind, ahead);
    if (exits.count != 1) return exits.count > 1;
    ahead = std::exchange(behind, exits.last);
  }
  return false;
}

Stepper::Exits Stepper::ExitsFrom(Place place, Place came_from) {
  Exits exits;
  for (const Place next : graph_.After(place)) {
    if (next == came_from) continue;
    const Agent agent = occupants_[next].now;
    if (agent != kNobody && GoalOf(agent) == next && graph_.After(next).size() == 1) continue;
    exits.last = next;
    if (++exits.count == 2) break;
  }
  return exits;
}

}  // namespace pathfinder::fleet
