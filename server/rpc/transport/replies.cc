#include "server/rpc/transport/replies.h"

#include <algorithm>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"

namespace pathfinder::rpc {

absl::Status CheckReplySize(size_t bytes) {
  if (bytes <= kMaxReplyBytes) return absl::OkStatus();
  return absl::OutOfRangeError(
      absl::StrFormat("the reply would have at least %d bytes; allowed: at most %d (%d MiB). Ask "
                      "for less at a time",
                      bytes, kMaxReplyBytes, kMaxReplyBytes >> 20));
}

absl::StatusOr<std::string> SerializeReply(const google::protobuf::Message& reply) {
  const size_t size = reply.ByteSizeLong();
  RETURN_IF_ERROR(CheckReplySize(size));
  return WithinMemory([&]() -> absl::StatusOr<std::string> {
    std::string bytes(size, '\0');
    reply.SerializeWithCachedSizesToArray(reinterpret_cast<uint8_t*>(bytes.data()));
    return bytes;
  });
}

std::string MessageForCaller(const absl::Status& status) {
  constexpr size_t kMaxLength = 1000;
  const absl::string_view message = status.message().substr(0, kMaxLength);
  return std::ranges::all_of(message, absl::ascii_isprint)
             ? std::string(message)
             : absl::CHexEscape(message).substr(0, kMaxLength);
}

}  // namespace pathfinder::rpc
