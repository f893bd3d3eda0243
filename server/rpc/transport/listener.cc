#include "server/rpc/transport/listener.h"

#include <pthread.h>

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "grpc/grpc.h"
#include "grpcpp/resource_quota.h"
#include "grpcpp/server_builder.h"

namespace pathfinder::rpc {

namespace {

int InMilliseconds(std::chrono::milliseconds duration) {
  return static_cast<int>(std::min<int64_t>(duration.count(), INT_MAX));
}

void ConfigureConnections(const Listener::Options& options, grpc::ServerBuilder& builder) {
  using std::chrono::minutes;
  // Otherwise a second server would silently share the port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);  // Call does that.
  // Pings find a peer that has vanished. A caller may ping as often as it likes, with no call open.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, InMilliseconds(minutes(1)));
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0);
  if (options.max_connection_age.count() > 0) {
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                               InMilliseconds(options.max_connection_age));
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_GRACE_MS, InMilliseconds(minutes(10)));
  }
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(options.buffer_bytes));
}

void Poll(grpc::CompletionQueue& queue) {
  pthread_setname_np(pthread_self(), "network");
  void* tag = nullptr;
  bool ok = false;
  while (queue.Next(&tag, &ok)) Call::Dispatch(tag, ok);
}

}  // namespace

Listener::Listener(const std::vector<Method>& methods, SharedCallState& shared, Metrics& metrics)
    : shared_(shared) {
  for (const Method& method : methods) routes_.try_emplace(method.path, method, metrics);
}

absl::StatusOr<int> Listener::Start(const Options& options) {
  grpc::ServerBuilder builder;
  int port = 0;
  builder.AddListeningPort(options.address, options.credentials, &port);
  ConfigureConnections(options, builder);
  size_t largest_request = 0;
  for (const auto& [path, route] : routes_) {
    largest_request = std::max(largest_request, route.method.max_request_bytes);
  }
  builder.SetMaxReceiveMessageSize(static_cast<int>(largest_request));
  builder.RegisterAsyncGenericService(&service_);
  for (size_t i = 0; i < options.threads; ++i) {
    queues_.push_back(builder.AddCompletionQueue());
    sources_.push_back({service_, *queues_.back(), routes_, shared_});
  }

  server_ = builder.BuildAndStart();
  if (server_ == nullptr) {
    return absl::UnavailableError(absl::StrCat(
        "cannot listen on ", options.address,
        ": the port is already in use or not permitted, or the address is not this machine's"));
  }
  // One read from a socket can bring many calls. Those that find no one waiting take a slower path.
  constexpr int kAwaitedCalls = 64;
  for (const CallSource& source : sources_) {
    for (int i = 0; i < kAwaitedCalls; ++i) Call::Await(source);
  }
  for (const auto& queue : queues_) threads_.emplace_back(Poll, std::ref(*queue));
  return port;
}

void Listener::StopAccepting() {
  closed_ = std::async(std::launch::async, [this] { server_->Shutdown(); });
}

bool Listener::AwaitClosed(std::chrono::milliseconds limit) const {
  return closed_.wait_for(limit) == std::future_status::ready;
}

Listener::~Listener() {
  if (server_ == nullptr) return;
  if (!closed_.valid()) StopAccepting();
  while (!AwaitClosed(std::chrono::milliseconds(5))) {
    grpc_server_cancel_all_calls(server_->c_server());
  }
  while (shared_.alive > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  for (const auto& queue : queues_) queue->Shutdown();
  threads_.clear();
}

}  // namespace pathfinder::rpc
