// A group's paths, against a single path for each of its units.

#include <iostream>

#include "absl/strings/str_format.h"
#include "server/engine/fleet/group.h"
#include "tests/bench/engine/measure.h"
#include "tests/bench/fleet/sections.h"

namespace pathfinder::test {
namespace {

// With the units within `spread` of the trip's start.
GroupRequest GroupFor(const MapHandle& map, Trip trip, double spread) {
  RandomPlacesRequest places;
  places.start = trip.start;
  places.max_cost = spread;
  places.count = kUnits;
  return {{}, GetRandomPlaces(On(map), places).value(), trip.goal};
}

}  // namespace

void PrintGroup(const char* map, const char* spread, double group_seconds, double single_seconds) {
  std::cout << absl::StrFormat("%-12s %-10s %7.2f ms, %5.1f times the single paths' %5.2f ms\n",
                               map, spread, 1e3 * group_seconds, group_seconds / single_seconds,
                               1e3 * single_seconds);
}

void BenchGroups() {
  std::vector<double> ratios;
  for (const char* name : kGroupMaps) {
    const std::optional<Workload> workload = LoadMovingAi(name);
    if (!workload) continue;
    const MapHandle map = Indexed(MapOf(workload->grid));
    for (const auto& [kind, spread] : kSpreads) {
      double group_seconds = 0;
      double single_seconds = 0;
      for (int i = 0; i < kGroups; ++i) {
        const GroupRequest group = GroupFor(map, workload->trips.at(i), spread);
        single_seconds += ColdSeconds([&] {
          for (const Location& start : group.starts)
            FindPath(On(map), Between(start, group.goal)).value();
        });
        group_seconds += ColdSeconds([&] { FindGroupPaths(On(map), group).value(); });
      }
      ratios.push_back(group_seconds / single_seconds);
      PrintGroup(name, kind, group_seconds / kGroups, single_seconds / kGroups);
    }
  }
  if (!ratios.empty())
    ReportAtMost("100 units over 100 paths, in process, geometric mean", GeometricMean(ratios), 3);
}

}  // namespace pathfinder::test
