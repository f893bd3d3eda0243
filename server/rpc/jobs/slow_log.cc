#include "server/rpc/jobs/slow_log.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "google/protobuf/util/json_util.h"
#include "spdlog/spdlog.h"

namespace pathfinder::rpc {

void SlowLog::Note(const google::protobuf::Message& request, uint64_t map_version,
                   const absl::Status& status, SteadyClock::duration elapsed) {
  if (threshold_.count() == 0 || elapsed < threshold_ || !TakeLine()) return;

  constexpr size_t kMaxLoggedBytes = size_t{256} << 10;
  std::string json;
  if (request.ByteSizeLong() > kMaxLoggedBytes ||
      !google::protobuf::util::MessageToJsonString(request, &json).ok()) {
    json = absl::StrCat("(", request.ByteSizeLong(), " bytes, too long to log)");
  }
  const std::string rpc(absl::StripSuffix(request.GetDescriptor()->name(), "Request"));
  spdlog::warn("slow search: rpc={} millis={:.1f} status={} map_version={} request={}", rpc,
               1000 * InSeconds(elapsed), absl::StatusCodeToString(status.code()), map_version,
               json);
}

bool SlowLog::TakeLine() {
  constexpr int kLinesPerSecond = 10;
  const MutexLock lock(mutex_);
  if (const auto now = SteadyClock::now(); now >= second_ends_) {
    second_ends_ = now + std::chrono::seconds(1);
    lines_in_second_ = 0;
  }
  return ++lines_in_second_ <= kLinesPerSecond;
}

}  // namespace pathfinder::rpc
