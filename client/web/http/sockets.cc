#include "client/web/http/sockets.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace pathfinder::web {

absl::string_view HostOf(absl::string_view authority) {
  if (absl::StartsWith(authority, "[")) return authority.substr(1, authority.find(']') - 1);
  return authority.substr(0, authority.rfind(':'));
}

bool IsIpAddress(const std::string& host) {
  in6_addr address;
  return inet_pton(AF_INET, host.c_str(), &address) == 1 ||
         inet_pton(AF_INET6, host.c_str(), &address) == 1;
}

absl::StatusOr<Listener> Listen(const std::string& address) {
  const std::string host(HostOf(address));
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  if (host.empty() || colon == std::string::npos ||
      !absl::SimpleAtoi(address.substr(colon + 1), &port) || port > UINT16_MAX) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot listen on '", address, "': write HOST:PORT, as in 127.0.0.1:8080"));
  }
  const auto failure = [&](const char* cause) {
    return absl::FailedPreconditionError(absl::StrCat("cannot listen on ", address, ": ", cause));
  };
  addrinfo hints = {};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found)) {
    return failure(gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);

  const int socket = ::socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int yes = 1;
  if (socket < 0 || setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
      bind(socket, found->ai_addr, found->ai_addrlen) != 0 || listen(socket, SOMAXCONN) != 0 ||
      getsockname(socket, found->ai_addr, &found->ai_addrlen) != 0) {
    absl::Status status = failure(std::strerror(errno));
    close(socket);
    return status;
  }
  if (found->ai_family == AF_INET6) {
    const auto& bound = *reinterpret_cast<const sockaddr_in6*>(found->ai_addr);
    return Listener{socket, ntohs(bound.sin6_port), IN6_IS_ADDR_LOOPBACK(&bound.sin6_addr) != 0};
  }
  const auto& bound = *reinterpret_cast<const sockaddr_in*>(found->ai_addr);
  return Listener{socket, ntohs(bound.sin_port),
                  ntohl(bound.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET};
}

void Linger(int socket, std::chrono::milliseconds time) {
  const auto end = std::chrono::steady_clock::now() + time;
  shutdown(socket, SHUT_WR);
  std::array<char, 1 << 16> discarded;
  pollfd readable = {.fd = socket, .events = POLLIN, .revents = 0};
  while (std::chrono::steady_clock::now() < end) {
    if (poll(&readable, 1, /*timeout=*/50) > 0 &&
        recv(socket, discarded.data(), discarded.size(), MSG_DONTWAIT) <= 0) {
      return;
    }
  }
}

}  // namespace pathfinder::web
