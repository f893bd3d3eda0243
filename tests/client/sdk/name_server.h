#ifndef PATHFINDER_TESTS_CLIENT_SDK_NAME_SERVER_H_
#define PATHFINDER_TESTS_CLIENT_SDK_NAME_SERVER_H_

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <string>
#include <system_error>
#include <thread>

namespace pathfinder::test {

// A DNS server on loopback, for which every name has the one address 127.0.0.`host`.
class NameServer {
 public:
  explicit NameServer(char host) : host_(host) {
    sockaddr_in local{};
    local.sin_family = AF_INET;
    local.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof(local);
    auto* name = reinterpret_cast<sockaddr*>(&local);
    if (bind(socket_, name, size) != 0 || getsockname(socket_, name, &size) != 0) {
      throw std::system_error(errno, std::generic_category(), "listening for DNS");
    }
    address_ = "127.0.0.1:" + std::to_string(ntohs(local.sin_port));
    thread_ = std::thread([this] {
      while (AnswerOne()) {
      }
    });
  }
  NameServer(const NameServer&) = delete;
  NameServer& operator=(const NameServer&) = delete;
  ~NameServer() {
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
  }

  const std::string& address() const { return address_; }
  void PointTo(char host) { host_ = host; }

 private:
  bool AnswerOne() const {
    constexpr size_t kHeaderBytes = 12;
    std::array<char, 512> query{};
    sockaddr_in peer{};
    socklen_t size = sizeof(peer);
    auto* name = reinterpret_cast<sockaddr*>(&peer);
    if (recvfrom(socket_, query.data(), query.size() - 8, 0, name, &size) <= 0) return false;
    // The question is a name that ends in a zero, then a type and a class.
    const size_t name_bytes = std::string(query.data() + kHeaderBytes).size() + 1;
    const std::string question(query.data() + kHeaderBytes, name_bytes + 4);
    const char answers = question[name_bytes + 1] == 1 ? 1 : 0;  // Only type A has one.
    std::string reply = {query[0], query[1], '\x81', '\x80', 0, 1, 0, answers, 0, 0, 0, 0};
    reply += question;
    if (answers == 1) reply += {'\xc0', 12, 0, 1, 0, 1, 0, 0, 0, 0, 0, 4, 127, 0, 0, host_.load()};
    sendto(socket_, reply.data(), reply.size(), 0, name, size);
    return true;
  }

  const int socket_ = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  std::atomic<char> host_;
  std::string address_;
  std::thread thread_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_CLIENT_SDK_NAME_SERVER_H_
