// What a call costs the server, beyond its transport.

#include <algorithm>
#include <random>

#include "tests/bench/median.h"
#include "tests/bench/service/rig.h"

namespace pathfinder::test {

void BenchCalls() {
  constexpr size_t kBatchSize = 100;
  PublicMap map("Aftershock", 1800, "form: PATH_FORM_TURNS");
  std::ranges::shuffle(map.requests, std::mt19937(1));

  std::vector<v1::FindPathRequest> trivial = map.requests;
  for (v1::FindPathRequest& request : trivial) *request.mutable_goal() = request.start();
  std::vector<v1::FindPathsRequest> batches;
  for (auto first = map.requests.begin(); first != map.requests.end(); first += kBatchSize) {
    batches.push_back(BatchOf({first, first + kBatchSize}));
  }
  // A new server for each measurement, so that none is asked a row twice.
  const auto micros_of = [&](Load load) {
    const Rig rig;
    rig.UploadAndIndex(map.upload);
    // Starts the connection and the workers with calls that search nothing.
    Load warm_up(std::vector{trivial.front()});
    warm_up.duration = absl::Milliseconds(200);
    warm_up.in_flight = load.in_flight = 32;
    rig.CpuPerCall(warm_up);
    return 1e6 * rig.CpuPerCall(load);
  };

  // Interleaved rounds, so that a change in the machine's load touches all three alike.
  std::vector<double> empty, single, batched, single_to_empty, single_to_batched;
  for (int round = 0; round < 5; ++round) {
    empty.push_back(micros_of(Load(trivial)));
    single.push_back(micros_of(Load(map.requests)));
    batched.push_back(micros_of(Load(batches)) / kBatchSize);
    single_to_empty.push_back(single.back() / empty.back());
    single_to_batched.push_back(single.back() / batched.back());
  }
  Report("server CPU, a call with start equal to goal", Median(empty), "us");
  Report("server CPU, a FindPath call", Median(single), "us");
  Report("server CPU, a path in FindPaths of 100", Median(batched), "us");
  ReportAtMost("FindPath against start equal to goal", Median(single_to_empty), "x", 1.5);
  ReportAtLeast("paths a CPU second, FindPaths against FindPath", Median(single_to_batched), "x",
                3);
}

}  // namespace pathfinder::test
