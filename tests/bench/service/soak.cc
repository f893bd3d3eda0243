// soak [SECONDS]: the hardest calls on a pod's memory, then mixed calls against a small cache.

#include <algorithm>
#include <exception>
#include <future>
#include <stdexcept>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "tests/bench/service/pod.h"
#include "tests/bench/service/traffic.h"
#include "tests/e2e/server_process.h"

namespace pathfinder::test {
namespace {

bool Soak(absl::Duration length) {
  constexpr double kAllowedGrowth = 1.05;
  const TemporaryFolder folder;
  ServerProcess server({"--store", folder.File("maps.db"), "--cache-mb", "4"});
  const Traffic::Options options = {
      .side = 96, .damaged_share = 0.03, .pause = absl::Milliseconds(8)};
  auto traffic = std::async(std::launch::async, RunCallers, server.address(), 4, options, length);

  std::vector<double> resident_mb;
  while (traffic.wait_for(absl::ToChronoMilliseconds(length / 200)) != std::future_status::ready) {
    resident_mb.push_back(server.ResidentBytes() / 1e6);
    if (resident_mb.size() % 20 == 0) {
      absl::PrintF("%3d%%  %.1f MB\n", resident_mb.size() / 2, resident_mb.back());
      std::fflush(stdout);
    }
  }
  traffic.get();
  if (resident_mb.size() < 4) throw std::runtime_error("too few samples of memory");

  // The first quarter warms the caches up.
  const auto peak_of_quarter = [&](size_t quarter) {
    const auto first = resident_mb.begin() + quarter * (resident_mb.size() / 4);
    return *std::max_element(first, first + resident_mb.size() / 4);
  };
  const bool flat = peak_of_quarter(3) <= kAllowedGrowth * peak_of_quarter(1);
  absl::PrintF(
      "peak memory: %.1f MB in the second quarter, %.1f MB in the last; target within 5%%: %s\n",
      peak_of_quarter(1), peak_of_quarter(3), flat ? "met" : "MISSED");
  return server.Terminate() == 0 && flat;
}

}  // namespace
}  // namespace pathfinder::test

int main(int argc, char** argv) try {
  int seconds = 600;
  if (argc > 2 || (argc == 2 && (!absl::SimpleAtoi(argv[1], &seconds) || seconds < 1))) {
    absl::FPrintF(stderr, "usage: soak [SECONDS]\n");
    return 2;
  }
  const bool within_limit = pathfinder::test::PressOnAPod();
  return pathfinder::test::Soak(absl::Seconds(seconds)) && within_limit ? 0 : 1;
} catch (const std::exception& error) {
  absl::FPrintF(stderr, "soak: %s\n", error.what());
  return 1;
}
