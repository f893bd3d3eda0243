#include "server/runtime/logging.h"

#include <string>

#include "gtest/gtest.h"

namespace pathfinder::test {
namespace {

std::string LogLine(LogFormat format, const std::string& message) {
  const spdlog::log_clock::time_point time(std::chrono::milliseconds(1500));
  spdlog::memory_buf_t line;
  MakeLogFormatter(format)->format({time, {}, "", spdlog::level::warn, message}, line);
  return {line.data(), line.size()};
}

TEST(Logging, TextStaysOnOneLine) {
  EXPECT_EQ(LogLine(LogFormat::kText, "a\nb\x1b"), "1970-01-01T00:00:01.500Z warning a\\nb\\x1b\n");
}

TEST(Logging, JsonStaysOneValidString) {
  EXPECT_EQ(LogLine(LogFormat::kJson, "\",\n\xff"), R"({"level":"warning","message":"\",\n)"
                                                    "\uFFFD"
                                                    R"(","time":"1970-01-01T00:00:01.500Z"})"
                                                    "\n");
}

}  // namespace

}  // namespace pathfinder::test
