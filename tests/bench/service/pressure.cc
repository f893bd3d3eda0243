// How the server treats callers when it is asked for more than it can do.

#include <algorithm>
#include <future>
#include <stdexcept>

#include "absl/time/clock.h"
#include "tests/bench/service/rig.h"

namespace pathfinder::test {
namespace {

constexpr int kRoughSide = 512;

// The shortest diagonal of the map "rough" that plain A* takes 5 ms or more to cross.
v1::FindPathRequest SlowRequest(const Rig& rig) {
  for (int reach = 32;; reach = std::min(reach + reach / 8, kRoughSide - 1)) {
    auto request = FindRequest("rough", {0, 0}, {reach, reach},
                               "algorithm: ALGORITHM_ASTAR form: PATH_FORM_TURNS");
    const auto micros = [&] { return rig.client.Call(request).value().stats().search_micros(); };
    if (std::min({micros(), micros(), micros()}) >= 5000 || reach == kRoughSide - 1) return request;
  }
}

}  // namespace

void BenchFairness(absl::Duration length) {
  const Rig rig;
  rig.UploadAndIndex(RoughUpload("rough", kRoughSide));
  const v1::FindPathRequest slow = SlowRequest(rig);
  const double slow_ms = 1e3 * Drive(rig.client, Load(std::vector(100, slow))).Percentile(50);

  // One at a time with pauses, as a game's occasional calls come.
  const auto small_p99_ms = [&] {
    const auto small = FindRequest("rough", {5, 5}, {9, 12});
    std::vector<double> times;
    for (const absl::Time end = absl::Now() + length; absl::Now() < end;) {
      absl::SleepFor(absl::Milliseconds(2));
      const absl::Time start = absl::Now();
      rig.client.Call(small).value();
      times.push_back(absl::ToDoubleMilliseconds(absl::Now() - start));
    }
    if (times.empty()) throw std::runtime_error("no percentile: no small call was made");
    std::ranges::sort(times);
    return times[times.size() * 99 / 100];
  };
  const double idle = small_p99_ms();

  const ServiceClient flooder(rig.server.address());
  const auto batch = BatchOf(std::vector(10'000, slow));
  std::vector<PendingCall> flood;
  while (flood.size() < 32) flood.push_back(flooder.Start(batch));
  absl::SleepFor(absl::Milliseconds(500));
  Report("one slow search", slow_ms, "ms");
  Report("small calls' p99, idle", idle, "ms");
  ReportAtMost("small calls' p99 beside 32 batches of 10,000", small_p99_ms(), "ms",
               std::max(10 * idle, slow_ms));
}

namespace {

// With `batch_size` 1 the calls are FindPath.
void Overload(size_t batch_size, absl::Duration length) {
  const Rig rig({"--threads", "1"});  // Leaves a core of a small machine to the load itself.
  rig.UploadAndIndex(RoughUpload("rough", kRoughSide));
  const std::vector searches(batch_size, SlowRequest(rig));
  Load steady = batch_size == 1 ? Load(searches) : Load(std::vector{BatchOf(searches)});
  steady.in_flight = 4;
  steady.duration = absl::Seconds(2);
  const auto rate_of = [](const LoadResult& result) { return result.Count() / result.seconds; };
  const double peak = rate_of(Drive(rig.client, steady));
  const double peak_cpu_per_answer = rig.CpuPerCall(steady);

  Load flood = steady;
  flood.calls_per_second = 10 * peak;
  flood.duration = length;
  flood.timeout = absl::Seconds(1);
  const double cpu_before = rig.server.CpuSeconds();
  auto flooding = std::async(std::launch::async, Drive, std::cref(rig.client), flood);
  const ServiceClient prober(rig.server.address());
  std::vector<double> resident_mb;
  double slowest_health_ms = 0;
  while (flooding.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
    const absl::Time start = absl::Now();
    if (!prober.Serving().value_or(false)) throw std::runtime_error("a health check failed");
    slowest_health_ms =
        std::max(slowest_health_ms, absl::ToDoubleMilliseconds(absl::Now() - start));
    resident_mb.push_back(rig.server.ResidentBytes() / 1e6);
  }
  const LoadResult result = flooding.get();
  if (resident_mb.size() < 4) throw std::runtime_error("too short to sample health and memory");
  const double cpu_per_answer = (rig.server.CpuSeconds() - cpu_before) / result.Count();
  steady.duration = absl::Seconds(1);
  const LoadResult after = Drive(rig.client, steady);

  constexpr auto kRefused = absl::StatusCode::kResourceExhausted;
  Report("peak, answers a second", peak, "");
  ReportAtLeast("good answers under overload, of peak", 100 * rate_of(result) / peak, "%", 80);
  Report("the same for each second of server CPU", 100 * peak_cpu_per_answer / cpu_per_answer, "%");
  ReportAtLeast("of the rest, refused rather than timed out",
                100.0 * result.Count(kRefused) / result.Failures(), "%", 95);
  ReportAtMost("time to a refusal, p99", 1e3 * result.Percentile(99, kRefused), "ms", 50);
  ReportAtMost("slowest health check", slowest_health_ms, "ms", 100);
  ReportAtMost("memory growth after the first quarter",
               resident_mb.back() - resident_mb[resident_mb.size() / 4], "MB", 4);
  ReportAtLeast("good answers in the second after, of peak", 100 * rate_of(after) / peak, "%", 80);
}

}  // namespace

void BenchOverload(absl::Duration length) { Overload(1, length); }

void BenchBatchOverload(absl::Duration length) { Overload(10, length); }

}  // namespace pathfinder::test
