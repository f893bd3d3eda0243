#ifndef PATHFINDER_TESTS_BENCH_FLEET_SECTIONS_H_
#define PATHFINDER_TESTS_BENCH_FLEET_SECTIONS_H_

namespace pathfinder::test {

void BenchFirstPlans();
void BenchImprovedPlans();
void BenchLargeFleets();
void BenchGroups();

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_FLEET_SECTIONS_H_
