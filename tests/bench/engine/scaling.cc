// How the engine's time grows with threads and with a map's size.

#include <chrono>
#include <thread>

#include "absl/strings/str_format.h"
#include "tests/bench/engine/measure.h"
#include "tests/bench/engine/sections.h"
#include "tests/bench/median.h"

namespace pathfinder::test {
namespace {

// The rows' starts, each with the goal of the row `shift` further on. No two calls share a trip.
std::vector<PathRequest> NewTrips(const std::vector<Trip>& rows, size_t& shift) {
  std::vector<PathRequest> requests;
  for (; requests.size() < 20'000; ++shift) {
    for (size_t i = 0; i < rows.size(); ++i) {
      requests.push_back(Between(rows[i].start, rows[(i + shift) % rows.size()].goal));
    }
  }
  return requests;
}

// By the wall clock, with a thread for each list.
double PathsPerSecond(const MapHandle& map, const std::vector<std::vector<PathRequest>>& lists) {
  size_t paths = 0;
  const auto start = std::chrono::steady_clock::now();
  {
    std::vector<std::jthread> workers;
    for (const std::vector<PathRequest>& requests : lists) {
      paths += requests.size();
      workers.emplace_back([&] {
        for (const PathRequest& request : requests) FindPath(On(map), request).value();
      });
    }
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  return paths / elapsed.count();
}

// Trips of under 20 cells that have a path, all over a map with `walls` blocks in 1,000 cells.
Workload ShortTrips(int side, int walls) {
  std::mt19937 random(1);
  Workload workload = {"", FilledGrid(side, side), {}};
  for (int64_t i = 0; i < int64_t{side} * side * walls / 1000; ++i) {
    const Rect block = {Between(random, 0, side - 4), Between(random, 0, side - 4),
                        static_cast<uint32_t>(Between(random, 1, 4)),
                        static_cast<uint32_t>(Between(random, 1, 4))};
    workload.grid.Apply({block, 1U});
  }
  const MapHandle map = MapOf(workload.grid);
  while (workload.trips.size() < 20'000) {
    const Cell start = {Between(random, 16, side - 17), Between(random, 16, side - 17)};
    const Cell goal = start + Cell{Between(random, -16, 16), Between(random, -16, 16)};
    const std::optional<Path> path = FindPath(On(map), Between(start, goal))->path;
    if (path && path->x.size() < 20) workload.trips.push_back({start, goal});
  }
  return workload;
}

struct Option {
  const char* name;
  void (*set)(PathRequest&);
};

constexpr std::array<Option, 6> kOptions = {{
    {"plain", [](PathRequest&) {}},
    {"avoid",
     [](PathRequest& request) {
       const Cell start = std::get<Cell>(request.start);
       request.traveller.avoid = {{start.x + 1, start.y, 1, 1}};
     }},
    {"a new agent_size",
     [](PathRequest& request) {
       request.traveller.movement.agent = AgentSize{2};
       request.snap_radius = 4;
       request.max_cost = 100;
     }},
    {"goal_radius", [](PathRequest& request) { request.goal_radius = 3; }},
    {"a partial path",
     [](PathRequest& request) {
       const Cell goal = std::get<Cell>(request.goals[0]);
       request.traveller.avoid = {{goal.x, goal.y, 1, 1}};
       request.allow_partial = true;
     }},
    {"SMOOTH", [](PathRequest& request) { request.form = PathForm::kSmooth; }},
}};

std::vector<double> TimeShortTrips(int side, int walls) {
  const Workload workload = ShortTrips(side, walls);
  const MapHandle map = Indexed(MapOf(workload.grid));
  std::vector<double> seconds;
  for (const Option& option : kOptions) {
    std::vector<PathRequest> requests = RequestsFor(workload.trips);
    std::ranges::for_each(requests, option.set);
    seconds.push_back(TimeEngine(map, requests).seconds);
  }
  return seconds;
}

}  // namespace

void BenchThreads() {
  const std::optional<Workload> workload = LoadMovingAi("TheFrozenSea");
  if (!workload) return;
  const MapHandle map = Indexed(MapOf(workload->grid));
  size_t shift = 0;
  const auto trips = [&] { return NewTrips(workload->trips, shift); };
  std::vector<double> ratios(5);
  for (double& ratio : ratios) {
    const double one = PathsPerSecond(map, {trips()});
    ratio = PathsPerSecond(map, {trips(), trips()}) / one;
  }
  ReportAtLeast("Two threads over one, TheFrozenSea", Median(ratios), 1.8);
}

void BenchShortQueries() {
  for (const int walls : {1, 25}) {
    const std::vector<double> small = TimeShortTrips(256, walls);
    const std::vector<double> large = TimeShortTrips(4096, walls);
    for (size_t i = 0; i < kOptions.size(); ++i) {
      ReportAtMost(
          absl::StrFormat("4096 over 256 cells a side, %s, %s (%.1f us)",
                          walls == 1 ? "open" : "cluttered", kOptions[i].name, small[i] * 1e6),
          large[i] / small[i], 2);
    }
  }
}

}  // namespace pathfinder::test
