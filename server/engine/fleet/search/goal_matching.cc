#include "server/engine/fleet/search/goal_matching.h"

#include <algorithm>

#include "server/engine/fleet/assignment.h"
#include "server/engine/fleet/ground/breadth_first.h"
#include "server/engine/fleet/ground/timetable.h"

namespace pathfinder::fleet {
namespace {

class Matcher {
 public:
  Matcher(StepGraph& graph, std::span<const Place> starts, std::span<const Place> goals)
      : graph_(graph), starts_(starts), goals_(goals), goal_of_(starts.size(), kUnassigned) {
    for (uint32_t i = 0; i < starts.size(); ++i) {
      agent_at_[starts[i]] = i;
      goal_at_[goals[i]] = i;
    }
  }

  struct Meeting {
    Agent agent;
    uint32_t goal;
    Tick steps;
  };

  // Each unmatched agent that can reach a free goal, with the nearest, in order of steps.
  Table<Meeting> MeetNearest() {
    Table<Place> free;
    std::ranges::copy_if(goals_, std::back_inserter(free),
                         [&](Place goal) { return IsFree(goal); });
    Table<Meeting> meetings;
    flood_.Run(free, Way::kBackward, [&](const BreadthFirst::Reached& here) {
      if (const Agent agent = agent_at_[here.place];
          agent != kNobody && goal_of_[agent] == kUnassigned) {
        meetings.push_back({agent, goal_at_[free[here.seed]], here.steps});
      }
      return meetings.size() < free.size() ? Verdict::kExpand : Verdict::kStop;
    });
    return meetings;
  }

  // Round by round, each free goal takes the nearest agent that it is nearest to. A crowd that
  // makes for one goal would take a round for each of them, so ever more get the goals around it.
  // Empty if that leaves an agent with no goal in reach.
  Table<uint32_t> MatchGreedily(Table<Meeting> meetings) {
    for (size_t round = 0; !meetings.empty(); ++round, meetings = MeetNearest()) {
      const size_t max_queue = (size_t{1} << std::min<size_t>(round, 16)) / 2;
      Table<Table<Agent>> queues(goals_.size());
      for (const auto& [agent, goal, steps] : meetings) {
        if (IsFree(goals_[goal])) {
          Match(agent, goals_[goal]);
        } else if (queues[goal].size() < max_queue) {
          queues[goal].push_back(agent);
        }
      }
      size_t flooded = 0;
      for (uint32_t goal = 0; goal < goals_.size() && flooded < 2 * graph_.size(); ++goal)
        flooded += MatchAround(goals_[goal], queues[goal]);
    }
    return IfWhole(goal_of_);
  }

  Table<uint32_t> MatchExactly() {
    const size_t count = goals_.size();
    for (uint32_t goal = 0; goal < count; ++goal) goal_at_[goals_[goal]] = goal;
    Table<double> costs;
    costs.reserve(count * count);
    for (Agent agent = 0; agent < count; ++agent) {
      if (!graph_.work().Spend(1 + count / 8)) return {};
      costs.resize(costs.size() + count, kInfinity);
      size_t met = 0;
      flood_.Run(starts_.subspan(agent, 1), Way::kForward, [&](const BreadthFirst::Reached& here) {
        if (IsFree(here.place)) {
          // Of equal sums the most even is taken, so that nobody has to pass one who has arrived.
          // The trace stays under one step for up to a thousand agents.
          const double steps = here.steps;
          const double trace = std::min(steps, 4096.0);
          costs[agent * count + goal_at_[here.place]] = steps + trace * trace * 0x1p-34;
          ++met;
        }
        return met < count ? Verdict::kExpand : Verdict::kStop;
      });
    }
    return IfWhole(Assign(costs, count, graph_.work()));
  }

 private:
  static Table<uint32_t> IfWhole(std::span<const uint32_t> goal_of) {
    if (std::ranges::count(goal_of, kUnassigned) > 0) return {};
    return {goal_of.begin(), goal_of.end()};
  }

  bool IsFree(Place place) { return goal_at_[place] != kUnassigned; }
  void Match(Agent agent, Place goal) {
    goal_of_[agent] = std::exchange(goal_at_[goal], kUnassigned);
  }

  // Returns how many places it flooded.
  size_t MatchAround(Place centre, Table<Agent>& agents) {
    if (agents.empty()) return 0;
    flood_.Run({&centre, 1}, Way::kForward, [&](const BreadthFirst::Reached& here) {
      if (IsFree(here.place)) {
        Match(agents.back(), here.place);
        agents.pop_back();
      }
      return agents.empty() ? Verdict::kStop : Verdict::kExpand;
    });
    return flood_.reached().size();
  }

  StepGraph& graph_;
  const std::span<const Place> starts_;
  const std::span<const Place> goals_;
  BreadthFirst flood_{graph_};
  PerPlace<Agent> agent_at_{kNobody};
  PerPlace<uint32_t> goal_at_{kUnassigned};  // Free goals alone.
  Table<uint32_t> goal_of_;
};

}  // namespace

GoalMatching MatchGoals(StepGraph& graph, std::span<const Place> starts,
                        std::span<const Place> goals, bool exactly) {
  Matcher matcher(graph, starts, goals);
  GoalMatching matching = {Table<Tick>(starts.size(), kNever), {}, exactly};
  Table<Matcher::Meeting> nearest = matcher.MeetNearest();
  for (const Matcher::Meeting& meeting : nearest)
    matching.to_nearest[meeting.agent] = meeting.steps;
  if (nearest.size() < starts.size()) return matching;
  if (!exactly) matching.goal_of = matcher.MatchGreedily(std::move(nearest));
  if (graph.work().interrupted()) return matching;
  // Only one-way steps can make a greedy choice a wrong one.
  if (exactly || (matching.goal_of.empty() && !graph.is_two_way()))
    matching.goal_of = matcher.MatchExactly();
  return matching;
}

}  // namespace pathfinder::fleet
