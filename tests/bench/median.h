#ifndef PATHFINDER_TESTS_BENCH_MEDIAN_H_
#define PATHFINDER_TESTS_BENCH_MEDIAN_H_

#include <algorithm>
#include <vector>

namespace pathfinder::test {

inline double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_MEDIAN_H_
