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
  std::string name;
  PlainGrid grid;
  std::vector<Trip> trips;
};

// A Moving AI map and evenly spaced rows of its scenario. Unset, after saying so, without the
// public data.
std::optional<Workload> LoadMovingAi(const std::string& name, size_t rows = 150);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_WORKLOAD_H_
