#include "server/rpc/transport/library_logs.h"

#include <string_view>

#include "spdlog/spdlog.h"

// Both libraries moved to Abseil's logging in releases that came after it did.
#if __has_include("absl/log/log_sink.h")
#define PATHFINDER_HAS_ABSL_LOG
#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"
#else
#include <string>

#include "google/protobuf/stubs/logging.h"
#include "grpc/support/log.h"
#endif

namespace pathfinder::rpc {

#ifdef PATHFINDER_HAS_ABSL_LOG

void CaptureLibraryLogs() {
  static struct : absl::LogSink {
    void Send(const absl::LogEntry& entry) override {
      spdlog::log(entry.log_severity() == absl::LogSeverity::kInfo ? spdlog::level::debug
                                                                   : spdlog::level::warn,
                  "grpc: {}", std::string_view(entry.text_message()));
    }
  } sink;
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kFatal);
  absl::AddLogSink(&sink);
}

#else

void CaptureLibraryLogs() {
  gpr_set_log_function([](gpr_log_func_args* event) {
    spdlog::log(
        event->severity == GPR_LOG_SEVERITY_ERROR ? spdlog::level::warn : spdlog::level::info,
        "grpc: {}", event->message);
  });
  // Short of a crash, protobuf only complains of bad requests, and their callers are told.
  google::protobuf::SetLogHandler(
      [](google::protobuf::LogLevel level, const char*, int, const std::string& message) {
        spdlog::log(level == google::protobuf::LOGLEVEL_FATAL ? spdlog::level::critical
                                                              : spdlog::level::debug,
                    "protobuf: {}", message);
      });
}

#endif

}  // namespace pathfinder::rpc
