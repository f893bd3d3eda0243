// The parts of engine_bench.

#ifndef PATHFINDER_TESTS_BENCH_ENGINE_SECTIONS_H_
#define PATHFINDER_TESTS_BENCH_ENGINE_SECTIONS_H_

namespace pathfinder::test {

void BenchEightWay();
void BenchFourWay();
void BenchIndexing();
void BenchThreads();
void BenchShortQueries();
void BenchOptions();
void BenchFlowField();
void BenchHexagons();
void BenchTangledGraphs();
void BenchLargeGraphs();

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_ENGINE_SECTIONS_H_
