// TLS for the server's connections.

#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_CERTIFICATES_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_CERTIFICATES_H_

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "server/base/mutex.h"

namespace grpc {
class ServerCredentials;
}

namespace pathfinder::rpc {

// Paths of PEM files. All are empty for plain text.
struct TlsFiles {
  std::string certificate;
  std::string key;
  std::string client_ca;  // If set, callers need a certificate that it has signed.
};

// Thread-safe.
class Certificates {
 public:
  explicit Certificates(TlsFiles files) : files_(std::move(files)) {}

  // Reads the files, for connections made from now on. If it fails, nothing changes.
  absl::Status Load();

  // For one server, which this outlives. Load comes first.
  std::shared_ptr<grpc::ServerCredentials> MakeCredentials();

  bool in_use() const { return !files_.certificate.empty(); }

 private:
  struct Pem {
    std::string certificate;
    std::string key;
    std::string client_ca;
  };

  std::optional<Pem> TakeUnused();

  const TlsFiles files_;
  Mutex mutex_;
  std::optional<Pem> unused_ ABSL_GUARDED_BY(mutex_);  // Loaded, and not yet given to gRPC.
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_CERTIFICATES_H_
