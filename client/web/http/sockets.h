#ifndef PATHFINDER_CLIENT_WEB_HTTP_SOCKETS_H_
#define PATHFINDER_CLIENT_WEB_HTTP_SOCKETS_H_

#include <chrono>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace pathfinder::web {

// "name" of "name:80" or of "name", and "::1" of "[::1]:80".
absl::string_view HostOf(absl::string_view authority);

bool IsIpAddress(const std::string& host);

struct Listener {
  int socket;  // The caller's to close.
  int port;
  bool on_loopback;
};

// `address` is HOST:PORT. Port 0 picks a free one.
absl::StatusOr<Listener> Listen(const std::string& address);

// Discards what the peer is still sending, until it stops or `time` is up. Closing a socket that
// has unread bytes resets it, and the peer may then lose the response.
void Linger(int socket, std::chrono::milliseconds time);

}  // namespace pathfinder::web

#endif  // PATHFINDER_CLIENT_WEB_HTTP_SOCKETS_H_
