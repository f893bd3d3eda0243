// A server and a client of it, with what most tests through gRPC need.

#ifndef PATHFINDER_TESTS_E2E_TEST_SERVICE_H_
#define PATHFINDER_TESTS_E2E_TEST_SERVICE_H_

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "gmock/gmock.h"
#include "tests/e2e/messages.h"
#include "tests/e2e/server_process.h"
#include "tests/e2e/service_client.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {

using Code = absl::StatusCode;

// Throws unless `condition` comes true.
inline void Eventually(const std::string& what, const std::function<bool()>& condition) {
  for (const absl::Time give_up = absl::Now() + kPatience; !condition();) {
    if (absl::Now() > give_up) throw std::runtime_error("this never happened: " + what);
    absl::SleepFor(absl::Milliseconds(1));
  }
}

struct TestService {
  explicit TestService(const std::vector<std::string>& flags = {}, const Ulimits& ulimits = {})
      : server(flags, {"PATHFINDER_METRICS_LISTEN=127.0.0.1:0"}, ulimits) {}

  // The response. Throws if the call fails.
  template <typename Request>
  auto Ok(const Request& request) const {
    return client.Call(request).value();
  }

  template <typename Request>
  absl::Status Try(const Request& request) const {
    return client.Start(request).Wait().status();
  }

  void AwaitMetric(const std::string& series, double value) {
    Eventually(absl::StrCat(series, " = ", value), [&] { return server.Metric(series) == value; });
  }

  ServerProcess server;
  ServiceClient client{server.address()};
};

inline std::string CallsSeries(const std::string& method, const std::string& status) {
  return absl::StrCat("pathfinder_calls_total{method=\"", method, "\",status=\"", status, "\"}");
}

// Minutes of work on RoughUpload(map_id, side), for a side of 512 or more.
inline v1::GetCostMatrixRequest EndlessMatrix(const std::string& map_id, int side) {
  v1::GetCostMatrixRequest request;
  request.set_map_id(map_id);
  for (int i = 0; i < 1000; ++i) {
    *request.add_sources() = CellAt({i % side, i / side});
    *request.add_targets() = CellAt({i % side, side - 1 - i / side});
  }
  return request;
}

// "x,y x,y ..."
inline std::string CellsOf(const v1::Path& path) {
  std::string cells;
  for (int i = 0; i < path.x_size(); ++i) {
    absl::StrAppend(&cells, i == 0 ? "" : " ", path.x(i), ",", path.y(i));
  }
  return cells;
}

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_E2E_TEST_SERVICE_H_
