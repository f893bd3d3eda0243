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

// This thread's CPU time for one call of `work`, which finds nothing of its own in the CPU's
// caches.
double ColdSeconds(absl::FunctionRef<void()> work);

std::vector<PathRequest> RequestsFor(std::span<const Trip> trips, const PathRequest& options = {});

// One pass over some queries, each asked once.
struct Timing {
  double seconds = 0;  // The mean for a query.
  double expanded = 0;

  // Of every `stride`th query, for comparing with a search that answered only those.
  double sample_seconds = 0;
  std::vector<double> sample_costs;  // Infinity where there is no path.
};

// `ask` answers the query of that number and returns its cost.
Timing TimeQueries(size_t count, size_t stride, absl::FunctionRef<double(size_t)> ask);
Timing TimeEngine(const MapHandle& map, const std::vector<PathRequest>& requests,
                  size_t stride = 1);
Timing TimeBoost(const Workload& workload);  // On its sample.

// Over the queries that both answered. Throws if the two disagree on a cost.
double Speedup(const Timing& engine, const Timing& boost);

double GeometricMean(std::span<const double> values);

// Each prints a figure, its target, and whether it is met. Throws if the figure is not finite.
void ReportAtLeast(absl::string_view what, double figure, double target);
void ReportAtMost(absl::string_view what, double figure, double target);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_ENGINE_MEASURE_H_
