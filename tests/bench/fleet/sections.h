#ifndef PATHFINDER_TESTS_BENCH_FLEET_SECTIONS_H_
#define PATHFINDER_TESTS_BENCH_FLEET_SECTIONS_H_

#include <array>
#include <utility>

namespace pathfinder::test {

void BenchFirstPlans();
void BenchImprovedPlans();
void BenchLargeFleets();
void BenchGroups();
void BenchGroupCalls();
void BenchNeighbours();

// Each map has so many groups of each spread, which is a cost from one start.
inline constexpr int kGroups = 5;
inline constexpr int kUnits = 100;
inline constexpr std::array kGroupMaps = {"den520d", "brc202d", "Aftershock", "16room_000"};
inline constexpr std::array kSpreads = {std::pair("a squad", 12.0), std::pair("scattered", 1e9)};

void PrintGroup(const char* map, const char* spread, double group_seconds, double single_seconds);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_FLEET_SECTIONS_H_
