// HTTP/2 by hand, for what no gRPC client does: stalling mid-message, not reading, posting JSON.

#ifndef PATHFINDER_TESTS_E2E_RAW_CONNECTION_H_
#define PATHFINDER_TESTS_E2E_RAW_CONNECTION_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"

namespace pathfinder::test {

// What goes before a gRPC message of `size` bytes.
std::string MessagePrefix(size_t size, bool compressed = false);

// It ignores flow control, so it should send less than 64 KiB. It lets the server send any amount.
class RawConnection {
 public:
  using Headers = std::vector<std::pair<std::string, std::string>>;
  enum class Frame : uint8_t {
    kData = 0,
    kHeaders = 1,
    kReset = 3,
    kSettings = 4,
    kPing = 6,
    kGoaway = 7,
    kWindowUpdate = 8,
  };

  // `address` is an IPv4 HOST:PORT. Throws if nothing listens there.
  explicit RawConnection(const std::string& address);
  RawConnection(const RawConnection&) = delete;
  RawConnection& operator=(const RawConnection&) = delete;
  ~RawConnection();

  // Begins a call, and returns its stream.
  uint32_t Open(const std::string& path,
                const Headers& headers = {{"content-type", "application/grpc"}});
  void Send(uint32_t stream, absl::string_view bytes, bool last = false) const;
  void Ping() const;

  // Only these read, and they skip what comes before. They throw if the connection ends or stays
  // silent for a minute.
  std::string Await(Frame type, uint32_t stream = 0) const;  // The payload of the next such frame.
  // The headers, body and trailers, as on the wire. The server writes its messages in plain text.
  std::string AwaitReply(uint32_t stream) const;

 private:
  struct Received {
    Frame type;
    uint8_t flags;
    uint32_t stream;
    std::string payload;
  };

  void Write(Frame type, uint8_t flags, uint32_t stream, absl::string_view payload) const;
  std::string ReadBytes(size_t count) const;
  Received Read() const;

  int socket_;
  uint32_t next_stream_ = 1;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_E2E_RAW_CONNECTION_H_
