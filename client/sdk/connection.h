#ifndef PATHFINDER_CLIENT_SDK_CONNECTION_H_
#define PATHFINDER_CLIENT_SDK_CONNECTION_H_

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <string>
#include <thread>
#include <variant>

#include "absl/status/status.h"
#include "client/sdk/channels.h"
#include "client/sdk/mutex.h"
#include "client/sdk/outgoing.h"
#include "grpcpp/completion_queue.h"
#include "pathfinder/client.h"

namespace pathfinder::internal {

// Where a reply goes: parsed, or as its bytes.
using Response = std::variant<google::protobuf::Message*, std::string*>;

// Runs calls and their retries, with a thread that finishes the asynchronous ones. Thread-safe.
class Connection {
 public:
  Connection(std::string address, ClientOptions options);
  ~Connection();

  // Runs a call, with its retries, on the caller's thread.
  absl::Status Run(Outgoing request, Response response, const CallOptions& options);

  // `response` must live until `done` has run.
  void Start(Outgoing request, Response response, const CallOptions& options,
             std::function<void(absl::Status)> done);

  const std::string& address() const { return address_; }

 private:
  class Call;

  void FinishCalls();

  const std::string address_;
  const ClientOptions options_;
  const absl::Status options_status_;  // A fault in the options fails every call.
  const Channels channels_;
  grpc::CompletionQueue queue_;

  Mutex mutex_;
  std::condition_variable idle_;
  size_t unfinished_ ABSL_GUARDED_BY(mutex_) = 0;
  std::thread thread_ ABSL_GUARDED_BY(mutex_);  // Started by the first asynchronous call.
};

}  // namespace pathfinder::internal

#endif  // PATHFINDER_CLIENT_SDK_CONNECTION_H_
