#include "server/rpc/transport/sockets.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <system_error>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace pathfinder::rpc {
namespace {

// Any of them may be closed, and its number reused, at any time.
std::vector<int> OpenDescriptors() {
  std::vector<int> descriptors;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc/self/fd", error), end;
       !error && entry != end; entry.increment(error)) {
    if (int number = 0; absl::SimpleAtoi(entry->path().filename().string(), &number)) {
      descriptors.push_back(number);
    }
  }
  return descriptors;
}

// Empty unless `descriptor` is a connected IP socket.
std::string PeerOfSocket(int descriptor) {
  union {
    sockaddr_in6 v6;
    sockaddr_in v4;
    sockaddr any;
  } address{};
  socklen_t size = sizeof(address);
  if (getpeername(descriptor, &address.any, &size) != 0) return "";
  std::array<char, INET6_ADDRSTRLEN> host{};
  const auto ipv4 = [&](const void* bytes, in_port_t port) {
    return absl::StrCat("ipv4:", inet_ntop(AF_INET, bytes, host.data(), host.size()), ":",
                        ntohs(port));
  };
  if (address.any.sa_family == AF_INET) return ipv4(&address.v4.sin_addr, address.v4.sin_port);
  if (address.any.sa_family != AF_INET6) return "";
  const in6_addr& ip = address.v6.sin6_addr;
  if (IN6_IS_ADDR_V4MAPPED(&ip)) return ipv4(&ip.s6_addr[12], address.v6.sin6_port);
  return absl::StrCat("ipv6:%5B", inet_ntop(AF_INET6, &ip, host.data(), host.size()),
                      "%5D:", ntohs(address.v6.sin6_port));
}

}  // namespace

absl::flat_hash_map<std::string, SocketTraffic> TrafficByPeer() {
  absl::flat_hash_map<std::string, SocketTraffic> traffic;
  for (const int descriptor : OpenDescriptors()) {
    tcp_info info{};
    socklen_t size = sizeof(info);
    if (getsockopt(descriptor, IPPROTO_TCP, TCP_INFO, &info, &size) != 0) continue;
    traffic[PeerOfSocket(descriptor)] = {static_cast<int64_t>(info.tcpi_bytes_received),
                                         static_cast<int64_t>(info.tcpi_bytes_acked)};
  }
  return traffic;
}

void HangUpOn(absl::string_view peer) {
  for (const int descriptor : OpenDescriptors()) {
    if (PeerOfSocket(descriptor) != peer) continue;
    // A copy cannot turn into another socket between the check and the shutdown.
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (copy < 0) continue;
    if (PeerOfSocket(copy) == peer) shutdown(copy, SHUT_RDWR);
    close(copy);
  }
}

}  // namespace pathfinder::rpc
