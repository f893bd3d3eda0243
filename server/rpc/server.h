// Pathfinder's services over gRPC, on top of a catalog.

#ifndef PATHFINDER_SERVER_RPC_SERVER_H_
#define PATHFINDER_SERVER_RPC_SERVER_H_

#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "server/catalog/catalog.h"
#include "server/rpc/server_options.h"

namespace pathfinder::rpc {

class Server {
 public:
  // Serves until it is destroyed. `catalog` outlives it.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options,
                                                       Catalog& catalog);

  ~Server();

  int port() const { return port_; }
  std::optional<int> metrics_port() const;

  // Reads the tokens and the certificates again, keeps the old of either if the new are bad, and
  // logs the outcome. Thread-safe.
  void Reload();

  // Reports NOT_SERVING, serves on for the drain delay, then sends callers away and gives the calls
  // that have begun the grace period to end. Those that do not get UNAVAILABLE.
  void Drain();

 private:
  struct Parts;

  explicit Server(std::unique_ptr<Parts> parts, int port);

  std::unique_ptr<Parts> parts_;
  int port_;
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_SERVER_H_
