#include "server/engine/fleet/search/first_plan.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "server/engine/fleet/search/joint_search.h"

namespace pathfinder::fleet {
namespace {

// Plans each agent round those before it. One that finds no way goes first in the next `order`.
std::optional<Plan> PlanInTurn(Problem& problem, TripSearch& search, Table<Agent>& order) {
  Plan plan = {Table<Trip>(problem.agents()), problem.goal_of};
  auto next = order.begin();
  for (; next != order.end(); ++next) {
    if (!search.Find(*next, plan.goal_of[*next], TripSearch::kAnyCost, plan.trips[*next])) break;
    problem.timetable.Add(*next, plan.trips[*next]);
  }
  for (auto agent = order.begin(); agent != next; ++agent) {
    problem.work().Spend(CostOf(plan.trips[*agent]));
    problem.timetable.Remove(plan.trips[*agent]);
  }
  if (next == order.end()) return plan;
  std::rotate(order.begin(), next, next + 1);
  return std::nullopt;
}

// The joint search looks one tick ahead, so a reserved trip can corner an agent long before it
// notices. Planning in turn sees that coming, but may miss a plan. They share the time.
std::optional<Plan> PlanRoundReserved(Problem& problem, StepBounds& bounds, TripSearch& trips) {
  constexpr int kOrdersToTryFirst = 4;
  Table<Agent> order(problem.agents());
  std::iota(order.begin(), order.end(), 0);
  problem.random.Shuffle(order);
  int64_t matched_effort = trips.effort();
  for (int i = 0; i < kOrdersToTryFirst; ++i) {
    if (std::optional<Plan> plan = PlanInTurn(problem, trips, order)) return plan;
  }

  Distances round_parked(problem.graph, bounds, problem.goals, &problem.timetable,
                         problem.memory_bytes);
  round_parked.Measure(problem.starts, problem.goal_of);
  JointSearch search(problem, round_parked);
  while (!problem.work().interrupted()) {
    const JointSearch::Result result = search.Advance(trips.effort() - matched_effort);
    matched_effort = trips.effort();
    if (result == JointSearch::Result::kFound) return search.TracePlan();
    if (result == JointSearch::Result::kNoPlan) break;
    if (std::optional<Plan> plan = PlanInTurn(problem, trips, order)) return plan;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Plan> FindFirstPlan(Problem& problem, StepBounds& bounds, TripSearch& trips) {
  if (problem.timetable.reserved_until() != Timetable::kNone)
    return PlanRoundReserved(problem, bounds, trips);
  JointSearch search(problem, problem.distances);
  if (search.Advance(std::numeric_limits<int64_t>::max()) != JointSearch::Result::kFound)
    return std::nullopt;
  return search.TracePlan();
}

}  // namespace pathfinder::fleet
