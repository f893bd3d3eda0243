// web_bench: calls through the gateway, against the same calls by gRPC.

#include <algorithm>
#include <array>
#include <ctime>
#include <exception>
#include <functional>
#include <random>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "client/web/gateway.h"
#include "google/protobuf/util/json_util.h"
#include "tests/bench/median.h"
#include "tests/bench/service/rig.h"
#include "tests/bench/web/http_load.h"
#include "tests/support/public_data.h"

namespace pathfinder::test {
namespace {

constexpr size_t kBatchSize = 100;
constexpr int kRounds = 5;

template <typename Request>
void Compare(const Rig& rig, int port, const std::vector<Request>& requests, size_t paths_a_call,
             size_t in_flight, double target) {
  Load binary(requests);
  binary.duration = absl::Seconds(1);
  binary.in_flight = in_flight;
  Load json = binary;
  for (size_t i = 0; i < requests.size(); ++i) {
    json.requests[i].clear();
    if (!google::protobuf::util::MessageToJsonString(requests[i], &json.requests[i]).ok()) {
      throw std::runtime_error("a request has no JSON");
    }
  }
  const HttpCallers callers(port, in_flight);
  struct Way {
    const char* name;
    std::function<size_t()> drive;
    std::vector<double> rates = {};
    std::vector<double> micros = {};
  };
  std::array<Way, 3> ways = {{
      {"gRPC", [&] { return Drive(rig.client, binary).Count(); }},
      {"HTTP, binary", [&] { return callers.Drive(binary, "application/proto"); }},
      {"HTTP, JSON", [&] { return callers.Drive(json, "application/json"); }},
  }};
  // The callers and the gateway are in this process.
  const auto cpu = [&] { return rig.server.CpuSeconds() + 1.0 * std::clock() / CLOCKS_PER_SEC; };
  // Interleaved rounds, so that a change in the machine's load touches all alike.
  for (int round = 0; round < kRounds; ++round) {
    for (Way& way : ways) {
      const absl::Time start = absl::Now();
      const double cpu_before = cpu();
      const double paths = way.drive() * paths_a_call;
      way.rates.push_back(paths / absl::ToDoubleSeconds(absl::Now() - start));
      way.micros.push_back(1e6 * (cpu() - cpu_before) / paths);
    }
  }
  for (const Way& way : ways) {
    Report(absl::StrCat(way.name, ": paths a second"), Median(way.rates), "");
    Report(absl::StrCat(way.name, ": CPU of all programs, a path"), Median(way.micros), "us");
    if (&way == &ways[0]) continue;
    ReportAtLeast(absl::StrCat(way.name, ": paths a second against gRPC"),
                  Median(way.rates) / Median(ways[0].rates), "x", target);
  }
}

void BenchWeb() {
  PublicMap map("Aftershock", 1800, "form: PATH_FORM_TURNS");
  std::ranges::shuffle(map.requests, std::mt19937(1));
  std::vector<v1::FindPathsRequest> batches;
  for (auto first = map.requests.begin(); first != map.requests.end(); first += kBatchSize) {
    batches.push_back(BatchOf({first, first + kBatchSize}));
  }
  const Rig rig;
  rig.UploadAndIndex(map.upload);
  const Client client(rig.server.address());
  web::HttpOptions options;
  options.listen = "127.0.0.1:0";
  options.all_bodies_bytes = size_t{64} << 20;
  const web::Gateway gateway(client, web::Origins::Create({}, options.listen, false).value(), {},
                             0);
  const auto server = web::HttpServer::Start(options, gateway).value();

  absl::PrintF("web: Aftershock, form TURNS; FindPath, 32 in flight\n");
  Compare(rig, server->port(), map.requests, 1, 32, 1.0 / 3);
  absl::PrintF("web: the same in FindPaths of 100, 8 in flight\n");
  Compare(rig, server->port(), batches, kBatchSize, 8, 2.0 / 3);
}

}  // namespace
}  // namespace pathfinder::test

int main() try {
  if (pathfinder::test::PublicDataDir().empty()) {
    absl::PrintF("web: skipped: %s\n", pathfinder::test::kNoPublicData);
  } else {
    pathfinder::test::BenchWeb();
  }
  return 0;
} catch (const std::exception& error) {
  absl::FPrintF(stderr, "web_bench: %s\n", error.what());
  return 1;
}
