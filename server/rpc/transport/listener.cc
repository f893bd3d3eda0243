#include "server/rpc/transport/listener.h"

#include <pthread.h>

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/resource_quota.h"
#include "grpcpp/server_builder.h"
#include "server/base/status_macros.h"

namespace pathfinder::rpc {

namespace {

int InMilliseconds(std::chrono::milliseconds duration) {
  return static_cast<int>(std::min<int64_t>(duration.count(), INT_MAX));
}

void ConfigureConnections(const Listener::Options& options, grpc::ServerBuilder& builder) {
  using std::chrono::minutes;
  using std::chrono::seconds;
  // Otherwise a second server would silently share the port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
  // Pings find a peer that vanished while it held a turn or a reply. Callers may ping too.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, InMilliseconds(minutes(1)));
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             InMilliseconds(seconds(5)));
  if (options.max_connection_age.count() > 0) {
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                               InMilliseconds(options.max_connection_age));
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_GRACE_MS, InMilliseconds(minutes(10)));
  }
  constexpr int kReflectionThreads = 16;
  builder.SetResourceQuota(
      grpc::ResourceQuota().Resize(options.buffer_bytes).SetMaxThreads(kReflectionThreads));
}

void Poll(grpc::CompletionQueue& queue) {
  pthread_setname_np(pthread_self(), "network");
  void* tag = nullptr;
  bool ok = false;
  while (queue.Next(&tag, &ok)) Call::Dispatch(tag, ok);
}

}  // namespace

Listener::Listener(std::vector<Method> methods, SharedCallState& shared, Metrics& metrics)
    : methods_(std::move(methods)), shared_(shared) {
  for (const Method& method : methods_) {
    metrics_.emplace_back(metrics, method.path.substr(method.path.rfind('/') + 1));
  }
}

absl::StatusOr<int> Listener::Start(const Options& options) {
  ASSIGN_OR_RETURN(const auto credentials, LoadCredentials(options.tls));
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  int port = 0;
  builder.AddListeningPort(options.address, credentials, &port);
  ConfigureConnections(options, builder);
  builder.SetMaxReceiveMessageSize(static_cast<int>(
      std::ranges::max(methods_, {}, &Method::max_request_bytes).max_request_bytes));
  for (size_t i = 0; i < options.threads; ++i) queues_.push_back(builder.AddCompletionQueue());

  for (size_t i = 0; i < methods_.size(); ++i) {
    const std::string& path = methods_[i].path;
    std::unique_ptr<RawService>& service = services_[path.substr(0, path.rfind('/'))];
    if (service == nullptr) {
      service = std::make_unique<RawService>();
      builder.RegisterService(service.get());
    }
    const int index = service->Add(path);
    for (const auto& queue : queues_) {
      sources_.push_back({methods_[i], metrics_[i], shared_,
                          [raw = service.get(), index, events = queue.get()](
                              grpc::ServerContext& context, RawStream& stream, void* tag) {
                            raw->RequestAsyncBidiStreaming(index, &context, &stream, events, events,
                                                           tag);
                          }});
    }
  }

  server_ = builder.BuildAndStart();
  if (server_ == nullptr) {
    return absl::UnavailableError(absl::StrCat(
        "cannot listen on ", options.address,
        ": the port is already in use or not permitted, or the address is not this machine's"));
  }
  // One read from a socket can bring many calls. Those that find no one waiting take a slower path.
  constexpr int kAwaitedCalls = 16;
  for (const CallSource& source : sources_) {
    for (int i = 0; i < kAwaitedCalls; ++i) Call::Await(source);
  }
  for (const auto& queue : queues_) threads_.emplace_back(Poll, std::ref(*queue));
  return port;
}

Listener::~Listener() {
  if (server_ == nullptr) return;
  server_->Shutdown(std::chrono::system_clock::now());
  while (shared_.alive > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  for (const auto& queue : queues_) queue->Shutdown();
  threads_.clear();
}

}  // namespace pathfinder::rpc
