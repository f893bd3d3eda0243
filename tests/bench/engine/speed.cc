// Plain queries beside Boost's A*.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/formats/grids/moving_ai.h"
#include "tests/bench/engine/measure.h"
#include "tests/bench/engine/sections.h"

namespace pathfinder::test {
namespace {

// Multiples of Boost's speed.
struct Rungs {
  double plain;
  double fresh;
  double indexed;
};

void PrintHeading() {
  absl::PrintF("%-16s %9s %7s %9s %8s %11s %9s %9s %7s\n", "map", "Boost us", "A*", "no index",
               "indexed", "indexed us", "expanded", "build ms", "B/cell");
}

Rungs TimeRungs(const Workload& workload) {
  const Timing boost = TimeBoost(workload);
  const IndexedMap fresh = MapOf(workload.grid);
  IndexedMap indexed = fresh;
  const double build = SecondsOnce([&] { indexed = Indexed(fresh); });
  PathRequest plain;
  plain.algorithm = Algorithm::kAStar;
  const Timing best = TimeEngine(indexed, RequestsFor(workload.trips));
  const Rungs rungs = {Speedup(TimeEngine(fresh, RequestsFor(workload.trips, plain)), boost),
                       Speedup(TimeEngine(fresh, RequestsFor(workload.trips)), boost),
                       Speedup(best, boost)};
  absl::PrintF(
      "%-16s %9.0f %6.1fx %8.1fx %7.1fx %11.1f %9.0f %9.0f %7.1f\n", workload.name,
      boost.seconds * 1e6, rungs.plain, rungs.fresh, rungs.indexed, best.seconds * 1e6,
      best.expanded, build * 1e3,
      1.0 * (indexed.memory_bytes() - fresh.grid()->memory_bytes()) / workload.grid.cells.size());
  std::fflush(stdout);
  return rungs;
}

// Empty without the public data.
std::vector<Rungs> TimeEightMaps(Diagonals diagonals) {
  std::vector<Rungs> rungs;
  for (const char* name : kEightMaps) {
    std::optional<Workload> workload = LoadMovingAi(name);
    if (!workload) return {};
    if (rungs.empty()) PrintHeading();
    workload->grid.header.movement.diagonals = diagonals;
    rungs.push_back(TimeRungs(*workload));
  }
  return rungs;
}

double MeanOf(const std::vector<Rungs>& rungs, double Rungs::* rung) {
  std::vector<double> values(rungs.size());
  std::ranges::transform(rungs, values.begin(), rung);
  return GeometricMean(values);
}

Workload RandomField() {
  std::mt19937 random(1);
  Workload field = {"costs 1 to 9", FilledGrid(512, 512), {}};
  for (char& terrain : field.grid.cells) {
    const int cost = Between(random, 1, 9);
    terrain = static_cast<char>(cost == 1 ? 0 : cost);
  }
  for (int i = 0; i < 150; ++i) {
    field.trips.push_back({RandomCell(random, field.grid), RandomCell(random, field.grid)});
  }
  return field;
}

}  // namespace

void BenchEightWay() {
  // mkpath's JPS+ with eight landmarks, in the order of kEightMaps.
  constexpr std::array kPeer = {174.0, 386.0, 231.0, 691.0, 808.0, 243.0, 6.6, 1062.0};
  const std::vector<Rungs> rungs = TimeEightMaps(Diagonals::kBothSidesOpen);
  if (rungs.empty()) return;
  ReportAtLeast("Plain A*, geometric mean", MeanOf(rungs, &Rungs::plain), 1.5);
  ReportAtLeast("Jump points with no index, geometric mean", MeanOf(rungs, &Rungs::fresh), 65);
  ReportAtLeast("Indexed, geometric mean", MeanOf(rungs, &Rungs::indexed), 350);
  for (size_t i = 0; i < rungs.size(); ++i) {
    ReportAtLeast(absl::StrCat("Indexed, ", kEightMaps[i]), rungs[i].indexed, kPeer[i]);
  }
}

void BenchFourWay() {
  const std::vector<Rungs> rungs = TimeEightMaps(Diagonals::kNever);
  if (!rungs.empty()) ReportAtLeast("Indexed, geometric mean", MeanOf(rungs, &Rungs::indexed), 100);
}

void BenchWeighted() {
  std::vector<Workload> workloads = {RandomField()};
  if (std::optional<Workload> keys = LoadMovingAi("dustwallowkeys")) {
    keys->grid.header.movement.terrain = {
        {formats::kSwamp, 3}, {formats::kWater, 5}, {formats::kTrees, 8}};
    workloads.push_back(*keys);
  }
  PrintHeading();
  std::vector<Rungs> rungs(workloads.size());
  std::ranges::transform(workloads, rungs.begin(), TimeRungs);
  for (size_t i = 0; i < rungs.size(); ++i) {
    ReportAtLeast(absl::StrCat("Indexed, ", workloads[i].name), rungs[i].indexed, 15);
  }
}

void BenchIndexing() {
  for (const char* name : {"TheFrozenSea", "Boston_0_1024"}) {
    const std::optional<Workload> workload = LoadMovingAi(name);
    if (!workload) return;
    const IndexedMap fresh = MapOf(workload->grid);
    size_t bytes = 0;
    const double build =
        Seconds([&] { bytes = Indexed(fresh).memory_bytes() - fresh.grid()->memory_bytes(); });
    ReportAtMost(absl::StrCat(name, ": build time in Boost A* queries"),
                 build / TimeBoost(*workload).seconds, 100);
    ReportAtMost(absl::StrCat(name, ": bytes a cell"), 1.0 * bytes / workload->grid.cells.size(),
                 96);
  }
}

}  // namespace pathfinder::test
