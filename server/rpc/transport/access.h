// Who may call what: TLS for the connection, bearer tokens for each call.

#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_ACCESS_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_ACCESS_H_

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace grpc {
class ServerCredentials;
}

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

// Paths of PEM files. All are empty for plain text.
struct TlsFiles {
  std::string certificate;
  std::string key;
  std::string client_ca;  // If set, callers need a certificate that it has signed.
};

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> LoadCredentials(const TlsFiles& files);

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_ACCESS_H_
