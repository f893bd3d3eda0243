// Plain queries beside Boost's A*.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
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

double IndexBytesPerCell(const MapHandle& indexed, const PlainGrid& grid) {
  return 1.0 * (indexed->memory_bytes() - GridOf(indexed).memory_bytes()) / grid.cells.size();
}

void PrintHeading() {
  absl::PrintF("%-16s %5s %9s %7s %9s %8s %11s %9s %9s %7s\n", "map", "rows", "Boost us", "A*",
               "no index", "indexed", "indexed us", "expanded", "build ms", "B/cell");
}

Rungs TimeRungs(const Workload& workload) {
  const Timing boost = TimeBoost(workload);
  const MapHandle fresh = MapOf(workload.grid);
  MapHandle indexed = fresh;
  const double build = ColdSeconds([&] { indexed = Indexed(fresh); });
  PathRequest a_star;
  a_star.algorithm = Algorithm::kAStar;
  // Slowest first, where the scratch's new pages, which a worker pays for once, weigh least.
  const Timing plain = TimeEngine(fresh, RequestsFor(workload.Sample(), a_star));
  const Timing unindexed = TimeEngine(fresh, RequestsFor(workload.Sample()));
  const Timing best = TimeEngine(indexed, RequestsFor(workload.trips), workload.stride);
  const Rungs rungs = {Speedup(plain, boost), Speedup(unindexed, boost), Speedup(best, boost)};
  absl::PrintF("%-16s %5d %9.0f %6.1fx %8.1fx %7.1fx %11.1f %9.0f %9.0f %7.1f\n", workload.name,
               workload.trips.size(), boost.seconds * 1e6, rungs.plain, rungs.fresh, rungs.indexed,
               best.seconds * 1e6, best.expanded, build * 1e3,
               IndexBytesPerCell(indexed, workload.grid));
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

}  // namespace

void BenchEightWay() {
  const std::vector<Rungs> rungs = TimeEightMaps(Diagonals::kBothSidesOpen);
  if (rungs.empty()) return;
  ReportAtLeast("Plain A*, geometric mean", MeanOf(rungs, &Rungs::plain), 1.5);
  ReportAtLeast("Jump points with no index, geometric mean", MeanOf(rungs, &Rungs::fresh), 65);
  ReportAtLeast("Indexed, geometric mean", MeanOf(rungs, &Rungs::indexed), 350);
}

void BenchFourWay() {
  const std::vector<Rungs> rungs = TimeEightMaps(Diagonals::kNever);
  if (!rungs.empty()) ReportAtLeast("Indexed, geometric mean", MeanOf(rungs, &Rungs::indexed), 100);
}

void BenchIndexing() {
  for (const char* name : {"TheFrozenSea", "Boston_0_1024"}) {
    const std::optional<Workload> workload = LoadMovingAi(name);
    if (!workload) return;
    const MapHandle fresh = MapOf(workload->grid);
    MapHandle indexed = fresh;
    const double build = ColdSeconds([&] { indexed = Indexed(fresh); });
    ReportAtMost(absl::StrCat(name, ": build time in Boost A* queries"),
                 build / TimeBoost(*workload).seconds, 100);
    ReportAtMost(absl::StrCat(name, ": bytes a cell"), IndexBytesPerCell(indexed, workload->grid),
                 160);
  }
}

}  // namespace pathfinder::test
