// This process's TCP connections as the kernel sees them. gRPC shows neither its sockets nor how
// much of a message has moved. A peer is named as grpc::ServerContext::peer names it.

#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_SOCKETS_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_SOCKETS_H_

#include <cstdint>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"

namespace pathfinder::rpc {

struct SocketTraffic {
  int64_t received = 0;
  int64_t sent = 0;  // And acknowledged.
};

// Bytes since each connection began, by peer. Empty without /proc.
absl::flat_hash_map<std::string, SocketTraffic> TrafficByPeer();

// Breaks the connection, which its owner then closes.
void HangUpOn(absl::string_view peer);

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_SOCKETS_H_
