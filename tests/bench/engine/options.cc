// What a request's options cost, beside a plain indexed query.

#include <stdexcept>

#include "absl/strings/str_format.h"
#include "tests/bench/boost_baseline.h"
#include "tests/bench/engine/measure.h"
#include "tests/bench/engine/sections.h"
#include "tests/support/grid_oracle.h"

namespace pathfinder::test {
namespace {

// 50 single cells for each trip, of which `on_path` lie on its plain path.
std::vector<PathRequest> WithAvoidedCells(const Workload& workload, const MapHandle& map,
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

// Each trip's goal becomes a cell from `candidate` that gives `outcome`.
std::vector<PathRequest> WithUnreachableGoals(const Workload& workload, const MapHandle& map,
                                              Outcome outcome,
                                              absl::FunctionRef<Cell(std::mt19937&)> candidate) {
  std::mt19937 random(1);
  std::vector<PathRequest> requests = RequestsFor(workload.trips);
  for (PathRequest& request : requests) {
    while (FindPath(On(map), request)->outcome != outcome) {
      request.goals = {candidate(random)};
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
  MapHandle map = Indexed(Indexed(MapOf(workload->grid)), large.traveller.movement);
  // Choosing these gives the scratch its pages, which would otherwise slow the plain queries alone.
  const std::vector<PathRequest> detours = WithAvoidedCells(*workload, map, 5);
  const auto report = [&](const char* what, const std::vector<PathRequest>& requests,
                          double target) {
    // Timed beside each option, so that a change in the machine's speed touches both.
    const double plain = TimeEngine(map, RequestsFor(workload->trips)).seconds;
    ReportAtMost(absl::StrFormat("%s (plain: %.1f us)", what, plain * 1e6),
                 TimeEngine(map, requests).seconds / plain, target);
  };
  report("50 avoided cells, anywhere", WithAvoidedCells(*workload, map, 0), 4);
  report("50 avoided cells, 5 of them on the plain path", detours, 4);
  report("A repeated agent_size of 2", RequestsFor(workload->trips, large), 2);
  report("SMOOTH", RequestsFor(workload->trips, smooth), 2);
  const auto anywhere = [&](std::mt19937& random) { return RandomCell(random, workload->grid); };
  report("A partial path to a goal in a wall",
         WithUnreachableGoals(*workload, map, Outcome::kGoalBlocked, anywhere), 10);
  // The map has no pockets of its own, so make some.
  const auto corner_of = [](int32_t i) { return Cell{20 + i % 10 * 100, 20 + i / 10 * 100}; };
  for (int32_t i = 0; i < 100; ++i) {
    const Cell corner = corner_of(i);
    std::erase_if(workload->trips,
                  [&](const Trip& trip) { return Box::Around(corner, 8).Contains(trip.start); });
    workload->grid.Apply({{corner.x, corner.y, 7, 7}, 1U});
    workload->grid.Apply({{corner.x + 1, corner.y + 1, 5, 5}, 0U});
  }
  map = Indexed(MapOf(workload->grid));
  const auto in_a_pocket = [&](std::mt19937& random) {
    const Cell corner = corner_of(Between(random, 0, 99));
    return corner + Cell{Between(random, 1, 5), Between(random, 1, 5)};
  };
  report("A partial path to a goal in another region",
         WithUnreachableGoals(*workload, map, Outcome::kNoPath, in_a_pocket), 10);
}

void BenchFlowField() {
  const std::optional<Workload> workload = LoadMovingAi("TheFrozenSea");
  if (!workload) return;
  const MapHandle map = MapOf(workload->grid);
  BoostBaseline boost(workload->grid);
  constexpr size_t kGoals = 10;
  double ours = 0;
  double theirs = 0;
  for (const Trip& trip : std::span(workload->trips).first(kGoals)) {
    FlowField field;
    size_t reached = 0;
    ours += ColdSeconds([&] { field = GetFlowField(On(map), {{}, {trip.goal}}).value(); });
    theirs += ColdSeconds([&] { reached = boost.Flood(trip.goal); });
    const size_t unreached = std::ranges::count(field.directions, static_cast<char>(kFlowNoPath));
    if (field.directions.size() - unreached != reached) {
      throw std::runtime_error("the flow field and Boost reach different numbers of cells");
    }
  }
  ReportAtLeast(absl::StrFormat("A whole-map flow field (%.1f ms) over Boost's Dijkstra",
                                ours / kGoals * 1e3),
                theirs / ours, 3);
}

}  // namespace pathfinder::test
