#include "server/runtime/logging.h"

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "nlohmann/json.hpp"
#include "spdlog/sinks/stdout_sinks.h"
#include "spdlog/spdlog.h"

namespace pathfinder {
namespace {

std::string EscapeControls(absl::string_view text) {
  std::string escaped;
  for (const char& c : text) {
    escaped += absl::ascii_iscntrl(c) ? absl::CHexEscape({&c, 1}) : std::string(1, c);
  }
  return escaped;
}

class LineFormatter final : public spdlog::formatter {
 public:
  explicit LineFormatter(LogFormat format) : format_(format) {}

  void format(const spdlog::details::log_msg& event, spdlog::memory_buf_t& out) override {
    const std::string time =
        absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::FromChrono(event.time), absl::UTCTimeZone());
    const std::string level = spdlog::level::to_string_view(event.level).data();
    const std::string message(event.payload.data(), event.payload.size());
    const std::string line =
        format_ == LogFormat::kText
            ? absl::StrCat(time, " ", level, " ", EscapeControls(message))
            : nlohmann::json{{"time", time}, {"level", level}, {"message", message}}.dump(
                  -1, ' ', false, nlohmann::json::error_handler_t::replace);
    out.append(line.data(), line.data() + line.size());
    out.push_back('\n');
  }

  std::unique_ptr<spdlog::formatter> clone() const override { return MakeLogFormatter(format_); }

 private:
  LogFormat format_;
};

}  // namespace

std::unique_ptr<spdlog::formatter> MakeLogFormatter(LogFormat format) {
  return std::make_unique<LineFormatter>(format);
}

void StartLogging(LogFormat format, spdlog::level::level_enum level) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("pathfinder"));
  spdlog::set_formatter(MakeLogFormatter(format));
  spdlog::set_level(level);
}

}  // namespace pathfinder
