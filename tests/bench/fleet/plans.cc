// Plans for the Moving AI instances of multi-agent pathfinding, and for the largest fleets.

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "absl/strings/str_format.h"
#include "client/formats/grids/grid_file.h"
#include "client/formats/grids/scenario.h"
#include "server/engine/fleet/fleet.h"
#include "tests/bench/boost_baseline.h"
#include "tests/bench/engine/measure.h"
#include "tests/bench/fleet/sections.h"
#include "tests/bench/median.h"
#include "tests/bench/thread_seconds.h"
#include "tests/support/fleet_oracle.h"
#include "tests/support/public_data.h"

namespace pathfinder::test {
namespace {

struct Instance {
  std::string name;
  PlainGrid grid;
  FleetRequest request;
};

// The first agents of each scenario, with 4-way moves.
std::vector<Instance> LoadInstances() {
  if (PublicDataDir().empty()) {
    std::cout << "Skipped: " << kNoPublicData << "\n";
    return {};
  }
  std::vector<Instance> instances;
  for (const auto& [name, few, many] : {std::tuple("random-32-32-20", 100, 400),
                                        {"room-64-64-8", 300, 1000},
                                        {"warehouse-10-20-10-2-1", 300, 1000},
                                        {"den520d", 300, 1000}}) {
    const std::string stem = PublicDataDir() / "mapf" / name;
    const formats::GridMap map = formats::ReadGridFile(stem + ".map").value().map;
    PlainGrid grid = FilledGrid(map.width, map.height);
    grid.cells.assign(map.cells.begin(), map.cells.end());
    grid.header.movement = Moving(Diagonals::kNever);
    for (const auto& rule : map.movement.terrain)
      grid.header.movement.terrain.push_back({rule.terrain, rule.cost});
    const auto rows = formats::ReadScenario(stem + "-random-1.scen").value().rows;
    for (const int agents : {few, many}) {
      Instance& instance = instances.emplace_back(Instance{name, grid, {}});
      for (int i = 0; i < agents; ++i) {
        instance.request.agents.push_back(
            {Cell{rows.at(i).start_x, rows[i].start_y}, Cell{rows[i].goal_x, rows[i].goal_y}});
      }
    }
  }
  return instances;
}

struct Planned {
  double seconds = 0;
  size_t peak_bytes = 0;
  double excess = 0;  // The sum of costs over the lower bound; 0 if there is no plan.
};

// Within `seconds` of this thread's CPU time. Throws if a plan breaks a rule.
Planned Plan(const Instance& instance, double seconds, const FleetBudget& budget = {}) {
  const MapHandle map = MapOf(instance.grid);
  Scratch scratch;
  Planned planned;
  int polls = 0;
  const double began = ThreadSeconds();
  const auto interrupt = [&] {
    planned.peak_bytes = std::max(planned.peak_bytes, scratch.bytes());
    // This clock is slow to read.
    const bool is_over = scratch.bytes() > budget.memory_bytes ||
                         (++polls % 16 == 0 && ThreadSeconds() - began > seconds);
    return is_over ? absl::DeadlineExceededError("") : absl::OkStatus();
  };
  const absl::StatusOr<FleetAnswer> answer =
      PlanFleet({*map, scratch, interrupt}, instance.request, budget);
  planned.seconds = ThreadSeconds() - began;
  if (absl::IsDeadlineExceeded(answer.status())) return planned;
  if (const absl::Status verdict =
          FleetOracle(instance.grid, instance.request).JudgePlan(answer.value());
      !verdict.ok()) {
    throw std::runtime_error(instance.name + ": " + verdict.ToString());
  }
  planned.excess = static_cast<double>(answer->sum_of_costs) / answer->lower_bound;
  return planned;
}

// Starts and goals at random, in the region of the cell `inside`.
FleetRequest RandomFleet(const PlainGrid& grid, Cell inside, size_t agents) {
  ReachableRequest flood;
  flood.start = inside;
  flood.max_cost = 1e9;
  const Reachable region = GetReachable(On(MapOf(grid)), flood).value();
  std::vector<Cell> cells(region.x.size());
  for (size_t i = 0; i < cells.size(); ++i) cells[i] = {region.x[i], region.y[i]};
  std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
  std::mt19937 random(1);
  FleetRequest request;
  request.agents.resize(agents);
  for (Location FleetAgent::* end : {&FleetAgent::start, &FleetAgent::goal}) {
    for (size_t i = 0; i < agents; ++i) {
      std::swap(cells.at(i), cells[i + random() % (cells.size() - i)]);
      request.agents[i].*end = cells[i];
    }
  }
  return request;
}

}  // namespace

void BenchFirstPlans() {
  std::vector<double> ratios;
  int solved = 0;
  for (Instance& instance : LoadInstances()) {
    BoostBaseline boost(instance.grid);
    const double boost_began = ThreadSeconds();
    for (const auto& [start, goal] : instance.request.agents)
      boost.AStar(std::get<Cell>(start), std::get<Cell>(goal));
    const double boost_seconds = ThreadSeconds() - boost_began;
    std::vector<double> seconds;
    std::vector<double> excesses;
    for (instance.request.seed = 0; instance.request.seed < 5; ++instance.request.seed) {
      const Planned planned = Plan(instance, 5);
      seconds.push_back(planned.seconds);
      excesses.push_back(planned.excess);
    }
    solved += std::ranges::min(excesses) > 0;
    ratios.push_back(Median(seconds) / boost_seconds);
    std::cout << absl::StrFormat(
        "%-24s %5d agents  %7.1f ms (at most %7.1f)  %5.2f of Boost's time  cost %.3f of the "
        "bound\n",
        instance.name, instance.request.agents.size(), 1e3 * Median(seconds),
        1e3 * std::ranges::max(seconds), ratios.back(), Median(excesses));
  }
  if (ratios.empty()) return;
  ReportAtLeast("Instances solved under each of five seeds", solved, 8);
  ReportAtMost("First plan over Boost's A* for each agent, geometric mean", GeometricMean(ratios),
               3);
}

void BenchImprovedPlans() {
  for (Instance& instance : LoadInstances()) {
    instance.request.time_limit = std::chrono::hours(1);
    std::cout << absl::StrFormat("%-24s %5d agents  cost %.4f of the bound after 5 s\n",
                                 instance.name, instance.request.agents.size(),
                                 Plan(instance, 5).excess);
  }
}

void BenchLargeFleets() {
  // The server's defaults: --max-call-time, and --scratch-mb with 2 GiB of memory.
  constexpr double kSeconds = 10;
  constexpr FleetBudget kBudget = {.time = std::nullopt, .memory_bytes = size_t{409} << 20};
  std::vector<Workload> maps = {{"open", FilledGrid(1024, 1024), {{{512, 512}, {}}}}};
  maps.push_back(maps.front());
  maps.back().name = "a fifth is wall";
  std::mt19937 random(1);
  for (char& cell : maps.back().grid.cells) cell = OneIn(random, 5);
  for (int x = 500; x < 524; ++x) maps.back().grid.Set({x, 512}, 0);
  for (const char* name : {"Boston_0_1024", "TheFrozenSea"}) {
    if (std::optional<Workload> workload = LoadMovingAi(name)) maps.push_back(*std::move(workload));
  }
  int solved = 0;
  for (Workload& map : maps) {
    map.grid.header.movement.diagonals = Diagonals::kNever;
    const Instance instance = {map.name, map.grid,
                               RandomFleet(map.grid, map.trips.front().start, kMaxFleetAgents)};
    const Planned planned = Plan(instance, kSeconds, kBudget);
    solved += planned.excess > 0;
    std::cout << absl::StrFormat("%-16s %5.2f s  %4d MiB  cost %.3f of the bound\n", map.name,
                                 planned.seconds, planned.peak_bytes >> 20, planned.excess);
  }
  ReportAtLeast("Maps of 1024 x 1024 with a first plan for 10,000 agents", solved, maps.size());
}

}  // namespace pathfinder::test
