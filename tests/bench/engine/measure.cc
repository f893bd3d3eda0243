#include "tests/bench/engine/measure.h"

#include <cmath>
#include <ctime>

#include "absl/strings/str_format.h"
#include "tests/bench/boost_baseline.h"
#include "tests/bench/median.h"
#include "tests/support/verdict.h"

namespace pathfinder::test {

double SecondsOnce(absl::FunctionRef<void()> work) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
  };
  const double start = now();
  work();
  return now() - start;
}

double Seconds(absl::FunctionRef<void()> work) {
  std::vector<double> runs;
  for (double spent = 0; spent < 1; spent += runs.back()) runs.push_back(SecondsOnce(work));
  return Median(runs);
}

std::vector<PathRequest> RequestsFor(std::span<const Trip> trips, const PathRequest& options) {
  std::vector<PathRequest> requests(trips.size(), options);
  for (size_t i = 0; i < trips.size(); ++i) {
    requests[i].start = trips[i].start;
    requests[i].goals = {trips[i].goal};
  }
  return requests;
}

Timing TimeEngine(const IndexedMap& map, const std::vector<PathRequest>& requests) {
  Timing timing;
  timing.seconds = Seconds([&] {
    timing.costs.clear();
    timing.expanded = 0;
    for (const PathRequest& request : requests) {
      const PathAnswer answer = FindPath(On(map), request).value();
      timing.costs.push_back(answer.path ? answer.path->cost : kInfinity);
      timing.expanded += answer.expanded;
    }
  });
  timing.seconds /= requests.size();
  timing.expanded /= requests.size();
  return timing;
}

Timing TimeBoost(const Workload& workload) {
  BoostBaseline boost(workload.grid);
  Timing timing;
  timing.seconds = Seconds([&] {
    timing.costs.clear();
    for (const Trip& trip : workload.trips)
      timing.costs.push_back(boost.AStar(trip.start, trip.goal));
  });
  timing.seconds /= workload.trips.size();
  return timing;
}

double Speedup(const Timing& engine, const Timing& boost) {
  for (size_t i = 0; i < boost.costs.size(); ++i) {
    if (IsClose(engine.costs[i], boost.costs[i])) continue;
    absl::FPrintF(stderr, "Query %d costs %f, but Boost says %f\n", i, engine.costs[i],
                  boost.costs[i]);
    std::exit(1);
  }
  return boost.seconds / engine.seconds;
}

double GeometricMean(std::span<const double> values) {
  double logs = 0;
  for (const double value : values) logs += std::log(value);
  return std::exp(logs / values.size());
}

void ReportAtLeast(absl::string_view what, double figure, double target) {
  absl::PrintF("%-66s %8.2f  at least %-5g %s\n", what, figure, target,
               figure >= target ? "met" : "MISSED");
}

void ReportAtMost(absl::string_view what, double figure, double target) {
  absl::PrintF("%-66s %8.2f  at most  %-5g %s\n", what, figure, target,
               figure <= target ? "met" : "MISSED");
}

}  // namespace pathfinder::test
