// What every subcommand is made of.

#ifndef PATHFINDER_CLIENT_CLI_CORE_COMMAND_H_
#define PATHFINDER_CLIENT_CLI_CORE_COMMAND_H_

#include <functional>
#include <iostream>
#include <memory>
#include <string>

#include "CLI/CLI.hpp"
#include "absl/status/statusor.h"
#include "client/cli/core/output.h"
#include "client/formats/status_macros.h"
#include "pathfinder/client.h"

namespace pathfinder::cli {

// The exit codes.
enum class Exit { kYes = 0, kNo = 1, kError = 2 };

using Result = absl::StatusOr<Exit>;

// The flags common to all subcommands, and a client made from them.
struct Session {
  std::string server;
  ClientOptions options;
  Client client;
  bool json = false;
};

using Action = std::function<Result(const Session&)>;

// `Command` declares its arguments in its constructor, and has `Result Run(const Session&)`.
template <typename Command>
Action ActionOf(CLI::App& app) {
  return [command = std::make_shared<Command>(app)](const Session& session) {
    return command->Run(session);
  };
}

// Prints a command's answer: `response` under --json, else `text` and a line end.
inline void Print(const Session& session, const google::protobuf::Message& response,
                  const std::string& text) {
  std::cout << (session.json ? ToJson(response) : text + '\n');
}

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_CORE_COMMAND_H_
