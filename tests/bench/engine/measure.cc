#include "tests/bench/engine/measure.h"

#include <cmath>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tests/bench/boost_baseline.h"
#include "tests/bench/thread_seconds.h"
#include "tests/support/verdict.h"

namespace pathfinder::test {
namespace {

// Otherwise whatever built the map, chose the queries or ran last would have warmed them.
void EvictCpuCaches() {
  constexpr size_t kLineBytes = 64;
  static std::vector<char> filler(size_t{256} << 20);
  volatile char* bytes = filler.data();
  for (size_t i = 0; i < filler.size(); i += kLineBytes) bytes[i] = 1;
}

void PrintVerdict(absl::string_view what, double figure, absl::string_view bound, double target,
                  bool met) {
  if (!std::isfinite(figure)) throw std::runtime_error(absl::StrCat(what, ": nothing measured"));
  absl::PrintF("%-66s %8.2f  %-8s %-5g %s\n", what, figure, bound, target, met ? "met" : "MISSED");
  std::fflush(stdout);
}

}  // namespace

double ColdSeconds(absl::FunctionRef<void()> work) {
  EvictCpuCaches();
  const double start = ThreadSeconds();
  work();
  return ThreadSeconds() - start;
}

std::vector<PathRequest> RequestsFor(std::span<const Trip> trips, const PathRequest& options) {
  std::vector<PathRequest> requests(trips.size(), options);
  for (size_t i = 0; i < trips.size(); ++i) {
    requests[i].start = trips[i].start;
    requests[i].goals = {trips[i].goal};
  }
  return requests;
}

Timing TimeQueries(size_t count, size_t stride, absl::FunctionRef<double(size_t)> ask) {
  Timing timing;
  timing.sample_costs.reserve(count / stride + 1);
  const double total = ColdSeconds([&] {
    for (size_t i = 0; i < count; ++i) {
      if (stride == 1) {  // The clock is a system call, so it is not read where it need not be.
        timing.sample_costs.push_back(ask(i));
      } else if (i % stride == 0) {
        const double start = ThreadSeconds();
        timing.sample_costs.push_back(ask(i));
        timing.sample_seconds += ThreadSeconds() - start;
      } else {
        ask(i);
      }
    }
  });
  timing.seconds = total / count;
  timing.sample_seconds =
      (stride == 1 ? total : timing.sample_seconds) / timing.sample_costs.size();
  return timing;
}

Timing TimeEngine(const MapHandle& map, const std::vector<PathRequest>& requests, size_t stride) {
  double expanded = 0;
  Timing timing = TimeQueries(requests.size(), stride, [&](size_t i) {
    const PathAnswer answer = FindPath(On(map), requests[i]).value();
    expanded += answer.expanded;
    return answer.path ? answer.path->cost : kInfinity;
  });
  timing.expanded = expanded / requests.size();
  return timing;
}

Timing TimeBoost(const Workload& workload) {
  BoostBaseline boost(workload.grid);
  const std::vector<Trip> trips = workload.Sample();
  return TimeQueries(trips.size(), 1,
                     [&](size_t i) { return boost.AStar(trips[i].start, trips[i].goal); });
}

double Speedup(const Timing& engine, const Timing& boost) {
  if (engine.sample_costs.size() != boost.sample_costs.size()) {
    throw std::runtime_error("the engine and Boost answered different queries");
  }
  for (size_t i = 0; i < boost.sample_costs.size(); ++i) {
    if (IsClose(engine.sample_costs[i], boost.sample_costs[i])) continue;
    throw std::runtime_error(absl::StrFormat("query %d costs %f, but Boost says %f", i,
                                             engine.sample_costs[i], boost.sample_costs[i]));
  }
  return boost.sample_seconds / engine.sample_seconds;
}

double GeometricMean(std::span<const double> values) {
  double logs = 0;
  for (const double value : values) logs += std::log(value);
  return std::exp(logs / values.size());
}

void ReportAtLeast(absl::string_view what, double figure, double target) {
  PrintVerdict(what, figure, "at least", target, figure >= target);
}

void ReportAtMost(absl::string_view what, double figure, double target) {
  PrintVerdict(what, figure, "at most", target, figure <= target);
}

}  // namespace pathfinder::test
