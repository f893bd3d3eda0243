#include "client/sdk/channels.h"

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"

namespace pathfinder::internal {
namespace {

// The API's limit on a reply, and room for the fields around its bulk.
constexpr int kMaxReceiveBytes = (128 + 1) << 20;
constexpr size_t kLargeRequestBytes = size_t{256} << 10;

constexpr int kPingIntervalMs = 2'000;
constexpr int kQuickPingTimeoutMs = 2'000;
constexpr int kPatientPingTimeoutMs = 20'000;

bool IsOnThisMachine(const std::string& target) {
  const std::string lower_case = absl::AsciiStrToLower(target);
  absl::string_view host = lower_case;
  if (absl::StartsWith(host, "unix-abstract:")) return true;
  for (const char* scheme : {"dns:", "ipv4:", "ipv6:"}) absl::ConsumePrefix(&host, scheme);
  host.remove_prefix(host.rfind('/') + 1);
  if (absl::StartsWith(host, "[::1]") || absl::StartsWith(host, "[::]")) return true;
  host = host.substr(0, host.find_first_of(":,"));
  return host == "localhost" || absl::EndsWith(host, ".localhost") || host == "0.0.0.0" ||
         (absl::StartsWith(host, "127.") && host.find_first_not_of("0123456789.") == host.npos);
}

std::shared_ptr<grpc::Channel> OpenChannel(const std::string& target,
                                           const std::optional<TlsOptions>& tls,
                                           int ping_timeout_ms) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(kMaxReceiveBytes);
  arguments.SetLoadBalancingPolicyName("round_robin");
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // gRPC's own pauses, from one second to two minutes, would outlast the retries.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  // A name is looked up again when a connection ends, by default at most every 30 seconds.
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 500);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kPingIntervalMs);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, ping_timeout_ms);
  arguments.SetInt("grpc.http2.ping_timeout_ms", ping_timeout_ms);  // Its name in newer releases.
  // Calls with short deadlines may all be over whenever a ping is due.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // To a proxy, loopback is the proxy's own machine.
  if (IsOnThisMachine(target)) arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto credentials =
      tls ? grpc::SslCredentials({tls->ca_pem, tls->client_key_pem, tls->client_cert_pem})
          : grpc::InsecureChannelCredentials();
  return grpc::CreateCustomChannel(target, credentials, arguments);
}

}  // namespace

Channels::Channels(const std::string& target, const std::optional<TlsOptions>& tls)
    : quick_(OpenChannel(target, tls, kQuickPingTimeoutMs)),
      patient_(OpenChannel(target, tls, kPatientPingTimeoutMs)),
      idle_reader_([this](const std::stop_token& stop) { ReadWhileIdle(stop); }) {}

const std::shared_ptr<grpc::Channel>& Channels::For(size_t request_bytes) const {
  return request_bytes < kLargeRequestBytes ? quick_ : patient_;
}

// While no thread waits for a call, gRPC 1.51 reads its sockets only every five seconds, and would
// take the answer to a ping for lost. A thread that always waited would slow blocking calls down.
void Channels::ReadWhileIdle(const std::stop_token& stop) const {
  using std::chrono::milliseconds;
  std::mutex mutex;
  std::condition_variable_any sleep;
  std::unique_lock lock(mutex);
  while (!sleep.wait_for(lock, stop, milliseconds(250), [&] { return stop.stop_requested(); })) {
    for (grpc::Channel* channel : {quick_.get(), patient_.get()}) {
      const grpc_connectivity_state state = channel->GetState(/*try_to_connect=*/false);
      if (state == GRPC_CHANNEL_IDLE) continue;
      channel->WaitForStateChange(state, std::chrono::system_clock::now() + milliseconds(2));
    }
  }
}

}  // namespace pathfinder::internal
