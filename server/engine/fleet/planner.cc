#include "server/engine/fleet/planner.h"

#include <algorithm>
#include <new>
#include <numeric>

#include "absl/strings/str_format.h"
#include "server/engine/fleet/search/first_plan.h"
#include "server/engine/fleet/search/goal_matching.h"
#include "server/engine/fleet/search/improver.h"
#include "server/engine/fleet/search/lanes.h"

namespace pathfinder::fleet {
namespace {

int64_t Sum(const Table<Tick>& ticks) {
  return std::accumulate(ticks.begin(), ticks.end(), int64_t{0});
}

class Planner {
 public:
  Planner(StepGraph& graph, Task task) : graph_(graph), task_(std::move(task)) {}

  Solution Solve() {
    timetable_.Reserve(task_.reserved, graph_.work());
    task_.reserved = Table<Trip>();
    if (!MeasureAlone() || !CheckReserved()) return std::move(solution_);
    solution_.plan = FindFirstPlan(problem_, bounds_, trips_);
    if (!solution_.plan) {
      solution_.obstacle =
          "Each agent can reach a goal alone, but no order of moves lets them all get by.";
    } else if (task_.improves) {
      Improve();
    }
    return std::move(solution_);
  }

 private:
  bool Refuse(std::string obstacle) {
    solution_.obstacle = std::move(obstacle);
    return false;
  }

  // These two give false if they prove that there is no plan.
  bool MeasureAlone() {
    if (task_.any_goal) return ShareOutGoals();
    goal_of_.resize(problem_.agents());
    std::iota(goal_of_.begin(), goal_of_.end(), 0);
    floors_ = distances_.Measure(task_.starts, goal_of_);
    return TakeLowerBound(floors_, "its goal");
  }

  bool CheckReserved() {
    if (timetable_.reserved_until() == Timetable::kNone) return true;
    Trip trip;
    for (Agent agent = 0; agent < problem_.agents(); ++agent) {
      if (timetable_.OccupantAt(task_.starts[agent], 0) != kNobody)
        return Refuse(absl::StrFormat("A reserved path starts where agents[%d] does.", agent));
      if (timetable_.IsParkedOn(task_.goals[agent]))
        return Refuse(absl::StrFormat("A reserved path ends at the goal of agents[%d].", agent));
      if (task_.any_goal) continue;
      if (!trips_.Find(agent, agent, TripSearch::kAnyCost, trip))
        return Refuse(absl::StrFormat("The reserved paths leave agents[%d] no way.", agent));
      floors_[agent] = CostOf(trip);
    }
    if (!task_.any_goal) least_ = Sum(floors_);
    return true;
  }

  bool ShareOutGoals() {
    constexpr size_t kMaxAgentsToMatchExactly = 1000;
    GoalMatching matching =
        MatchGoals(graph_, task_.starts, task_.goals,
                   problem_.agents() <= kMaxAgentsToMatchExactly &&
                       Distances::FloodsFit(graph_, problem_.agents(), task_.memory_bytes));
    if (!TakeLowerBound(matching.to_nearest, "any goal")) return false;
    if (matching.goal_of.empty())
      return Refuse("Some agents can reach fewer goals between them than they need.");
    goal_of_ = std::move(matching.goal_of);
    const Table<Tick> steps = distances_.Measure(task_.starts, goal_of_);
    if (matching.is_shortest) least_ = Sum(steps);
    return true;
  }

  bool TakeLowerBound(const Table<Tick>& steps, const char* goal) {
    if (graph_.work().interrupted()) return false;
    if (const auto cut_off = std::ranges::find(steps, kNever); cut_off != steps.end()) {
      return Refuse(absl::StrFormat("Even alone, agents[%d] cannot reach %s.",
                                    cut_off - steps.begin(), goal));
    }
    least_ = solution_.lower_bound = Sum(steps);
    return true;
  }

  // Where improving stalls, another first plan may lead further.
  void Improve() try {
    Plan& best = *solution_.plan;
    ImproveByLanes(problem_, bounds_, least_, best);
    if (best.SumOfCosts() > least_) Improve(best);
    while (best.SumOfCosts() > least_ && !graph_.work().interrupted()) {
      std::optional<Plan> other = FindFirstPlan(problem_, bounds_, trips_);
      if (!other) return;
      Improve(*other);
      if (other->SumOfCosts() < best.SumOfCosts()) best = *std::move(other);
    }
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the best plan so far stands.
  }

  void Improve(Plan& plan) {
    if (task_.any_goal) {
      floors_.resize(problem_.agents());
      Guides* const guides = distances_.guides();
      for (Agent agent = 0; agent < problem_.agents(); ++agent) {
        const uint32_t goal = plan.goal_of[agent];
        floors_[agent] = guides != nullptr ? guides->Begin(goal, task_.starts[agent])
                                           : distances_.Steps(goal, task_.starts[agent]);
      }
    }
    if (!graph_.work().interrupted()) Improver(problem_, trips_, plan, floors_).Run();
  }

  StepGraph& graph_;
  Task task_;
  Table<uint32_t> goal_of_;
  Timetable timetable_;
  Random random_{task_.seed};
  StepBounds bounds_{graph_};
  Distances distances_{graph_, bounds_, task_.goals, nullptr, task_.memory_bytes};
  Problem problem_{graph_,     task_.starts,   task_.goals,
                   goal_of_,   task_.any_goal, task_.memory_bytes,
                   distances_, timetable_,     random_};
  TripSearch trips_{problem_};
  Table<Tick> floors_;  // The least that each agent's trip can cost.
  int64_t least_ = 0;   // The least that a plan can.
  Solution solution_;
};

}  // namespace

Solution Solve(StepGraph& graph, Task task) { return Planner(graph, std::move(task)).Solve(); }

}  // namespace pathfinder::fleet
