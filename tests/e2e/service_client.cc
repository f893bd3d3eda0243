#include "tests/e2e/service_client.h"

#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "google/protobuf/wrappers.pb.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/generic/generic_stub.h"
#include "tests/e2e/messages.h"

namespace pathfinder::test {

std::string RpcPathOf(const google::protobuf::Message& request) {
  const google::protobuf::Descriptor& type = *request.GetDescriptor();
  return absl::StrCat("/", type.file()->service(0)->full_name(), "/",
                      absl::StripSuffix(type.name(), "Request"));
}

struct PendingCall::State {
  ~State() {
    context.TryCancel();
    queue.Shutdown();
    while (Step()) {
    }
  }

  bool Step() {
    void* tag = nullptr;
    bool ok = false;
    return queue.Next(&tag, &ok);
  }

  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream;
};

void PendingCall::Cancel() { state_->context.TryCancel(); }

std::string PendingCall::Next() {
  grpc::ByteBuffer message;
  state_->stream->Read(&message, this);
  state_->Step();
  grpc::Slice bytes;
  std::ignore = message.DumpToSingleSlice(&bytes);
  return {reinterpret_cast<const char*>(bytes.begin()), bytes.size()};
}

absl::StatusOr<std::string> PendingCall::Wait() {
  std::string reply = Next();
  grpc::Status status;
  state_->stream->Finish(&status, this);
  state_->Step();
  if (status.ok()) return reply;
  return absl::Status(static_cast<absl::StatusCode>(status.error_code()), status.error_message());
}

ServiceClient::ServiceClient(const std::string& address, const Credentials& credentials,
                             Compression compression)
    : token_(credentials.token) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  grpc::ChannelArguments arguments;
  arguments.SetCompressionAlgorithm(static_cast<grpc_compression_algorithm>(compression));
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  channel_ = grpc::CreateCustomChannel(
      address,
      credentials.ca_pem.empty() ? grpc::InsecureChannelCredentials()
                                 : grpc::SslCredentials({credentials.ca_pem, credentials.key_pem,
                                                         credentials.certificate_pem}),
      arguments);
}

PendingCall ServiceClient::Start(const google::protobuf::Message& request,
                                 absl::Duration timeout) const {
  return StartRaw(RpcPathOf(request), request.SerializeAsString(), timeout);
}

PendingCall ServiceClient::StartRaw(const std::string& path, const std::string& request,
                                    absl::Duration timeout) const {
  PendingCall call = Open(path, timeout);
  const grpc::Slice bytes(request);
  call.state_->stream->WriteLast({&bytes, 1}, {}, call.state_.get());
  call.state_->Step();
  return call;
}

PendingCall ServiceClient::Open(const std::string& path, absl::Duration timeout) const {
  const auto call = std::make_shared<PendingCall::State>();
  call->context.set_deadline(absl::ToChronoTime(absl::Now() + timeout));
  if (!token_.empty()) call->context.AddMetadata("authorization", "Bearer " + token_);
  call->stream = grpc::GenericStub(channel_).PrepareCall(&call->context, path, &call->queue);
  call->stream->StartCall(call.get());
  call->Step();
  return PendingCall(call);
}

absl::StatusOr<bool> ServiceClient::Serving(const std::string& service) const {
  // These wrappers are the health messages on the wire.
  google::protobuf::StringValue request;
  request.set_value(service);
  const auto reply = StartRaw("/grpc.health.v1.Health/Check", request.SerializeAsString()).Wait();
  if (!reply.ok()) return reply.status();
  google::protobuf::Int32Value status;
  return status.ParseFromString(*reply) && status.value() == 1;
}

absl::Status ServiceClient::AwaitIndexed(const std::string& map_id) const {
  for (const absl::Time give_up = absl::Now() + kPatience; absl::Now() < give_up;) {
    const auto map = Call(GetRequest(map_id));
    if (!map.ok() || map->map().indexed()) return map.status();
    absl::SleepFor(absl::Milliseconds(10));
  }
  return absl::DeadlineExceededError(map_id + " was never indexed");
}

}  // namespace pathfinder::test
