#include "tests/bench/service/rig.h"

#include <cmath>
#include <stdexcept>

#include "absl/strings/str_format.h"

namespace pathfinder::test {

void Rig::UploadAndIndex(const v1::UploadMapRequest& upload) const {
  client.Call(upload).value();
  AwaitIndex(upload.map_id());
}

void Rig::AwaitIndex(const std::string& map_id) const {
  const absl::Status status = client.AwaitIndexed(map_id);
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

double Rig::CpuPerCall(const Load& load) const {
  const double before = server.CpuSeconds();
  const LoadResult result = Drive(client, load);
  if (result.Failures() > 0) throw std::runtime_error("calls to " + load.path + " failed");
  return (server.CpuSeconds() - before) / result.Count();
}

namespace {

void PrintLine(const std::string& what, double figure, const std::string& unit,
               const std::string& verdict) {
  if (!std::isfinite(figure)) throw std::runtime_error(what + ": nothing measured");
  absl::PrintF("  %-62s %10.2f %-3s %s\n", what, figure, unit, verdict);
  std::fflush(stdout);
}

}  // namespace

void Report(const std::string& what, double figure, const std::string& unit) {
  PrintLine(what, figure, unit, "");
}

void ReportAtMost(const std::string& what, double figure, const std::string& unit, double target) {
  PrintLine(what, figure, unit,
            absl::StrFormat("target <= %.4g: %s", target, figure <= target ? "met" : "MISSED"));
}

void ReportAtLeast(const std::string& what, double figure, const std::string& unit, double target) {
  PrintLine(what, figure, unit,
            absl::StrFormat("target >= %.4g: %s", target, figure >= target ? "met" : "MISSED"));
}

}  // namespace pathfinder::test
