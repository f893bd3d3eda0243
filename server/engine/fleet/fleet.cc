#include "server/engine/fleet/fleet.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_format.h"
#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/map.h"
#include "server/engine/core/places.h"
#include "server/engine/fleet/planner.h"

namespace pathfinder {
namespace fleet {
namespace {

using Clock = std::chrono::steady_clock;

// As a person would name it.
std::string Describe(const Location& location) {
  const Cell* cell = std::get_if<Cell>(&location);
  if (cell == nullptr) return absl::StrFormat("node %d", std::get<NodeId>(location));
  return absl::StrFormat(
      "cell (%d,%d)%s", cell->x, cell->y,
      location.level == 0 ? "" : absl::StrFormat(" on level %d", location.level));
}

absl::StatusOr<Table<Place>> LocateEnds(StepGraph& graph, std::span<const FleetAgent> agents,
                                        Location FleetAgent::* end, const char* part) {
  Table<Place> ends;
  absl::flat_hash_map<Node, size_t> agent_at;
  for (const FleetAgent& agent : agents) {
    graph.work().Spend(4);
    const FieldName field = {"agents", ends.size(), part};
    ASSIGN_OR_RETURN(const Node node, graph.places().Locate(field, agent.*end));
    if (const auto [other, is_new] = agent_at.try_emplace(node, ends.size()); !is_new) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "agents[%d]%s and %s are both %s; allowed: a place of its own for each", other->second,
          part, field.ToString(), Describe(graph.places().LocationOf(node))));
    }
    ends.push_back(graph.PlaceOf(node));
  }
  return ends;
}

absl::StatusOr<Trip> LocateReserved(StepGraph& graph, const Path& path, size_t index) {
  const FieldName field = {"reserved", index};
  const size_t ticks = std::max(path.x.size(), path.nodes.size());
  if (ticks == 0 || path.x.empty() == path.nodes.empty() || path.y.size() != path.x.size() ||
      !(path.levels.empty() || path.levels.size() == ticks)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "%s has %d x, %d y, %d levels and %d nodes; allowed: an x and a y, perhaps with a level, "
        "or else a node, for each of one or more ticks",
        field.ToString(), path.x.size(), path.y.size(), path.levels.size(), path.nodes.size()));
  }
  Trip trip(ticks);
  for (size_t tick = 0; tick < ticks; ++tick) {
    graph.work().Spend(2);
    Location location = path.nodes.empty() ? Location(Cell{path.x[tick], path.y[tick]})
                                           : Location(path.nodes[tick]);
    if (!path.levels.empty()) location.level = path.levels[tick];
    ASSIGN_OR_RETURN(const Node node, graph.places().Locate(field, location));
    if (tick > 0 && !graph.places().MayJoin(graph.NodeOf(trip[tick - 1]), node)) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "%s jumps to %s at tick %d; allowed: a wait, a step or a link at each tick, as in the "
          "form CELLS",
          field.ToString(), Describe(location), tick));
    }
    trip[tick] = graph.PlaceOf(node);
    if (graph.work().interrupted()) return graph.work().Finish(Trip());
  }
  return trip;
}

absl::StatusOr<Task> Locate(StepGraph& graph, const FleetRequest& request) {
  Task task;
  ASSIGN_OR_RETURN(task.starts, LocateEnds(graph, request.agents, &FleetAgent::start, ".start"));
  ASSIGN_OR_RETURN(task.goals, LocateEnds(graph, request.agents, &FleetAgent::goal, ".goal"));
  for (size_t i = 0; i < request.reserved.size(); ++i) {
    ASSIGN_OR_RETURN(task.reserved.emplace_back(), LocateReserved(graph, request.reserved[i], i));
  }
  task.any_goal = request.any_goal;
  task.improves = request.time_limit.has_value();
  task.seed = request.seed;
  return task;
}

std::optional<FleetAnswer> FindBlockedEnd(StepGraph& graph, const Task& task) {
  Places& places = graph.places();
  const auto blocked = [&](Outcome outcome, const char* end, Agent agent, Place place) {
    return FleetAnswer{
        .outcome = outcome,
        .explanation = absl::StrFormat("The %s of agents[%d], %s, is blocked.", end, agent,
                                       Describe(places.LocationOf(graph.NodeOf(place))))};
  };
  PerPlace<Agent> starting_at(kNobody);
  for (Agent agent = 0; agent < task.starts.size(); ++agent) {
    starting_at[task.starts[agent]] = agent;
    if (!places.CanStartAt(graph.NodeOf(task.starts[agent])))
      return blocked(Outcome::kStartBlocked, "start", agent, task.starts[agent]);
  }
  for (Agent agent = 0; agent < task.goals.size(); ++agent) {
    const Place goal = task.goals[agent];
    const bool is_there = task.any_goal ? starting_at[goal] != kNobody : starting_at[goal] == agent;
    if (!is_there && !places.CanEnter(graph.NodeOf(goal)))
      return blocked(Outcome::kGoalBlocked, "goal", agent, goal);
  }
  return std::nullopt;
}

