// Through gRPC, on loopback, by the wall clock.

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "tests/bench/engine/measure.h"
#include "tests/bench/fleet/sections.h"
#include "tests/e2e/public_map.h"
#include "tests/e2e/server_process.h"
#include "tests/e2e/service_client.h"
#include "tests/support/public_data.h"

namespace pathfinder::test {
namespace {

template <typename Request>
double SecondsToCall(const ServiceClient& client, const Request& request) {
  const absl::Time began = absl::Now();
  client.Call(request).value();
  return absl::ToDoubleSeconds(absl::Now() - began);
}

// Of small calls that come a moment apart, for four seconds.
double Percentile99(const ServiceClient& client) {
  const v1::FindPathRequest request = FindRequest("field", {0, 0}, {9, 9});
  std::vector<double> seconds;
  for (const absl::Time end = absl::Now() + absl::Seconds(4); absl::Now() < end;) {
    seconds.push_back(SecondsToCall(client, request));
    absl::SleepFor(absl::Microseconds(500));
  }
  std::ranges::sort(seconds);
  return seconds[seconds.size() * 99 / 100];
}

}  // namespace

void BenchNeighbours() {
  constexpr int kSide = 64;
  const ServerProcess server({"--threads", "1"});
  const ServiceClient client(server.address());
  client.Call(CellsUpload("field", kSide, kSide, std::string(kSide * kSide, 0))).value();
  auto fleet = Proto<v1::PlanFleetRequest>("map_id: 'field' time_limit { seconds: 5 }");
  for (int i = 0; i < 1000; ++i) {
    v1::FleetAgent& agent = *fleet.add_agents();
    *agent.mutable_start() = CellAt({i % kSide, i / kSide});
    *agent.mutable_goal() = CellAt({kSide - 1 - i % kSide, kSide - 1 - i / kSide});
  }
  const double idle = Percentile99(client);
  PendingCall plan = ServiceClient(server.address()).Start(fleet);
  const double beside = Percentile99(client);
  plan.Wait().value();
  std::cout << absl::StrFormat(
      "p99 of a small call, on one worker: %.0f us idle, %.0f us beside a plan\n", 1e6 * idle,
      1e6 * beside);
  ReportAtMost("Beside a five-second plan, over idle", beside / idle, 10);
}

void BenchGroupCalls() {
  if (PublicDataDir().empty()) {
    std::cout << "Skipped: " << kNoPublicData << "\n";
    return;
  }
  const ServerProcess server({"--threads", "1"});
  const ServiceClient client(server.address());
  std::vector<double> ratios;
  for (const char* name : kGroupMaps) {
    const PublicMap map(name, kGroups);
    client.Call(map.upload).value();
    if (!client.AwaitIndexed(name).ok()) throw std::runtime_error("the index was not built");
    for (const auto& [kind, spread] : kSpreads) {
      double group_seconds = 0;
      double single_seconds = 0;
      for (v1::FindPathRequest single : map.requests) {
        v1::GetRandomPlacesRequest places;
        places.set_map_id(name);
        *places.mutable_start() = single.start();
        places.set_max_cost(spread);
        places.set_count(kUnits);
        v1::FindGroupPathsRequest group;
        group.set_map_id(name);
        *group.mutable_starts() = client.Call(places).value().places();
        *group.mutable_goal() = single.goal();
        for (const v1::Location& start : group.starts()) {
          *single.mutable_start() = start;
          single_seconds += SecondsToCall(client, single);
        }
        group_seconds += SecondsToCall(client, group);
      }
      ratios.push_back(group_seconds / single_seconds);
      PrintGroup(name, kind, group_seconds / map.requests.size(),
                 single_seconds / map.requests.size());
    }
  }
  ReportAtMost("One call for 100 units over 100 calls, geometric mean", GeometricMean(ratios), 3);
}

}  // namespace pathfinder::test
