#include "client/sdk/connection.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "grpcpp/alarm.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/impl/codegen/proto_utils.h"

namespace pathfinder::internal {
namespace {

using Clock = std::chrono::system_clock;

// Longer than any call, and short enough to add to the time.
constexpr std::chrono::milliseconds kLongestTimeout = std::chrono::days(365);

absl::Status CheckOptions(const ClientOptions& options) {
  // gRPC aborts the program on metadata that is not printable.
  if (!std::ranges::all_of(options.token, absl::ascii_isgraph)) {
    return absl::InvalidArgumentError("the token may hold only printable ASCII, with no spaces");
  }
  if (options.tls && options.tls->client_cert_pem.empty() != options.tls->client_key_pem.empty()) {
    return absl::InvalidArgumentError("mutual TLS needs both a client certificate and its key");
  }
  return absl::OkStatus();
}

// gRPC tells only in words that a call failed before it was sent. Unknown words cost a retry, never
// safety.
bool NeverSent(const grpc::Status& status) {
  const std::string& text = status.error_message();
  return status.error_code() == grpc::UNAVAILABLE &&
         (absl::StartsWith(text, "connections to all backends failing") ||
          absl::StartsWith(text, "failed to connect to all addresses") ||
          absl::StartsWith(text, "DNS resolution failed") ||
          absl::StartsWith(text, "errors resolving") ||
          absl::StartsWith(text, "empty address list"));
}

std::string WhyNotConnected(const std::string& address, const std::string& detail, bool tls) {
  if (absl::StrContains(detail, "Connection refused")) {
    return absl::StrCat("no server at ", address, " (connection refused)");
  }
  if (absl::StrContains(detail, "resol")) {
    return absl::StrCat("no server at ", address, " (the name does not resolve)");
  }
  const std::string cause = detail.substr(detail.rfind(": ") + 1);
  if (absl::StrContains(detail, "Failed to connect") || absl::StrContains(detail, "No such file")) {
    return absl::StrCat("no server at ", address, " (", absl::StripAsciiWhitespace(cause), ")");
  }
  return absl::StrCat("cannot talk to the server at ", address, " (",
                      absl::StripAsciiWhitespace(cause), "); ",
                      tls ? "check that it uses TLS, its certificate, and any client certificate"
                          : "does it need TLS?");
}

grpc::Status Deliver(grpc::ByteBuffer& reply, Response response) {
  if (auto* const* message = std::get_if<google::protobuf::Message*>(&response)) {
    return grpc::SerializationTraits<google::protobuf::Message>::Deserialize(&reply, *message);
  }
  std::vector<grpc::Slice> slices;
  grpc::Status status = reply.Dump(&slices);
  std::string& bytes = *std::get<std::string*>(response);
  bytes.reserve(reply.Length());
  for (const grpc::Slice& slice : slices) {
    bytes.append(reinterpret_cast<const char*>(slice.begin()), slice.size());
  }
  return status;
}

}  // namespace

// One call's attempts, and the pauses between them. It has one event on `queue` at a time, tagged
// with its own address.
class Connection::Call {
 public:
  Call(Connection& connection, grpc::CompletionQueue& queue, Outgoing request, Response response,
       const CallOptions& options)
      : connection_(connection),
        queue_(queue),
        request_(std::move(request)),
        response_(response),
        deadline_(Clock::now() +
                  std::min(options.timeout.value_or(connection.options_.timeout), kLongestTimeout)),
        backoff_(connection.options_.initial_backoff),
        stop_(options.stop),
        on_stop_(options.stop, [this] { Cancel(); }) {}

  void Begin() {
    const MutexLock lock(mutex_);
    if (connection_.options_status_.ok() && !stop_.stop_requested()) {
      Send();
    } else {
      pause_.emplace().Set(&queue_, Clock::now(), this);
    }
  }

  // Handles the call's event, and gives its status if that was the last.
  std::optional<absl::Status> Proceed() {
    const MutexLock lock(mutex_);
    if (!connection_.options_status_.ok()) return connection_.options_status_;
    if (!pause_ && status_.ok()) {
      status_ = Deliver(reply_, response_);
      return Result();
    }
    if (stop_.stop_requested()) return absl::CancelledError("the call was cancelled");
    if (pause_) {
      Send();
      return std::nullopt;
    }
    thread_local std::minstd_rand random(std::random_device{}());
    const auto retry_time =
        Clock::now() + std::chrono::duration_cast<Clock::duration>(
                           backoff_ * std::uniform_real_distribution(0.8, 1.2)(random));
    if (request_.repeat_for && !NeverSent(status_)) {
      last_repeat_ = std::min(last_repeat_, attempted_at_ + *request_.repeat_for);
    }
    if (!MayRetry() || retry_time >= std::min(deadline_, last_repeat_)) return Result();
    backoff_ = std::min(backoff_ * 2, connection_.options_.max_backoff);
    pause_.emplace().Set(&queue_, retry_time, this);
    return std::nullopt;
  }

