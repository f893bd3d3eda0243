// Sends calls from one thread, without parsing the replies.

#ifndef PATHFINDER_TESTS_BENCH_SERVICE_LOAD_H_
#define PATHFINDER_TESTS_BENCH_SERVICE_LOAD_H_

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "tests/e2e/service_client.h"

namespace pathfinder::test {

struct Load {
  template <typename Request>
  explicit Load(const std::vector<Request>& messages) : path(RpcPathOf(messages.at(0))) {
    requests.reserve(messages.size());
    for (const Request& message : messages) requests.push_back(message.SerializeAsString());
  }

  std::string path;
  std::vector<std::string> requests;       // Sent in turn.
  std::optional<absl::Duration> duration;  // If unset, each request is sent once.
  absl::Duration timeout = kPatience;
  size_t in_flight = 1;
  // If set, calls are sent at this rate whatever is in flight, and timed from when they were due.
  double calls_per_second = 0;
};

struct LoadResult {
  size_t Count(absl::StatusCode code = absl::StatusCode::kOk) const;
  size_t Failures() const;
  // Throws if no call ended with `code`.
  double Percentile(double percent, absl::StatusCode code = absl::StatusCode::kOk) const;

  std::map<absl::StatusCode, std::vector<double>> latencies;  // Seconds, in rising order.
  double seconds = 0;                                         // Until the last reply.
};

LoadResult Drive(const ServiceClient& client, const Load& load);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_SERVICE_LOAD_H_
