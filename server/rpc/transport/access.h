// Who may call what: a bearer token for each call.

#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_ACCESS_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_ACCESS_H_

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/base/mutex.h"

namespace pathfinder::rpc {

// Each includes those before it.
enum class Permission { kNone, kRead, kWrite };

// Immutable, and so thread-safe. It keeps only digests, and no message of its own holds a token.
class Tokens {
 public:
  // Lets every caller do everything.
  Tokens() = default;

  // A line is a token and "read-only" or "read-write". Lines that start with # are comments.
  static absl::StatusOr<Tokens> Load(const std::string& file);

  // `authorization` is the call's header of that name, or empty.
  absl::Status Check(absl::string_view authorization, Permission needed) const;

  bool empty() const { return grants_.empty(); }

 private:
  struct Grant {
    std::array<unsigned char, 32> digest;
    Permission permission;
  };

  Permission PermissionOf(absl::string_view token) const;

  std::vector<Grant> grants_;
};

// The tokens that a file held when it was last loaded. Thread-safe.
class TokenFile {
 public:
  // With an empty path, every caller may do everything.
  explicit TokenFile(std::string path) : path_(std::move(path)) {}

  // Needed before the first Check. If it fails, the tokens stay as they were.
  absl::Status Load();

  absl::Status Check(absl::string_view authorization, Permission needed) const;

  bool in_use() const { return !path_.empty(); }

 private:
  const std::string path_;
  mutable SharedMutex mutex_;
  Tokens tokens_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_ACCESS_H_
