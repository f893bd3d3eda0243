#include "tests/e2e/raw_connection.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <stdexcept>

#include "absl/strings/str_cat.h"

namespace pathfinder::test {
namespace {

constexpr uint8_t kEndStreamFlag = 1;
constexpr uint8_t kAckFlag = 1;
constexpr uint8_t kEndHeadersFlag = 4;

std::string BigEndian(uint64_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
  return text;
}

uint32_t FromBigEndian(absl::string_view bytes) {
  uint32_t value = 0;
  for (const unsigned char byte : bytes) value = value << 8 | byte;
  return value;
}

}  // namespace

std::string MessagePrefix(size_t size, bool compressed) {
  return BigEndian(compressed ? 1 : 0, 1) + BigEndian(size, 4);
}

RawConnection::RawConnection(const std::string& address)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const size_t colon = address.find(':');
  sockaddr_in server{};
  server.sin_family = AF_INET;
  server.sin_port = htons(std::stoi(address.substr(colon + 1)));
  inet_pton(AF_INET, address.substr(0, colon).c_str(), &server.sin_addr);
  const timeval patience = {60, 0};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
  if (connect(socket_, reinterpret_cast<sockaddr*>(&server), sizeof(server)) != 0) {
    close(socket_);
    throw std::runtime_error("cannot connect to " + address);
  }
  const absl::string_view preface = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
  send(socket_, preface.data(), preface.size(), MSG_NOSIGNAL);
  constexpr int kInitialWindowSetting = 4;
  const std::string window = BigEndian(1 << 30, 4);
  Write(Frame::kSettings, 0, 0, BigEndian(kInitialWindowSetting, 2) + window);
  Write(Frame::kWindowUpdate, 0, 0, window);
  Await(Frame::kSettings);
  Write(Frame::kSettings, kAckFlag, 0, "");
}

RawConnection::~RawConnection() { close(socket_); }

uint32_t RawConnection::Open(const std::string& path, const Headers& headers) {
  Headers all = {{":method", "POST"},
                 {":scheme", "http"},
                 {":authority", "test"},
                 {":path", path},
                 {"te", "trailers"}};
  all.insert(all.end(), headers.begin(), headers.end());
  std::string block;
  for (const auto& [name, value] : all) {  // HPACK's literals, each under 127 bytes.
    absl::StrAppend(&block, BigEndian(name.size(), 2), name, BigEndian(value.size(), 1), value);
  }
  Write(Frame::kHeaders, kEndHeadersFlag, next_stream_, block);
  return std::exchange(next_stream_, next_stream_ + 2);
}

void RawConnection::Send(uint32_t stream, absl::string_view bytes, bool last) const {
  constexpr size_t kMaxFrame = 16384;
  for (; bytes.size() > kMaxFrame; bytes.remove_prefix(kMaxFrame)) {
    Write(Frame::kData, 0, stream, bytes.substr(0, kMaxFrame));
  }
  Write(Frame::kData, last ? kEndStreamFlag : 0, stream, bytes);
}

void RawConnection::Ping() const { Write(Frame::kPing, 0, 0, "pingpong"); }

std::string RawConnection::Await(Frame type, uint32_t stream) const {
  while (true) {
    Received frame = Read();
    if (frame.type == type && frame.stream == stream) return std::move(frame.payload);
  }
}

std::string RawConnection::AwaitReply(uint32_t stream) const {
  std::string reply;
  while (true) {
    const Received frame = Read();
    if (frame.stream != stream || frame.type == Frame::kWindowUpdate) continue;
    reply += frame.payload;
    if (frame.type == Frame::kReset || (frame.flags & kEndStreamFlag) != 0) return reply;
  }
}

// A write that fails shows at the next read.
void RawConnection::Write(Frame type, uint8_t flags, uint32_t stream,
                          absl::string_view payload) const {
  const std::string frame =
      absl::StrCat(BigEndian(payload.size(), 3), BigEndian(static_cast<uint8_t>(type), 1),
                   BigEndian(flags, 1), BigEndian(stream, 4), payload);
  send(socket_, frame.data(), frame.size(), MSG_NOSIGNAL);
}

std::string RawConnection::ReadBytes(size_t count) const {
  std::string bytes(count, '\0');
  for (size_t got = 0; got < count;) {
    const ssize_t more = recv(socket_, bytes.data() + got, count - got, 0);
    if (more <= 0) throw std::runtime_error("the connection ended or fell silent");
    got += more;
  }
  return bytes;
}

RawConnection::Received RawConnection::Read() const {
  const std::string head = ReadBytes(9);
  return {static_cast<Frame>(head[3]), static_cast<uint8_t>(head[4]), FromBigEndian(head.substr(5)),
          ReadBytes(FromBigEndian(head.substr(0, 3)))};
}

}  // namespace pathfinder::test
