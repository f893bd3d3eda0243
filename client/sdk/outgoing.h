#ifndef PATHFINDER_CLIENT_SDK_OUTGOING_H_
#define PATHFINDER_CLIENT_SDK_OUTGOING_H_

#include <chrono>
#include <optional>
#include <string>

#include "google/protobuf/message.h"

namespace pathfinder::internal {

// A request, ready to be sent any number of times.
struct Outgoing {
  std::string method;
  std::string bytes;
  // Of a write: how long after an attempt a server is sure to know another for a repeat.
  std::optional<std::chrono::minutes> repeat_for = std::nullopt;
  // Sent in place of the client's token. Empty: no header.
  std::optional<std::string> authorization = std::nullopt;
};

// `request` is one of the API's. A write with no `request_id` gets a random one.
Outgoing Prepare(const google::protobuf::MethodDescriptor& method, std::string request);
Outgoing Prepare(const google::protobuf::Message& request);

}  // namespace pathfinder::internal

#endif  // PATHFINDER_CLIENT_SDK_OUTGOING_H_
