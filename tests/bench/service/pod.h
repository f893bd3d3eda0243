// The calls that press hardest on the memory of a server with two CPUs and 2 GiB.

#ifndef PATHFINDER_TESTS_BENCH_SERVICE_POD_H_
#define PATHFINDER_TESTS_BENCH_SERVICE_POD_H_

namespace pathfinder::test {

// Prints each case's peak, and how it slowed small calls. False if a peak passed the limit.
bool PressOnAPod();

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_SERVICE_POD_H_
