#include "tests/support/fleet_oracle.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <queue>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "server/base/status_macros.h"
#include "tests/support/plain_geometry.h"
#include "tests/support/reference_grid.h"
#include "tests/support/verdict.h"

namespace pathfinder::test {
namespace {

int PlaceAtTick(const std::vector<int>& walk, size_t tick) {
  return walk[std::min(tick, walk.size() - 1)];
}

}  // namespace

FleetOracle::FleetOracle(const PlainGrid& grid, const FleetRequest& request)
    : grid_(&grid), request_(request), steps_(grid.cells.size()) {
  const auto list_steps = [&](const ReferenceGrid& reference, Site from) {
    std::vector<int>& steps = steps_[grid.IndexOf(from)];
    for (const Cell offset : kCompass) {
      if (reference.StepCost(from, from + offset) != kInfinity)
        steps.push_back(grid.IndexOf(from + offset));
    }
    for (const Link& link : grid.links) {
      for (const Site to : {SiteOf(link.start), SiteOf(link.end)}) {
        if (reference.LinkCost(link, from, to) != kInfinity) steps.push_back(grid.IndexOf(to));
      }
    }
  };
  const ReferenceGrid avoiding(grid, request.traveller, std::nullopt);
  for (const Site site : avoiding.AllSites()) {
    list_steps(avoiding, site);
    can_enter_.push_back(avoiding.IsOpen(site));
  }
  can_start_ = can_enter_;
  for (const FleetAgent& agent : request.agents) {
    const Site start = SiteOf(agent.start);
    if (avoiding.IsOpen(start)) continue;
    const ReferenceGrid sparing(grid, request.traveller, start);
    list_steps(sparing, start);
    can_start_[grid.IndexOf(start)] = sparing.IsOpen(start);
  }
  NumberRequest();
}

FleetOracle::FleetOracle(const GraphData& graph, const FleetRequest& request)
    : request_(request),
      steps_(graph.node_count),
      can_start_(graph.node_count, true),
      can_enter_(can_start_) {
  for (uint32_t edge = 0; edge < graph.tails.size(); ++edge) {
    if (std::ranges::count(graph.closed_edges, edge) == 0 &&
        std::ranges::count(request.traveller.avoid_edges, edge) == 0) {
      steps_[graph.tails[edge]].push_back(graph.heads[edge]);
    }
  }
  NumberRequest();
}

void FleetOracle::NumberRequest() {
  for (const auto& [start, goal] : request_.agents) {
    starts_.push_back(NumberOf(start));
    goals_.push_back(NumberOf(goal));
  }
  for (const Path& path : request_.reserved) reserved_.push_back(WalkOf(path));
}

int FleetOracle::NumberOf(const Location& location) const {
  return grid_ != nullptr ? grid_->IndexOf(SiteOf(location)) : std::get<NodeId>(location);
}

FleetOracle::Walk FleetOracle::WalkOf(const Path& path) const {
  Walk walk(path.nodes.begin(), path.nodes.end());
  for (size_t i = 0; i < path.x.size(); ++i) {
    walk.push_back(
        NumberOf({Cell{path.x[i], path.y.at(i)}, path.levels.empty() ? 0 : path.levels.at(i)}));
  }
  return walk;
}

bool FleetOracle::IsGoalOf(size_t agent, int place) const {
  return request_.any_goal ? std::ranges::count(goals_, place) > 0 : goals_[agent] == place;
}

int64_t FleetOracle::LaneOf(int from, int to) const {
  if (grid_ != nullptr && !grid_->hexagons) {
    const int width = grid_->width();
    const int area = width * grid_->height();
    if (from / area == to / area && std::abs(from % width - to % width) == 1 &&
        std::abs(from / width - to / width) == 1) {
      return -(int64_t{from} + to);  // Both diagonals of a square have this sum.
    }
  }
  return int64_t{std::min(from, to)} << 32 | std::max(from, to);
}

std::optional<Outcome> FleetOracle::Blocked() const {
  if (!std::ranges::all_of(starts_, [&](int start) { return can_start_[start]; }))
    return Outcome::kStartBlocked;
  for (const int goal : goals_) {
    const size_t there = std::ranges::find(starts_, goal) - starts_.begin();
    if (!can_enter_[goal] && (there == starts_.size() || !IsGoalOf(there, goal)))
      return Outcome::kGoalBlocked;
  }
  return std::nullopt;
}

absl::Status FleetOracle::JudgeSteps(size_t agent, const Path& path, const Walk& walk) const {
  REQUIRE(!walk.empty() && walk.front() == starts_[agent] && can_start_[walk.front()], agent);
  REQUIRE(IsGoalOf(agent, walk.back()), agent);
  REQUIRE(walk.size() == 1 || walk[walk.size() - 2] != walk.back(), agent);
  REQUIRE(path.cost == static_cast<double>(walk.size() - 1), agent);
  REQUIRE(path.levels.empty() == (grid_ == nullptr || grid_->header.levels == 1), agent);
  REQUIRE(path.link_ids.size() == path.link_steps.size(), agent);
  size_t links = 0;
  for (size_t tick = 0; tick + 1 < walk.size(); ++tick) {
    const int from = walk[tick];
    const int to = walk[tick + 1];
    if (from == to) continue;
    REQUIRE(std::ranges::count(steps_[from], to) > 0, "agent ", agent, " at tick ", tick);
    if (grid_ == nullptr) continue;
    if (links < path.link_steps.size() && path.link_steps[links] == tick) {
      const auto link = std::ranges::find(grid_->links, path.link_ids[links++], &Link::id);
      REQUIRE(link != grid_->links.end(), agent);
      const std::pair ends(NumberOf(link->start), NumberOf(link->end));
      REQUIRE(ends == std::pair(from, to) || (link->two_way && ends == std::pair(to, from)), agent);
    } else {
      const auto site = [&](size_t i) {
        return Site({path.x[i], path.y[i]}, path.levels.empty() ? 0 : path.levels[i]);
      };
      REQUIRE(AreNeighbours(*grid_, site(tick), site(tick + 1)), "agent ", agent, " at ", tick);
    }
  }
  REQUIRE(links == path.link_steps.size(), agent);
  return absl::OkStatus();
}

absl::Status FleetOracle::JudgeCollisions(const std::vector<Walk>& walks) const {
  size_t ticks = 0;
  for (const Walk& walk : walks) ticks = std::max(ticks, walk.size());
  for (const Walk& walk : reserved_) ticks = std::max(ticks, walk.size());
  std::vector<size_t> last_used(steps_.size(), SIZE_MAX);
  for (size_t tick = 0; tick < ticks; ++tick) {
    absl::flat_hash_set<int64_t> lanes;
    // Reserved paths may collide with each other.
    for (const Walk& walk : reserved_) {
      last_used[PlaceAtTick(walk, tick)] = tick;
      lanes.insert(LaneOf(PlaceAtTick(walk, tick), PlaceAtTick(walk, tick + 1)));
    }
    for (size_t agent = 0; agent < walks.size(); ++agent) {
      const int from = PlaceAtTick(walks[agent], tick);
      const int to = PlaceAtTick(walks[agent], tick + 1);
      const bool has_a_place_to_itself = std::exchange(last_used[from], tick) != tick;
      REQUIRE(has_a_place_to_itself, "agent ", agent, " at tick ", tick);
      const bool neither_swaps_nor_crosses = from == to || lanes.insert(LaneOf(from, to)).second;
      REQUIRE(neither_swaps_nor_crosses, "agent ", agent, " at tick ", tick);
    }
  }
  return absl::OkStatus();
}

absl::Status FleetOracle::JudgePlan(const FleetAnswer& answer) const {
  REQUIRE(answer.outcome == Outcome::kFound, answer.explanation);
  REQUIRE(answer.paths.size() == starts_.size(), answer.paths.size());
  std::vector<Walk> walks;
  uint64_t sum = 0;
  size_t longest = 0;
  for (const Path& path : answer.paths) {
    walks.push_back(WalkOf(path));
    RETURN_IF_ERROR(JudgeSteps(walks.size() - 1, path, walks.back()));
    sum += walks.back().size() - 1;
    longest = std::max(longest, walks.back().size() - 1);
  }
  REQUIRE(answer.sum_of_costs == sum && answer.makespan == longest, sum, " ", longest);
  REQUIRE(answer.lower_bound <= sum, answer.lower_bound);
  return JudgeCollisions(walks);
}

absl::Status FleetOracle::Judge(const FleetAnswer& answer) const {
  RETURN_IF_ERROR(JudgePlan(answer));
  uint64_t sum = 0;
  for (size_t agent = 0; agent < starts_.size(); ++agent) {
    std::vector<int> steps(steps_.size(), -1);
    std::queue<int> open({starts_[agent]});
    for (steps[open.front()] = 0; !IsGoalOf(agent, open.front()); open.pop()) {
      for (const int next : steps_[open.front()]) {
        if (steps[next] >= 0) continue;
        steps[next] = steps[open.front()] + 1;
        open.push(next);
      }
    }
    sum += steps[open.front()];
  }
  REQUIRE(answer.lower_bound == sum, answer.lower_bound, " ", sum);
  return absl::OkStatus();
}

std::optional<uint64_t> FleetOracle::BestSumOfCosts() const {
  // Each agent's place; a bit for each that has stopped for good; and the tick, while it matters.
  using State = std::tuple<std::vector<int>, uint32_t, size_t>;
  using Entry = std::pair<uint64_t, State>;
  const size_t agents = starts_.size();
  size_t last_tick = 0;
  for (const Walk& walk : reserved_) {
    last_tick = std::max(last_tick, walk.size() - 1);
    if (std::ranges::count(starts_, walk.front()) > 0) return std::nullopt;
  }
  absl::flat_hash_map<State, uint64_t> costs;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const auto reach = [&](const State& state, uint64_t cost) {
    const auto [known, is_new] = costs.try_emplace(state, cost);
    if (is_new || cost < known->second) open.emplace(known->second = cost, state);
  };
  for (reach({starts_, 0, 0}, 0); !open.empty();) {
    const auto [cost, state] = open.top();
    open.pop();
    if (costs[state] < cost) continue;
    const auto& [places, stopped, tick] = state;
    const size_t moving = agents - std::popcount(stopped);
    if (moving == 0 && tick == last_tick) return cost;
    for (size_t agent = 0; agent < agents; ++agent) {
      if (IsGoalOf(agent, places[agent])) reach({places, stopped | 1U << agent, tick}, cost);
    }
    std::vector<std::pair<int, int>> moves;
    moves.reserve(reserved_.size() + agents);
    for (const Walk& walk : reserved_)
      moves.emplace_back(PlaceAtTick(walk, tick), PlaceAtTick(walk, tick + 1));
    std::vector<int> next(agents);
    const std::function<void(size_t)> move = [&](size_t agent) {
      if (agent == agents)
        return reach({next, stopped, std::min(tick + 1, last_tick)}, cost + moving);
      const int from = places[agent];
      const size_t steps = (stopped >> agent & 1) != 0 ? 0 : steps_[from].size();
      for (size_t i = 0; i <= steps; ++i) {
        const int to = next[agent] = i < steps ? steps_[from][i] : from;
        const auto collides = [&](std::pair<int, int> other) {
          return other.second == to || LaneOf(other.first, other.second) == LaneOf(from, to);
        };
        if (std::ranges::any_of(moves, collides)) continue;
        moves.emplace_back(from, to);
        move(agent + 1);
        moves.pop_back();
      }
    };
    move(0);
  }
  return std::nullopt;
}

}  // namespace pathfinder::test
