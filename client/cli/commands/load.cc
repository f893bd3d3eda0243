#include "client/cli/commands/load.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <thread>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/arguments/flags.h"
#include "client/cli/core/output.h"
#include "client/cli/maps/canvas.h"
#include "client/sdk/mutex.h"

namespace pathfinder::cli {
namespace {

class LoadRun {
 public:
  LoadRun(const Session& session, const LoadPlan& plan, const StartCall& start_call)
      : plan_(plan), start_call_(start_call) {
    ClientOptions options = session.options;
    options.max_attempts = 1;
    for (int i = 0; i < plan.callers; ++i) {
      // Connecting is not part of a call's latency, and a fault will show in the calls.
      clients_.emplace_back(session.server, options).CheckHealth().IgnoreError();
    }
  }

  LoadReport Run() && {
    begin_ = Clock::now();
    if (plan_.rate) {
      SendOnSchedule();
    } else {
      for (int slot = 0; slot < plan_.callers * plan_.in_flight; ++slot) {
        Send(clients_[slot % plan_.callers], Clock::now());
      }
    }
    WaitUntilUnfinished(0);
    const internal::MutexLock lock(mutex_);
    report_.seconds = SecondsAt(Clock::now());
    std::ranges::sort(report_.latencies_ms);
    return std::move(report_);
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

  // Bounds memory when the server falls behind a fixed rate.
  static constexpr uint64_t kMostUnfinished = 10'000;

  double SecondsAt(Clock::time_point time) const { return Seconds(time - begin_).count(); }

  void SendOnSchedule() {
    for (uint64_t index = 0; index < plan_.calls; ++index) {
      const Seconds offset(static_cast<double>(index) / *plan_.rate);
      if (absl::Seconds(offset.count()) >= plan_.duration) return;
      const auto planned = begin_ + std::chrono::duration_cast<Clock::duration>(offset);
      std::this_thread::sleep_until(planned);
      WaitUntilUnfinished(kMostUnfinished);
      if (!Send(clients_[index % plan_.callers], planned)) return;
    }
  }

  void WaitUntilUnfinished(uint64_t most) {
    internal::MutexLock lock(mutex_);
    while (unfinished_ > most) lock.Wait(finished_);
  }

  // The number of the next call, now counted as sent; none once the plan is complete.
  std::optional<uint64_t> TakeCall() {
    const internal::MutexLock lock(mutex_);
    const double share =
        std::max(static_cast<double>(sent_) / static_cast<double>(plan_.calls),
                 absl::FDivDuration(absl::Seconds(SecondsAt(Clock::now())), plan_.duration));
    if (share >= 1) return std::nullopt;
    bar_.Show(share);
    ++unfinished_;
    return sent_++;
  }

  // False once the plan is complete.
  bool Send(const Client& client, Clock::time_point planned) {
    const std::optional<uint64_t> index = TakeCall();
    if (!index) return false;
    start_call_(client, *index, [this, &client, planned](const absl::Status& status) {
      const Seconds latency = Clock::now() - planned;
      // Sent before this call is counted, so that none unfinished means the end.
      if (!plan_.rate) Send(client, Clock::now());
      Record(status, latency);
    });
    return true;
  }

  void Record(const absl::Status& status, Seconds latency) {
    const internal::MutexLock lock(mutex_);
    if (status.ok()) {
      report_.latencies_ms.push_back(static_cast<float>(latency.count() * 1000));
    } else {
      ++report_.failed;
      ++report_.failures[absl::StatusCodeToString(status.code())];
      report_.first_failure.Update(status);
    }
    --unfinished_;
    if (unfinished_ == 0 || unfinished_ == kMostUnfinished) finished_.notify_one();
  }

  const LoadPlan& plan_;
  const StartCall& start_call_;
  Clock::time_point begin_;

  internal::Mutex mutex_;
  std::condition_variable finished_;
  uint64_t sent_ ABSL_GUARDED_BY(mutex_) = 0;
  uint64_t unfinished_ ABSL_GUARDED_BY(mutex_) = 0;
  LoadReport report_ ABSL_GUARDED_BY(mutex_);
  ProgressBar bar_ ABSL_GUARDED_BY(mutex_){"calling"};

  std::vector<Client> clients_;  // Last, so that their threads end first.
};

}  // namespace

void AddLoadFlags(CLI::App& command, LoadPlan& plan) {
  command.add_option("--callers", plan.callers, "Connections")
      ->capture_default_str()
      ->transform(WholeNumber(1, 256));
  command.add_option("--in-flight", plan.in_flight, "Calls at once on each")
      ->capture_default_str()
      ->transform(WholeNumber(1, 1000));
  command.add_flag("--no-wait", plan.no_wait, "Start before the map is indexed");
}

absl::Status AwaitIndex(const Session& session, const LoadPlan& plan, v1::MapInfo map) {
  const auto deadline = std::chrono::steady_clock::now() + session.options.timeout;
  while (!plan.no_wait && !map.indexed() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    ASSIGN_OR_RETURN(map, FetchInfo(session, map.map_id(), map.version()));
  }
  return absl::OkStatus();
}

double LoadReport::Percentile(double percent) const {
  if (latencies_ms.empty()) return 0;
  const auto rank =
      static_cast<size_t>(std::ceil(percent * static_cast<double>(latencies_ms.size()) / 100));
  return latencies_ms[std::clamp<size_t>(rank, 1, latencies_ms.size()) - 1];
}

std::string LoadReport::Text(uint64_t paths) const {
  std::string text = absl::StrFormat(
      "%s in %.2f s: %.0f calls/s, %.0f paths/s\n"
      "latency: p50 %.3f ms, p99 %.3f ms, p99.9 %.3f ms, max %.3f ms\n",
      Count(calls(), "call"), seconds, static_cast<double>(latencies_ms.size()) / seconds,
      static_cast<double>(paths) / seconds, Percentile(50), Percentile(99), Percentile(99.9),
      Percentile(100));
  if (failed > 0) {
    absl::StrAppend(
        &text, "failed calls: ", absl::StrJoin(failures, ", ", absl::PairFormatter(" ")), "\n");
  }
  return text;
}

nlohmann::ordered_json LoadReport::Json(uint64_t paths) const {
  return {{"calls", calls()},
          {"paths", paths},
          {"seconds", seconds},
          {"callsPerSecond", static_cast<double>(latencies_ms.size()) / seconds},
          {"pathsPerSecond", static_cast<double>(paths) / seconds},
          {"latencyMs",
           {{"p50", Percentile(50)},
            {"p99", Percentile(99)},
            {"p99.9", Percentile(99.9)},
            {"max", Percentile(100)}}},
          {"failedCalls", failed},
          {"failures", failures}};
}

LoadReport RunLoad(const Session& session, const LoadPlan& plan, const StartCall& start_call) {
  return LoadRun(session, plan, start_call).Run();
}

}  // namespace pathfinder::cli
