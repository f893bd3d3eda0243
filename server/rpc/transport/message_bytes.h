// The bytes of a message that has arrived. gRPC would inflate a compressed one whole, on a network
// thread, before it checks any limit, so the listener turns that off and these do it instead.

#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_MESSAGE_BYTES_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_MESSAGE_BYTES_H_

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "grpcpp/support/byte_buffer.h"

namespace pathfinder::rpc {

bool IsCompressed(const grpc::ByteBuffer& message);

// The message's size once inflated, or `limit` + 1 as soon as it is known to be greater. Keeps none
// of the bytes, so that room for them can be refused before it is taken.
absl::StatusOr<size_t> PlainSize(const grpc::ByteBuffer& message, size_t limit);

// `plain_size` is from PlainSize, and was within its limit.
std::string PlainBytes(const grpc::ByteBuffer& message, size_t plain_size);

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_MESSAGE_BYTES_H_
