#ifndef PATHFINDER_CLIENT_CLI_ARGUMENTS_CONNECTION_FLAGS_H_
#define PATHFINDER_CLIENT_CLI_ARGUMENTS_CONNECTION_FLAGS_H_

#include <string>

#include "client/cli/core/command.h"

namespace pathfinder::cli {

// The text of the file that `flag` names; empty if it names none.
absl::StatusOr<std::string> ReadPem(absl::string_view flag, const std::string& file);

// Where the server is, and how to be let in.
class ConnectionFlags {
 public:
  explicit ConnectionFlags(CLI::App& app);

  const std::string& server() const { return server_; }
  absl::StatusOr<ClientOptions> Options() const;

 private:
  std::string server_ = "127.0.0.1:50051";
  std::string timeout_ = "60s";
  std::string token_;
  bool tls_ = false;
  std::string ca_file_;
  std::string cert_file_;
  std::string key_file_;
};

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_ARGUMENTS_CONNECTION_FLAGS_H_
