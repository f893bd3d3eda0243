// Drives many calls at once, and times them.

#ifndef PATHFINDER_CLIENT_CLI_COMMANDS_LOAD_H_
#define PATHFINDER_CLIENT_CLI_COMMANDS_LOAD_H_

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "client/cli/core/command.h"
#include "nlohmann/json.hpp"

namespace pathfinder::cli {

// The load ends at whichever of `calls` and `duration` comes first.
struct LoadPlan {
  int callers = 4;    // Each has a connection of its own.
  int in_flight = 8;  // For each caller.
  uint64_t calls = UINT64_MAX;
  absl::Duration duration = absl::InfiniteDuration();
  // Calls a second, sent on schedule whatever `in_flight` is. Latency counts from the planned time,
  // so that a stall shows in every call it delays.
  std::optional<double> rate;
  bool no_wait = false;  // For the map's index.
};

void AddLoadFlags(CLI::App& command, LoadPlan& plan);

// Gives up after the session's timeout, as a map under constant edits may never be indexed.
absl::Status AwaitIndex(const Session& session, const LoadPlan& plan, v1::MapInfo map);

struct LoadReport {
  uint64_t calls() const { return latencies_ms.size() + failed; }
  double Percentile(double percent) const;

  // Figures for `paths` answered, as lines for a person or as a JSON object.
  std::string Text(uint64_t paths) const;
  nlohmann::ordered_json Json(uint64_t paths) const;

  double seconds = 0;
  std::vector<float> latencies_ms;  // Of the calls that succeeded, in rising order.
  uint64_t failed = 0;
  std::map<std::string, uint64_t> failures;  // By status code.
  absl::Status first_failure;
};

using CallDone = std::function<void(const absl::Status&)>;

// Starts call number `index`, and has its status passed to `done`. Runs on many threads at once.
using StartCall = std::function<void(const Client& client, uint64_t index, const CallDone& done)>;

// Makes no retries, so that every refusal is counted.
LoadReport RunLoad(const Session& session, const LoadPlan& plan, const StartCall& start_call);

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_COMMANDS_LOAD_H_
