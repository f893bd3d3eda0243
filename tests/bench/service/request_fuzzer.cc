// request_fuzzer [SECONDS [SEED]]: damaged requests against the server of the same build, which is
// meant to have the sanitizers on.

#include <exception>
#include <random>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "tests/bench/service/traffic.h"
#include "tests/e2e/server_process.h"

namespace pathfinder::test {
namespace {

bool Fuzz(absl::Duration length, uint32_t seed) {
  absl::PrintF("seed %d\n", seed);
  ServerProcess server(
      {"--threads", "2", "--max-queue", "2", "--cache-mb", "64", "--slow-search", "2ms"});
  bool passed = true;
  try {
    RunCallers(server.address(), 4, {.seed = seed, .damaged_share = 0.7}, length);
  } catch (const std::exception& error) {
    absl::FPrintF(stderr, "%s\n", error.what());
    passed = false;
  }
  // The leak check runs as the server exits.
  if (server.Terminate() == 0 && passed) return true;
  const std::string log = server.Log();
  absl::FPrintF(stderr, "the server's log ends:\n%s",
                log.substr(log.size() - std::min<size_t>(log.size(), 8000)));
  return false;
}

}  // namespace
}  // namespace pathfinder::test

int main(int argc, char** argv) try {
  uint32_t seconds = 60;
  uint32_t seed = std::random_device()();
  if ((argc > 1 && !absl::SimpleAtoi(argv[1], &seconds)) ||
      (argc > 2 && !absl::SimpleAtoi(argv[2], &seed))) {
    absl::FPrintF(stderr, "usage: request_fuzzer [SECONDS [SEED]]\n");
    return 2;
  }
  return pathfinder::test::Fuzz(absl::Seconds(seconds), seed) ? 0 : 1;
} catch (const std::exception& error) {
  absl::FPrintF(stderr, "request_fuzzer: %s\n", error.what());
  return 1;
}
