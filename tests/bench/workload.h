// The maps and queries that benchmarks run.

#ifndef PATHFINDER_TESTS_BENCH_WORKLOAD_H_
#define PATHFINDER_TESTS_BENCH_WORKLOAD_H_

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/plain_grid.h"

namespace pathfinder::test {

inline constexpr std::array kEightMaps = {"brc202d",        "Aftershock",   "TheFrozenSea",
                                          "AR0011SR",       "maze512-8-0",  "16room_000",
                                          "random512-10-0", "Boston_0_1024"};

struct Trip {
  Cell start;
  Cell goal;
};

struct Workload {
  // Every `stride`th trip: all that the slow searches have time for.
  std::vector<Trip> Sample() const;

  std::string name;
  PlainGrid grid;
  std::vector<Trip> trips;
  size_t stride = 1;
};

// A Moving AI map and every row of its scenario, shuffled, with a sample of about 200 that spans
// their lengths. Unset, after saying so, without the public data.
std::optional<Workload> LoadMovingAi(const std::string& name);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_WORKLOAD_H_
