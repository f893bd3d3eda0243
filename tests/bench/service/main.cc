// service_bench [NAME [SECONDS]]: the targets that are measured through gRPC.

#include <array>
#include <exception>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "tests/bench/service/rig.h"
#include "tests/support/public_data.h"

namespace pathfinder::test {
namespace {

struct ServiceBenchmark {
  const char* name;
  const char* setting;
  void (*run)(absl::Duration length);
  double seconds;  // 0 for one that does a fixed amount of work.
  bool needs_public_data;
};

constexpr std::array<ServiceBenchmark, 14> kServiceBenchmarks = {{
    {"calls", "Aftershock, form TURNS, 32 calls in flight", [](absl::Duration) { BenchCalls(); }, 0,
     true},
    {"checks", "TheFrozenSea, one Batch of 300", [](absl::Duration) { BenchChecks(); }, 0, true},
    {"fairness", "small calls beside a flood of batches of slow searches", BenchFairness, 3, false},
    {"overload", "one worker at ten times its capacity, deadlines of 1 s", BenchOverload, 10,
     false},
    {"batch-overload", "the same with batches of ten", BenchBatchOverload, 10, false},
    {"edits", "TheFrozenSea, a SQLite file", [](absl::Duration) { BenchEdits(); }, 0, true},
    {"edit-sizes", "generated rooms, a SQLite file", [](absl::Duration) { BenchEditsBySize(); }, 0,
     false},
    {"grids", "each map, and forks with 200 walls opened, 1% of cells at cost 2, and both",
     [](absl::Duration) { BenchGrids(); }, 0, true},
    {"terrain", "weighted and cluttered maps", [](absl::Duration) { BenchTerrain(); }, 0, true},
    {"mines", "Boston_0_1024", [](absl::Duration) { BenchMines(); }, 0, true},
    {"levels", "140 generated levels and their links", [](absl::Duration) { BenchLevels(); }, 0,
     false},
    {"forks", "TheFrozenSea, a SQLite file, the server's resident memory",
     [](absl::Duration) { BenchForks(); }, 0, true},
    {"roads", "random drives in FindPaths of 500", [](absl::Duration) { BenchRoads(); }, 0, true},
    {"lattice", "the same on a million nodes", [](absl::Duration) { BenchLattice(); }, 0, false},
}};

int RunBenchmarks(const std::string& name, const std::string& length) {
  bool known = false;
  for (const ServiceBenchmark& benchmark : kServiceBenchmarks) {
    double seconds = benchmark.seconds;
    if (!name.empty() && name != benchmark.name) continue;
    if (!length.empty() && !(absl::SimpleAtod(length, &seconds) && seconds > 0)) break;
    if (!length.empty() && benchmark.seconds == 0) break;
    known = true;
    absl::PrintF("%s: %s\n", benchmark.name, benchmark.setting);
    if (benchmark.needs_public_data && PublicDataDir().empty()) {
      absl::PrintF("  skipped: %s\n", kNoPublicData);
    } else {
      benchmark.run(absl::Seconds(seconds));
    }
  }
  if (known) return 0;
  absl::FPrintF(stderr, "usage: service_bench [NAME [SECONDS]], where NAME is one of:\n");
  for (const ServiceBenchmark& benchmark : kServiceBenchmarks)
    absl::FPrintF(stderr, "  %s%s\n", benchmark.name, benchmark.seconds > 0 ? " [SECONDS]" : "");
  return 2;
}

}  // namespace
}  // namespace pathfinder::test

int main(int argc, char** argv) try {
  return pathfinder::test::RunBenchmarks(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "");
} catch (const std::exception& error) {
  absl::FPrintF(stderr, "service_bench: %s\n", error.what());
  return 1;
}
