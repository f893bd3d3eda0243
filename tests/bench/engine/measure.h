// Timing and reporting for the engine's benchmarks.

#ifndef PATHFINDER_TESTS_BENCH_ENGINE_MEASURE_H_
#define PATHFINDER_TESTS_BENCH_ENGINE_MEASURE_H_

#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "tests/bench/workload.h"
#include "tests/support/engine.h"

namespace pathfinder::test {

// This thread's CPU time for one call of `work`: the median of the calls that fill a second.
double Seconds(absl::FunctionRef<void()> work);
double SecondsOnce(absl::FunctionRef<void()> work);

std::vector<PathRequest> RequestsFor(std::span<const Trip> trips, const PathRequest& options = {});

struct Timing {
  double seconds = 0;  // For each query.
  double expanded = 0;
  std::vector<double> costs;  // Infinity where there is no path.
};

Timing TimeEngine(const IndexedMap& map, const std::vector<PathRequest>& requests);
Timing TimeBoost(const Workload& workload);

// Ends the program if the two disagree on a cost.
double Speedup(const Timing& engine, const Timing& boost);

double GeometricMean(std::span<const double> values);

// Each prints a figure, its target, and whether it is met.
void ReportAtLeast(absl::string_view what, double figure, double target);
void ReportAtMost(absl::string_view what, double figure, double target);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_ENGINE_MEASURE_H_
