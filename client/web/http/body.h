#ifndef PATHFINDER_CLIENT_WEB_HTTP_BODY_H_
#define PATHFINDER_CLIENT_WEB_HTTP_BODY_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/web/http/exchange.h"
#include "client/web/http/gzip.h"

namespace pathfinder::web {

// Bodies up to this size are cheap enough to take whatever else is going on.
inline constexpr size_t kSmallBodyBytes = size_t{64} << 10;

// Bytes taken from `room`, which many threads share, until this is destroyed.
class Loan {
 public:
  explicit Loan(std::atomic<int64_t>& room) : room_(room) {}
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan() { room_ += bytes_; }

  // Fails if no room is left. The last to get some may overdraw it, so that no size is too large.
  absl::Status Add(size_t bytes);

 private:
  std::atomic<int64_t>& room_;
  int64_t bytes_ = 0;
};

// Gathers one request's body, within its own limit and the room that all bodies share.
class Body {
 public:
  Body(size_t max_bytes, std::atomic<int64_t>& room) : max_bytes_(max_bytes), loan_(room) {}

  // Fails if the headers already show that the body cannot be taken.
  absl::Status Expect(const Request& request);
  absl::Status Add(absl::string_view bytes);
  absl::StatusOr<std::string> Finish();

 private:
  absl::Status Keep(absl::string_view bytes);
  absl::Status TooLarge(absl::string_view what) const;

  const size_t max_bytes_;
  Loan loan_;
  size_t received_ = 0;
  std::optional<Inflater> inflater_;
  std::string bytes_;
};

// From Content-Length; the most that there could be, if it comes in chunks.
uint64_t DeclaredBytes(const Request& request);

}  // namespace pathfinder::web

#endif  // PATHFINDER_CLIENT_WEB_HTTP_BODY_H_
