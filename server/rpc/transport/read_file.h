#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_READ_FILE_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_READ_FILE_H_

#include <fstream>
#include <sstream>
#include <string>

#include "absl/status/statusor.h"

namespace pathfinder::rpc {

inline absl::StatusOr<std::string> ReadFile(const std::string& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) return absl::InvalidArgumentError("cannot read " + file);
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_READ_FILE_H_
