#ifndef PATHFINDER_TESTS_BENCH_THREAD_SECONDS_H_
#define PATHFINDER_TESTS_BENCH_THREAD_SECONDS_H_

#include <ctime>

namespace pathfinder::test {

// The calling thread's CPU clock, which stands still while other work has the core.
inline double ThreadSeconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_THREAD_SECONDS_H_
