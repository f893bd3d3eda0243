#include "tests/bench/web/http_load.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"

namespace pathfinder::test {
namespace {

int ConnectTo(int port) {
  sockaddr_in address = {};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  const int socket = ::socket(AF_INET, SOCK_STREAM, 0);
  if (connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::runtime_error("cannot connect to the gateway");
  }
  return socket;
}

// Reads what has arrived, and says whether `reply` is now whole.
bool ReadReply(int socket, std::string& reply) {
  std::array<char, 1 << 16> block;
  const ssize_t size = recv(socket, block.data(), block.size(), 0);
  if (size <= 0) throw std::runtime_error("the gateway closed a connection");
  reply.append(block.data(), size);
  const size_t body = reply.find("\r\n\r\n");
  if (body == std::string::npos) return false;
  if (!absl::StartsWith(reply, "HTTP/1.1 200")) throw std::runtime_error(reply);
  constexpr absl::string_view kLength = "Content-Length: ";
  const char* length = &reply.at(reply.find(std::string(kLength)) + kLength.size());
  return reply.size() == body + 4 + std::strtoul(length, nullptr, 10);
}

}  // namespace

HttpCallers::HttpCallers(int port, size_t count) {
  while (sockets_.size() < count) sockets_.push_back(ConnectTo(port));
}

HttpCallers::~HttpCallers() {
  for (const int socket : sockets_) close(socket);
}

size_t HttpCallers::Drive(const Load& load, const std::string& content_type) const {
  size_t sent = 0;
  const auto send_next = [&](int socket) {
    const std::string& body = load.requests[sent++ % load.requests.size()];
    const std::string request = absl::StrCat(
        "POST ", load.path, " HTTP/1.1\r\nHost: localhost\r\nContent-Type: ", content_type,
        "\r\nContent-Length: ", body.size(), "\r\n\r\n", body);
    send(socket, request.data(), request.size(), MSG_NOSIGNAL);
  };
  const absl::Time end = absl::Now() + *load.duration;
  std::vector<pollfd> connections;
  std::vector<std::string> replies(sockets_.size());
  for (const int socket : sockets_) {
    connections.push_back({.fd = socket, .events = POLLIN, .revents = 0});
    send_next(socket);
  }
  for (size_t open = connections.size(); open > 0;) {
    if (poll(connections.data(), connections.size(), absl::ToInt64Milliseconds(load.timeout)) ==
        0) {
      throw std::runtime_error("the gateway does not answer");
    }
    for (size_t i = 0; i < connections.size(); ++i) {
      int& socket = connections[i].fd;
      if (connections[i].revents == 0 || !ReadReply(socket, replies[i])) continue;
      replies[i].clear();
      if (absl::Now() < end) {
        send_next(socket);
      } else {
        socket = -1;  // Which poll passes over.
        --open;
      }
    }
  }
  return sent;
}

}  // namespace pathfinder::test
