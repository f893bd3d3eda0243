// Paths among hexagons, beside Boost's A*.

#include "absl/strings/str_format.h"
#include "tests/bench/boost_baseline.h"
#include "tests/bench/engine/measure.h"
#include "tests/bench/engine/sections.h"

namespace pathfinder::test {

void BenchHexagons() {
  std::vector<double> speedups;
  for (const char* name :
       {"brc202d", "Aftershock", "AR0011SR", "maze512-8-0", "16room_000", "random512-10-0"}) {
    std::optional<Workload> workload = LoadMovingAi(name);
    if (!workload) return;
    workload->grid.hexagons = static_cast<Stagger>(speedups.size() % 4);
    const Timing boost = TimeBoost(*workload);
    const MapHandle fresh = MapOf(workload->grid);
    const Timing unindexed = TimeEngine(fresh, RequestsFor(workload->Sample()));
    const Timing best = TimeEngine(Indexed(fresh), RequestsFor(workload->trips), workload->stride);
    speedups.push_back(Speedup(best, boost));
    absl::PrintF("%-16s Boost %6.0f us, no index %4.1fx, indexed %5.1fx, %6.1f us, expanded %.0f\n",
                 name, boost.seconds * 1e6, Speedup(unindexed, boost), speedups.back(),
                 best.seconds * 1e6, best.expanded);
  }
  ReportAtLeast("Hexagons, indexed, over Boost's A*, geometric mean", GeometricMean(speedups), 15);
}

}  // namespace pathfinder::test
