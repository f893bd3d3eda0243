// Messages to and from bytes, within the API's limits.

#ifndef PATHFINDER_SERVER_RPC_WIRE_H_
#define PATHFINDER_SERVER_RPC_WIRE_H_

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"

namespace pathfinder::rpc {

// For every call but an upload or an edit.
inline constexpr size_t kMaxRequestBytes = size_t{16} << 20;

// Lists that are too long are refused before they are parsed: two bytes on the wire can become a
// hundred in memory.
absl::Status Parse(absl::string_view bytes, google::protobuf::Message& message);

// OUT_OF_RANGE if `bytes` is more than a reply may have.
absl::Status CheckReplySize(size_t bytes);

absl::StatusOr<std::string> SerializeReply(const google::protobuf::Message& reply);

// The message of `status` as short ASCII. Clients drop long headers and reject bad UTF-8.
std::string MessageForCaller(const absl::Status& status);

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_WIRE_H_
