// What the service benchmarks share.

#ifndef PATHFINDER_TESTS_BENCH_SERVICE_RIG_H_
#define PATHFINDER_TESTS_BENCH_SERVICE_RIG_H_

#include <string>
#include <vector>

#include "absl/time/time.h"
#include "tests/bench/service/load.h"
#include "tests/e2e/public_map.h"
#include "tests/e2e/server_process.h"
#include "tests/e2e/service_client.h"
#include "tests/support/temporary_folder.h"

namespace pathfinder::test {

// A server with a SQLite file of its own, and a client of it.
struct Rig {
  explicit Rig(const std::vector<std::string>& flags = {})
      : server(flags, {"PATHFINDER_STORE=" + folder.File("maps.db")}) {}

  // Each throws if anything fails.
  void UploadAndIndex(const v1::UploadMapRequest& upload) const;
  void AwaitIndex(const std::string& map_id) const;

  // The server's CPU seconds for each call of `load`, all of which must succeed.
  double CpuPerCall(const Load& load) const;

  TemporaryFolder folder;
  ServerProcess server;
  ServiceClient client{server.address()};
};

// Each prints one line, or throws if the figure is not finite. The last two say whether the target
// is met.
void Report(const std::string& what, double figure, const std::string& unit);
void ReportAtMost(const std::string& what, double figure, const std::string& unit, double target);
void ReportAtLeast(const std::string& what, double figure, const std::string& unit, double target);

// The benchmarks. `length` is that of each measurement.
void BenchCalls();
void BenchChecks();
void BenchFairness(absl::Duration length);
void BenchOverload(absl::Duration length);
void BenchBatchOverload(absl::Duration length);
void BenchEdits();
void BenchEditsBySize();
void BenchForks();
void BenchGrids();
void BenchTerrain();
void BenchMines();
void BenchLevels();
void BenchRoads();
void BenchLattice();

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_SERVICE_RIG_H_
