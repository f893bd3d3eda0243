// The gRPC server: its port, its connections, and the network threads that move calls along.

#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_LISTENER_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_LISTENER_H_

#include <chrono>
#include <cstddef>
#include <deque>
#include <future>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/status.h"
#include "grpcpp/server.h"
#include "server/rpc/transport/call.h"
#include "server/runtime/metrics.h"

namespace pathfinder::rpc {

class Listener {
 public:
  struct Options {
    std::string address;  // HOST:PORT
    std::shared_ptr<grpc::ServerCredentials> credentials;
    size_t threads = 1;
    size_t buffer_bytes = 0;                         // For requests that have partly arrived.
    std::chrono::milliseconds max_connection_age{};  // 0: no limit.
  };

  // `shared`, `metrics` and whatever the methods refer to outlive the listener.
  Listener(const std::vector<Method>& methods, SharedCallState& shared, Metrics& metrics);

  // Cancels the calls that remain, and waits until their handlers have let go of them.
  ~Listener();

  // Returns the port.
  absl::StatusOr<int> Start(const Options& options);

  // Closes the port and sends GOAWAY on each connection. Calls that have begun go on.
  void StopAccepting();

  // After StopAccepting: whether every connection has closed within `limit`.
  bool AwaitClosed(std::chrono::milliseconds limit) const;

 private:
  SharedCallState& shared_;
  absl::node_hash_map<std::string, Route> routes_;
  grpc::AsyncGenericService service_;
  std::vector<std::unique_ptr<grpc::ServerCompletionQueue>> queues_;
  std::unique_ptr<grpc::Server> server_;
  std::deque<CallSource> sources_;
  std::vector<std::jthread> threads_;
  std::future<void> closed_;
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_LISTENER_H_
