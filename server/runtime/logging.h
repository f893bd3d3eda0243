// The server's log: one line an event, written through spdlog's default logger.

#ifndef PATHFINDER_SERVER_RUNTIME_LOGGING_H_
#define PATHFINDER_SERVER_RUNTIME_LOGGING_H_

#include <memory>

#include "spdlog/formatter.h"

namespace pathfinder {

enum class LogFormat { kText, kJson };

// Whatever a message holds, it stays on one line, and in JSON it stays one string.
std::unique_ptr<spdlog::formatter> MakeLogFormatter(LogFormat format);

// Sends the default logger to standard error.
void StartLogging(LogFormat format, spdlog::level::level_enum level);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_RUNTIME_LOGGING_H_