absl::StatusOr<FleetAnswer> AnswerWith(const QueryContext& context, const FleetRequest& request,
                                       StepGraph& graph, Solution solution) {
  FleetAnswer answer = {.outcome = Outcome::kFound};
  answer.lower_bound = solution.lower_bound;
  std::vector<Node> nodes;
  for (size_t agent = 0; agent < request.agents.size(); ++agent) {
    const Trip trip = std::move(solution.plan->trips[agent]);
    const bool with_world_points = std::holds_alternative<Point>(request.agents[agent].start);
    RETURN_IF_ERROR(context.reserve_reply(trip.size() * (with_world_points ? 17 : 1)));
    if (agent % 16 == 0) {
      if (absl::Status verdict = context.interrupt(); absl::IsCancelled(verdict)) return verdict;
    }
    nodes.clear();
    for (const Place place : trip) nodes.push_back(graph.NodeOf(place));
    answer.paths.push_back(graph.places().PathThrough(nodes, with_world_points));
    answer.paths.back().cost = CostOf(trip);
    answer.sum_of_costs += CostOf(trip);
    answer.makespan = std::max<uint32_t>(answer.makespan, CostOf(trip));
  }
  return answer;
}

absl::StatusOr<FleetAnswer> Answer(const QueryContext& context, const FleetRequest& request,
                                   const FleetBudget& budget) {
  const auto no_limit = std::chrono::nanoseconds::max();
  const auto time = std::min(request.time_limit.value_or(no_limit), budget.time.value_or(no_limit));
  const Clock::time_point began = Clock::now();
  bool out_of_time = false;
  const auto interrupt = [&] {
    RETURN_IF_ERROR(context.interrupt());
    out_of_time = Clock::now() - began >= time;
    return out_of_time ? absl::DeadlineExceededError("") : absl::OkStatus();
  };
  ASSIGN_OR_RETURN(
      const std::unique_ptr<Places> places,
      context.map.PlacesFor({context.map, context.scratch, interrupt}, request.traveller));
  if (places == nullptr) return Unsupported("PlanFleet", context.map.kind());
  RETURN_IF_ERROR(places->CheckStepwise());

  const TableAccount account(context.scratch);
  StepGraph graph(*places);
  Solution solution;
  absl::StatusOr<Task> task = Locate(graph, request);
  if (!task.ok() && !out_of_time) return task.status();
  if (task.ok()) {
    std::optional<FleetAnswer> blocked = FindBlockedEnd(graph, *task);
    if (blocked && !graph.work().interrupted()) return *std::move(blocked);
    task->memory_bytes = budget.memory_bytes;
    if (!graph.work().interrupted()) solution = Solve(graph, *std::move(task));
  }
  if (solution.plan) return AnswerWith(context, request, graph, std::move(solution));

  FleetAnswer answer;
  answer.lower_bound = solution.lower_bound;
  answer.explanation = std::move(solution.obstacle);
  if (!out_of_time) return graph.work().Finish(std::move(answer));
  answer.outcome = Outcome::kLimitReached;
  answer.explanation = absl::StrFormat("No plan was found within %s, and none was ruled out.",
                                       time == request.time_limit
                                           ? "time_limit"
                                           : "the call's deadline or the server's --max-call-time");
  return answer;
}

}  // namespace
}  // namespace fleet

absl::StatusOr<FleetAnswer> PlanFleet(const QueryContext& context, const FleetRequest& request,
                                      const FleetBudget& budget) {
  RETURN_IF_ERROR(CheckCount("agents", request.agents.size(), 1, kMaxFleetAgents));
  RETURN_IF_ERROR(CheckCount("reserved", request.reserved.size(), 0, kMaxFleetAgents));
  size_t reserved_places = 0;
  for (const Path& path : request.reserved) reserved_places += path.x.size() + path.nodes.size();
  RETURN_IF_ERROR(
      CheckCount("the list of reserved places", reserved_places, 0, kMaxReservedPlaces));
  if (!request.traveller.penalties.empty()) {
    return absl::InvalidArgumentError(
        "penalties is set; allowed in a fleet: none, as a plan counts ticks and not costs");
  }
  RETURN_IF_ERROR(CheckOptions(context.map, request.traveller));
  return WithinMemory([&] { return fleet::Answer(context, request, budget); });
}

}  // namespace pathfinder
