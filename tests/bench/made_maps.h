// Maps that benchmarks generate, or make from a public one.

#ifndef PATHFINDER_TESTS_BENCH_MADE_MAPS_H_
#define PATHFINDER_TESTS_BENCH_MADE_MAPS_H_

#include <optional>
#include <random>

#include "tests/bench/workload.h"

namespace pathfinder::test {

// 512 by 512, each cell of a random cost from 1 to 9, with 1,000 random trips.
Workload RandomField();

// dustwallowkeys with swamp 3, water 5 and trees 8. Unset without the public data.
std::optional<Workload> WeightedKeys();

// 140 levels of rooms and corridors, joined by about 850 one-way links.
PlainGrid ZonesAndWarps(std::mt19937& random);

// An open cell of such a world, with another to its right.
Site OpenSiteOn(std::mt19937& random, const PlainGrid& world, uint32_t level);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_MADE_MAPS_H_
