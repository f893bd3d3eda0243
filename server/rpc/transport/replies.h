// Replies and errors to bytes, within the API's limits.

#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_REPLIES_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_REPLIES_H_

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"

namespace pathfinder::rpc {

// OUT_OF_RANGE if `bytes` is more than a reply may have.
absl::Status CheckReplySize(size_t bytes);

absl::StatusOr<std::string> SerializeReply(const google::protobuf::Message& reply);

// The message of `status` as short ASCII. Clients drop long headers and reject bad UTF-8.
std::string MessageForCaller(const absl::Status& status);

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_REPLIES_H_
