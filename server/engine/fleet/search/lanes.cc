#include "server/engine/fleet/search/lanes.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "server/engine/fleet/ground/bucket_queue.h"
#include "server/engine/fleet/search/joint_search.h"

namespace pathfinder::fleet {
namespace {

// Each agent in turn takes its cheapest way, where a step costs more the more of the others take it
// in reverse.
class Traffic {
 public:
  // `mean_steps` is that of the agents' shortest trips.
  Traffic(Problem& problem, double mean_steps) : problem_(problem), ways_(problem.agents()) {
    // In halves of a step. Two that meet lose little, unless one must back out of a corridor.
    constexpr float kStep = 2;
    constexpr float kGoal = 2;
    constexpr float kMeeting = 3;
    constexpr float kMeetingInCorridor = 15;
    StepGraph& graph = problem.graph;
    PerPlace<uint8_t> is_goal;
    for (const Place goal : problem.goals) is_goal[goal] = 1;
    for (Place to = 0; to < graph.size() && graph.work().Spend(4); ++to) {
      first_arc_.push_back(arcs_.size());
      for (const Place from : graph.Before(to)) {
        const bool is_narrow = std::min(graph.After(to).size(), graph.After(from).size()) <= 2;
        const float cost = is_goal[to] != 0 ? kStep + kGoal : kStep;
        arcs_.push_back({from, static_cast<uint32_t>(cost)});
        tolls_.push_back(
            {to, cost,
             static_cast<float>((is_narrow ? kMeetingInCorridor : kMeeting) / mean_steps)});
      }
    }
    first_arc_.push_back(arcs_.size());
    arc_onward_.resize(graph.size());
  }

  // Lets each agent choose again, and leaves its costs in `distances`.
  void Revise(Distances& distances) {
    for (Agent agent = 0; agent < problem_.agents() && !problem_.work().interrupted(); ++agent) {
      Table<uint32_t>& way = ways_[agent];
      Count(way, -1);
      way.clear();
      const Place goal = problem_.goals[problem_.goal_of[agent]];
      Table<uint16_t>& costs = distances.TakeOver(problem_.goal_of[agent]);
      Flood(goal, costs);
      Place place = problem_.starts[agent];
      if (costs[place] == Floods::kUnseen) continue;
      for (; place != goal; place = tolls_[way.back()].to) way.push_back(arc_onward_[place]);
      Count(way, 1);
    }
  }

 private:
  // A step into a place.
  struct Arc {
    Place from;
    uint32_t cost;
  };
  struct Toll {
    Place to;
    float base;
    float per_oncoming;
    int32_t oncoming = 0;
  };

  void Count(const Table<uint32_t>& way, int32_t agents) {
    constexpr float kMostCost = 64;
    for (const uint32_t arc : way) {
      const Place from = arcs_[arc].from;
      for (uint32_t back = first_arc_[from]; back < first_arc_[from + 1]; ++back) {
        if (arcs_[back].from != tolls_[arc].to) continue;
        Toll& toll = tolls_[back];
        toll.oncoming += agents;
        arcs_[back].cost =
            std::lround(std::min(toll.base + toll.per_oncoming * toll.oncoming, kMostCost));
      }
    }
  }

  void Flood(Place goal, Table<uint16_t>& costs) {
    costs.assign(arc_onward_.size(), Floods::kUnseen);
    costs[goal] = 0;
    open_.Clear();
    open_.Push(0, goal);
    while (!open_.empty() && problem_.work().Spend()) {
      const Place place = open_[open_.Pop()];
      const uint32_t so_far = costs[place];
      for (uint32_t arc = first_arc_[place], end = first_arc_[place + 1]; arc < end; ++arc) {
        const auto [from, step] = arcs_[arc];
        if (so_far + step >= costs[from]) continue;
        costs[from] = so_far + step;
        arc_onward_[from] = arc;
        open_.Push(so_far + step, from);
      }
    }
  }

  Problem& problem_;
  Table<uint32_t> first_arc_;  // For each place.
  Table<Arc> arcs_;
  Table<Toll> tolls_;            // For each arc.
  Table<Table<uint32_t>> ways_;  // Each agent's arcs.
  Table<uint32_t> arc_onward_;   // From each place, in the last flood.
  BucketQueue<Place> open_;
};

// Gives up after about twice `effort`.
std::optional<Plan> PlanAlong(Problem& problem, Distances& lanes, int64_t effort) {
  constexpr size_t kAgentsPerStraggler = 20;
  const auto four_ticks = static_cast<int64_t>(4 * problem.agents());
  JointSearch search(problem, lanes);
  JointSearch::Result result = JointSearch::Result::kUnfinished;
  for (int64_t left = effort;
       left > 0 && result == JointSearch::Result::kUnfinished && problem.work().Spend() &&
       search.CountAway() > problem.agents() / kAgentsPerStraggler;
       left -= four_ticks) {
    result = search.Advance(four_ticks);
  }
  // On lanes, the last few can chase each other round for ever.
  search.SteerBy(problem.distances);
  if (search.Advance(effort) != JointSearch::Result::kFound) return std::nullopt;
  return search.TracePlan();
}

}  // namespace

void ImproveByLanes(Problem& problem, StepBounds& bounds, int64_t least, Plan& plan) {
  constexpr int kRevisions = 3;
  constexpr size_t kMaxPlacesToFlood = 16'000'000;
  if (problem.any_goal || problem.timetable.reserved_until() != Timetable::kNone ||
      problem.distances.guides() != nullptr || 2 * plan.SumOfCosts() <= 3 * least ||
      problem.graph.places().count() * problem.agents() > kMaxPlacesToFlood) {
    return;
  }
  Traffic traffic(problem, static_cast<double>(least) / static_cast<double>(problem.agents()));
  Distances lanes(problem.graph, bounds, problem.goals, nullptr, problem.memory_bytes);
  for (int revision = 0; revision < kRevisions; ++revision) {
    traffic.Revise(lanes);
    if (problem.work().interrupted()) return;
    std::optional<Plan> other = PlanAlong(problem, lanes, 4 * plan.SumOfCosts());
    if (other && other->SumOfCosts() < plan.SumOfCosts()) plan = *std::move(other);
  }
}

}  // namespace pathfinder::fleet
