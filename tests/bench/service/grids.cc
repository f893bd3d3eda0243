// Grids through the service, in multiples of Boost's speed: uniform, weighted, mined and linked.

#include <algorithm>
#include <cmath>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tests/bench/made_maps.h"
#include "tests/bench/service/grid_rig.h"
#include "tests/bench/workload.h"

namespace pathfinder::test {
namespace {

using Requests = std::vector<v1::FindPathRequest>;

Requests RequestsOf(const std::vector<Trip>& trips, const std::string& more = "") {
  Requests requests;
  requests.reserve(trips.size());
  for (const auto& [start, goal] : trips)
    requests.push_back(FindRequest("", {start.x, start.y}, {goal.x, goal.y}, more));
  return requests;
}

// Each start with several other trips' goals, so that no pair is asked twice.
Requests MixedRequestsOf(const std::vector<Trip>& trips, size_t count) {
  std::vector<Trip> mixed(count);
  for (size_t i = 0; i < count; ++i)
    mixed[i] = {trips[i % trips.size()].start,
                trips[(i + 1 + i / trips.size()) % trips.size()].goal};
  return RequestsOf(mixed);
}

void ReportSpeed(const std::string& what, const GridRig::Speed& speed, double target) {
  ReportAtLeast(absl::StrFormat("%s (%.0f us): over Boost", what, 1e6 * speed.seconds),
                speed.speedup(), "x", target);
}

double SecondsForEach(const GridRig& rig, const Requests& requests) {
  std::vector<v1::FindPathResponse> responses;
  return rig.Ask(requests, responses) /
         std::ranges::count_if(responses, &v1::FindPathResponse::has_path);
}

// Each request gets 50 cells to avoid or to pay for, of which five are on its plain path.
void ReportCrowds(const GridRig& rig, const Workload& workload) {
  const Requests plain = RequestsOf(workload.trips);
  std::vector<v1::FindPathResponse> paths;
  rig.Ask(plain, paths);
  std::mt19937 random(1);
  Requests avoiding = plain;
  Requests paying = plain;
  for (size_t i = 0; i < plain.size(); ++i) {
    const v1::Path& path = paths[i].path();
    for (int count = 0; count < 50; ++count) {
      Cell cell = RandomCell(random, workload.grid);
      if (count < 5 && path.x_size() > 2) {
        const int step = Between(random, 1, path.x_size() - 2);
        cell = {path.x(step), path.y(step)};
      }
      v1::Rect& rect = *avoiding[i].add_avoid();
      rect.set_x(cell.x);
      rect.set_y(cell.y);
      rect.set_width(1);
      rect.set_height(1);
      v1::Penalty& penalty = *paying[i].add_penalties();
      *penalty.mutable_region() = rect;
      penalty.set_cost(5);
    }
  }
  const double seconds = SecondsForEach(rig, plain);
  ReportAtLeast(workload.name + ": speed with 50 avoided cells, over plain",
                seconds / SecondsForEach(rig, avoiding), "x", 1.0 / 3);
  ReportAtLeast(workload.name + ": the same with 50 penalties",
                seconds / SecondsForEach(rig, paying), "x", 1.0 / 3);
}

}  // namespace

void BenchGrids() {
  constexpr uint32_t kMud = 100;
  constexpr std::array kCases = {"uniform", "200 walls opened", "1% at cost 2", "both"};
  constexpr std::array kTargets = {300.0, 160.0, 60.0, 60.0};
  std::array<double, 4> sums_of_logs{};
  double most_bytes = 0;
  for (const char* name : kEightMaps) {
    Workload workload = LoadMovingAi(name).value();
    workload.grid.header.movement.terrain.push_back({kMud, 2});
    const Requests requests = RequestsOf(workload.trips);
    const std::pair<uint32_t, size_t> mining = {CellDeck::kOpen, 200};
    const std::pair<uint32_t, size_t> mud = {
        kMud, std::ranges::count(workload.grid.cells, CellDeck::kOpen) / 100};
    const std::array<std::vector<std::pair<uint32_t, size_t>>, 4> forks = {
        {{}, {mining}, {mud}, {mud, mining}}};
    GridRig rig(workload.grid);
    absl::PrintF("  %-16s %3.0f bytes a cell", name, rig.index_bytes_per_cell());
    most_bytes = std::max(most_bytes, rig.index_bytes_per_cell());
    for (size_t i = 0; i < forks.size(); ++i) {
      if (i > 0) rig.MoveToFork(forks[i]);
      const GridRig::Speed speed = rig.Travel(requests, 3 * workload.stride);
      sums_of_logs[i] += std::log(speed.speedup());
      absl::PrintF(" %6.0fx (%3.0f us)", speed.speedup(), 1e6 * speed.seconds);
    }
    absl::PrintF("\n");
  }
  for (size_t i = 0; i < kCases.size(); ++i) {
    ReportAtLeast(absl::StrCat(kCases[i], ": over Boost, geometric mean"),
                  std::exp(sums_of_logs[i] / kEightMaps.size()), "x", kTargets[i]);
  }
  ReportAtMost("the largest index's bytes a cell", most_bytes, "", 160);
}

void BenchTerrain() {
  struct Case {
    Workload workload;
    double target;
    double target_during_edits;
  };
  const std::array cases = {Case{WeightedKeys().value(), 60, 50}, Case{RandomField(), 120, 90},
                            Case{LoadMovingAi("random512-10-0").value(), 22, 18}};
  for (const auto& [workload, target, target_during_edits] : cases) {
    GridRig rig(workload.grid);
    ReportSpeed(workload.name, rig.Travel(RequestsOf(workload.trips), 2 * workload.stride), target);
    ReportAtMost(workload.name + ": the index's bytes a cell", rig.index_bytes_per_cell(), "", 160);
    ReportCrowds(rig, workload);
    ReportSpeed(workload.name + ", during edits",
                rig.TravelDuringEdits(MixedRequestsOf(workload.trips, 10'000), 97),
                target_during_edits);
  }
}

void BenchMines() {
  const Workload workload = LoadMovingAi("Boston_0_1024").value();
  GridRig rig(workload.grid, "prepared_movements { agent_size: 2 }");
  ReportCrowds(rig, workload);
  rig.MoveToFork({{CellDeck::kOpen, 200}});
  const double small = SecondsForEach(rig, RequestsOf(workload.trips));
  const double large =
      SecondsForEach(rig, RequestsOf(workload.trips, "movement { agent_size: 2 }"));
  ReportAtLeast("a prepared agent_size of 2 on a mined fork: speed over size 1", small / large, "x",
                0.5);

  // A yard too large for the quick look round a goal, walled in after the mining.
  const Box yard = {400, 400, 600, 600};
  std::vector<Xy> walls;
  for (int32_t i = 0; i < yard.width(); ++i) {
    walls.insert(walls.end(), {{yard.left + i, yard.top},
                               {yard.left + i, yard.bottom - 1},
                               {yard.left, yard.top + i},
                               {yard.right - 1, yard.top + i}});
  }
  rig.Edit(walls, CellDeck::kWall);
  std::vector<Trip> sealed = workload.trips;
  std::erase_if(sealed, [&](const Trip& trip) {
    return yard.Contains(trip.start) || !yard.Grown(-1).Contains(trip.goal);
  });
  std::vector<v1::FindPathResponse> responses;
  Report("a sealed goal on that fork", 1e6 * rig.Ask(RequestsOf(sealed), responses) / sealed.size(),
         "us");
  double expanded = 0;
  for (const v1::FindPathResponse& response : responses) expanded += response.stats().expanded();
  ReportAtMost("the cells that it expands", expanded / sealed.size(), "", 0);
}

void BenchLevels() {
  std::mt19937 random(1);
  const PlainGrid world = ZonesAndWarps(random);
  Requests requests(500);
  for (v1::FindPathRequest& request : requests) {
    for (v1::Location* end : {request.mutable_start(), request.mutable_goal()}) {
      const Site site = OpenSiteOn(random, world, random() % world.header.levels);
      *end = CellAt({site.cell.x, site.cell.y});
      end->set_level(site.level);
    }
  }
  const GridRig rig(world);
  ReportSpeed("across levels", rig.Travel(requests, 10), 100);
  ReportAtMost("the index's bytes a cell", rig.index_bytes_per_cell(), "", 160);
}

}  // namespace pathfinder::test
