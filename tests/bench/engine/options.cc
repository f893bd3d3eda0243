// What a request's options cost, beside a plain indexed query.

#include "absl/strings/str_format.h"
#include "tests/bench/boost_baseline.h"
#include "tests/bench/engine/measure.h"
#include "tests/bench/engine/sections.h"
#include "tests/support/grid_oracle.h"

namespace pathfinder::test {
namespace {

// 50 single cells for each trip, of which `on_path` lie on its plain path.
std::vector<PathRequest> WithAvoidedCells(const Workload& workload, const IndexedMap& map,
                                          int on_path) {
  std::mt19937 random(1);
  std::vector<PathRequest> requests = RequestsFor(workload.trips);
  for (PathRequest& request : requests) {
    const std::vector<Cell> path = CellsOf(*FindPath(On(map), request)->path);
    while (request.traveller.avoid.size() < 50) {
      const Cell cell = std::ssize(request.traveller.avoid) < on_path
                            ? path[Between(random, 0, path.size() - 1)]
                            : RandomCell(random, workload.grid);
      request.traveller.avoid.push_back({cell.x, cell.y, 1, 1});
    }
  }
  return requests;
}

// Each trip's goal becomes a random cell that gives `outcome`.
std::vector<PathRequest> WithUnreachableGoals(const Workload& workload, const IndexedMap& map,
                                              Outcome outcome) {
  std::mt19937 random(1);
  std::vector<PathRequest> requests = RequestsFor(workload.trips);
  for (PathRequest& request : requests) {
    while (FindPath(On(map), request)->outcome != outcome) {
      request.goals = {RandomCell(random, workload.grid)};
    }
    request.allow_partial = true;
  }
  return requests;
}

}  // namespace

void BenchOptions() {
  std::optional<Workload> workload = LoadMovingAi("TheFrozenSea");
  if (!workload) return;
  PathRequest large;
  large.traveller.movement.agent = AgentSize{2};
  large.snap_radius = 4;
  PathRequest smooth;
  smooth.form = PathForm::kSmooth;
  const IndexedMap map = Indexed(Indexed(MapOf(workload->grid)), large.traveller.movement);
  const double plain = TimeEngine(map, RequestsFor(workload->trips)).seconds;
  const auto report = [&](const char* what, const std::vector<PathRequest>& requests,
                          double target) {
    ReportAtMost(what, TimeEngine(map, requests).seconds / plain, target);
  };
  absl::PrintF("A plain query takes %.1f us\n", plain * 1e6);
  report("50 avoided cells, anywhere", WithAvoidedCells(*workload, map, 0), 4);
  report("50 avoided cells, 5 of them on the plain path", WithAvoidedCells(*workload, map, 5), 4);
  report("A repeated agent_size of 2", RequestsFor(workload->trips, large), 2);
  report("A partial path to a goal in a wall",
         WithUnreachableGoals(*workload, map, Outcome::kGoalBlocked), 10);
  // The map has no pockets of its own, so make some.
  for (int32_t i = 0; i < 100; ++i) {
    const Cell corner = {20 + i % 10 * 100, 20 + i / 10 * 100};
    if (std::ranges::any_of(workload->trips, [&](const Trip& trip) {
          return Box::Around(corner, 8).Contains(trip.start);
        })) {
      continue;
    }
    workload->grid.Apply({{corner.x, corner.y, 7, 7}, 1U});
    workload->grid.Apply({{corner.x + 1, corner.y + 1, 5, 5}, 0U});
  }
  const IndexedMap pockets = Indexed(MapOf(workload->grid));
  ReportAtMost(
      "A partial path to a goal in another region",
      TimeEngine(pockets, WithUnreachableGoals(*workload, pockets, Outcome::kNoPath)).seconds /
          plain,
      10);
  report("SMOOTH", RequestsFor(workload->trips, smooth), 2);
}

void BenchFlowField() {
  const std::optional<Workload> workload = LoadMovingAi("TheFrozenSea");
  if (!workload) return;
  const Cell goal = workload->trips.back().goal;
  const IndexedMap map = MapOf(workload->grid);
  BoostBaseline boost(workload->grid);
  const double ours = Seconds([&] { GetFlowField(On(map), {{}, {goal}}).value(); });
  ReportAtLeast(
      absl::StrFormat("A whole-map flow field (%.1f ms) over Boost's Dijkstra", ours * 1e3),
      Seconds([&] { boost.Flood(goal); }) / ours, 3);
}

}  // namespace pathfinder::test
