// GoogleTest helpers for absl::Status and absl::StatusOr.

#ifndef PATHFINDER_TESTS_SUPPORT_STATUS_MATCHERS_H_
#define PATHFINDER_TESTS_SUPPORT_STATUS_MATCHERS_H_

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gmock/gmock.h"

namespace pathfinder::test {

inline absl::Status StatusOf(const absl::Status& status) { return status; }

template <typename T>
absl::Status StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

// Matches a failure with `code` whose message contains `text`.
MATCHER_P2(FailsWith, code, text, absl::StatusCodeToString(code) + " mentioning '" + text + "'") {
  const absl::Status status = StatusOf(arg);
  *result_listener << "which is " << status;
  return status.code() == code && std::string(status.message()).find(text) != std::string::npos;
}

inline auto IsRefused(const char* text) {
  return FailsWith(absl::StatusCode::kInvalidArgument, text);
}

}  // namespace pathfinder::test

#define ASSERT_OK(result) ASSERT_EQ(::pathfinder::test::StatusOf(result), absl::OkStatus())
#define EXPECT_OK(result) EXPECT_EQ(::pathfinder::test::StatusOf(result), absl::OkStatus())

#endif  // PATHFINDER_TESTS_SUPPORT_STATUS_MATCHERS_H_