  std::function<void(absl::Status)> done;  // Of an asynchronous call.

 private:
  void Send() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    ++attempts_;
    attempted_at_ = Clock::now();
    pause_.reset();
    reader_.reset();
    context_.emplace().set_deadline(deadline_);
    const std::string& token = connection_.options_.token;
    const std::string authorization =
        request_.authorization.value_or(token.empty() ? "" : "Bearer " + token);
    if (!authorization.empty()) context_->AddMetadata("authorization", authorization);
    grpc::Slice bytes(request_.bytes);
    reader_ =
        grpc::GenericStub(connection_.channels_.For(request_.bytes.size()))
            .PrepareUnaryCall(&*context_, request_.method, grpc::ByteBuffer(&bytes, 1), &queue_);
    reader_->StartCall();
    reader_->Finish(&reply_, &status_, this);
  }

  void Cancel() {
    const MutexLock lock(mutex_);
    if (pause_) {
      pause_->Cancel();
    } else if (context_) {
      context_->TryCancel();
    }
  }

  bool MayRetry() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    // A server that is stopping cancels the calls it has not yet picked up. UNKNOWN is never the
    // server's own: it is a reply that a proxy cut short.
    const grpc::StatusCode code = status_.error_code();
    const bool transient =
        code == grpc::UNAVAILABLE || code == grpc::CANCELLED || code == grpc::UNKNOWN;
    return transient && attempts_ < connection_.options_.max_attempts;
  }

  absl::Status Result() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (NeverSent(status_)) {
      return absl::UnavailableError(WhyNotConnected(connection_.address_, status_.error_message(),
                                                    connection_.options_.tls.has_value()));
    }
    return {static_cast<absl::StatusCode>(status_.error_code()), status_.error_message()};
  }

  Connection& connection_;
  grpc::CompletionQueue& queue_;
  const Outgoing request_;
  const Response response_;
  const Clock::time_point deadline_;

  Mutex mutex_;  // A stop request may come from any thread.
  int attempts_ ABSL_GUARDED_BY(mutex_) = 0;
  Clock::time_point attempted_at_ ABSL_GUARDED_BY(mutex_);
  Clock::time_point last_repeat_ ABSL_GUARDED_BY(mutex_) = Clock::time_point::max();
  std::chrono::milliseconds backoff_ ABSL_GUARDED_BY(mutex_);
  std::optional<grpc::Alarm> pause_ ABSL_GUARDED_BY(mutex_);
  std::optional<grpc::ClientContext> context_ ABSL_GUARDED_BY(mutex_);
  std::unique_ptr<grpc::GenericClientAsyncResponseReader> reader_
      ABSL_GUARDED_BY(mutex_);  // Lives in `context_`.
  grpc::ByteBuffer reply_ ABSL_GUARDED_BY(mutex_);
  grpc::Status status_ ABSL_GUARDED_BY(mutex_);

  const std::stop_token stop_;
  const std::stop_callback<std::function<void()>> on_stop_;  // Last, as it uses the rest.
};

Connection::Connection(std::string address, ClientOptions options)
    : address_(std::move(address)),
      options_(std::move(options)),
      options_status_(CheckOptions(options_)),
      channels_(address_, options_.tls) {}

Connection::~Connection() {
  {
    MutexLock lock(mutex_);
    while (unfinished_ > 0) lock.Wait(idle_);
  }
  queue_.Shutdown();
  if (thread_.joinable()) thread_.join();
}

absl::Status Connection::Run(Outgoing request, Response response, const CallOptions& options) {
  grpc::CompletionQueue queue;
  Call call(*this, queue, std::move(request), response, options);
  call.Begin();
  for (;;) {
    void* tag = nullptr;
    bool ok = false;
    queue.Next(&tag, &ok);
    if (std::optional<absl::Status> status = call.Proceed()) return *std::move(status);
  }
}

void Connection::Start(Outgoing request, Response response, const CallOptions& options,
                       std::function<void(absl::Status)> done) {
  {
    const MutexLock lock(mutex_);
    ++unfinished_;
    if (!thread_.joinable()) thread_ = std::thread(&Connection::FinishCalls, this);
  }
  auto call = std::make_unique<Call>(*this, queue_, std::move(request), response, options);
  call->done = std::move(done);
  call.release()->Begin();  // The queue holds it until FinishCalls takes it back.
}

void Connection::FinishCalls() {
  void* tag = nullptr;
  bool ok = false;
  while (queue_.Next(&tag, &ok)) {
    std::optional<absl::Status> status = static_cast<Call*>(tag)->Proceed();
    if (!status) continue;
    std::unique_ptr<Call>(static_cast<Call*>(tag))->done(*std::move(status));
    const MutexLock lock(mutex_);
    if (--unfinished_ == 0) idle_.notify_all();
  }
}

}  // namespace pathfinder::internal
