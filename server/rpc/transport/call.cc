#include "server/rpc/transport/call.h"

#include <algorithm>
#include <chrono>
#include <tuple>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "grpc/grpc.h"
#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/rpc/transport/message_bytes.h"
#include "server/rpc/transport/replies.h"

namespace pathfinder::rpc {
namespace {

// The most that a network thread copies or inflates for one request.
constexpr size_t kCopyAtOnceBytes = size_t{64} << 10;

// Requests of very different sizes wait in different flows, which keeps a small batch from waiting
// behind large ones even when a proxy merges all callers into one connection.
int SizeClass(size_t bytes) {
  int size_class = 0;
  for (size_t bound = 512; bytes > bound; bound *= 8) ++size_class;
  return size_class;
}

SteadyClock::time_point OnSteadyClock(std::chrono::system_clock::time_point deadline,
                                      SteadyClock::time_point now) {
  const auto left = deadline - std::chrono::system_clock::now();
  return left > std::chrono::years(1) ? SteadyClock::time_point::max() : now + left;
}

grpc::ByteBuffer ToBuffer(std::string bytes) {
  auto* owner = new std::string(std::move(bytes));
  const grpc::Slice slice(
      owner->data(), owner->size(), [](void* text) { delete static_cast<std::string*>(text); },
      owner);
  return {&slice, 1};
}

absl::Status NotGrpc() {
  return absl::InvalidArgumentError(
      "the body is not a gRPC message. This server takes content-type application/grpc, not "
      "application/json or any other; to send JSON, use a tool such as grpcurl");
}

}  // namespace

Route::Route(Method served, Metrics& all_metrics)
    : method(std::move(served)),
      metrics(all_metrics, method.path.substr(method.path.rfind('/') + 1)) {}

void Call::Await(const CallSource& source) {
  const auto call = std::make_shared<Call>(source);
  call->context_.AsyncNotifyWhenDone(&call->closed_event_);
  call->closed_event_.call = call;
  source.service.RequestCall(&call->context_, &call->stream_, &source.queue, &source.queue,
                             call->Expect(call->accepted_event_));
}

void Call::Dispatch(void* tag, bool ok) {
  Event& event = *static_cast<Event*>(tag);
  const std::shared_ptr<Call> call = std::move(event.call);
  try {
    (*call.*event.handler)(ok);
  } catch (const std::bad_alloc&) {
    call->Finish(MemoryAccount::Refusal());
  }
}

Call::Call(const CallSource& source)
    : source_(source), alive_(Count(source.shared.alive)), reply_share_(source.shared.replies) {}

void* Call::Expect(Event& event) {
  event.call = shared_from_this();
  return &event;
}

void Call::OnAccepted(bool ok) {
  if (!ok) {
    closed_event_.call.reset();  // A call that never began is never reported closed.
    return;
  }
  Await(source_);
  arrival_ = SteadyClock::now();
  peer_ = context_.peer();
  const auto route = source_.routes.find(context_.method());
  if (route == source_.routes.end()) {
    return SendStatus(absl::UnimplementedError("this server has no method " + context_.method()));
  }
  route_ = &route->second;
  ticket_.deadline = OnSteadyClock(context_.deadline(), arrival_);
  if (absl::Status status = Admit(); !status.ok()) return Finish(std::move(status));

  Turnstile* const turnstile = method().turnstile;
  if (turnstile == nullptr) return Read();
  const bool in_line = turnstile->Enter(this, [call = shared_from_this()](Turnstile::Turn turn) {
    call->turn_ = std::move(turn);
    call->Read();
  });
  if (!in_line) {
    Finish(absl::ResourceExhaustedError("too many uploads are waiting; retry with backoff"));
  }
}

absl::Status Call::Admit() {
  if (method().needs == Permission::kNone) return absl::OkStatus();
  SharedCallState& shared = source_.shared;
  if (shared.tokens.in_use()) {
    RETURN_IF_ERROR(shared.tokens.Check(Header("authorization"), method().needs));
  }
  admitted_ = Count(shared.admitted);
  return absl::OkStatus();
}

absl::string_view Call::Header(const char* name) const {
  const auto& headers = context_.client_metadata();
  const auto found = headers.find(name);
  if (found == headers.end()) return {};
  return {found->second.data(), found->second.size()};
}

void Call::Read() {
  // A stream may rightly be silent between its requests.
  if (method().requests != Requests::kStream) {
    source_.shared.stalls.Begin(receiving_, peer_, [call = shared_from_this()] {
      call->Finish(absl::DeadlineExceededError(
          absl::StrFormat("the request stopped arriving for the server's --stall-timeout of %g s",
                          InSeconds(call->source_.shared.stalls.timeout()))));
    });
  }
  stream_.Read(&received_, Expect(read_event_));
}

void Call::OnRead(bool ok) {
  if (!source_.shared.stalls.End(receiving_, received_.Length())) return;
  if (absl::Status status = StillWanted(); !status.ok()) return Finish(std::move(status));
  if (!ok && grpc_call_failed_before_recv_message(context_.c_call()) != 0) {
    return Finish(absl::CancelledError("the call ended without a request"));
  }
  if (method().requests == Requests::kStream) {
    if (!ok) {
      route_->metrics.CountCall(absl::StatusCode::kOk, InSeconds(SteadyClock::now() - arrival_));
      return SendStatus(absl::OkStatus());
    }
  } else if (HasUnframedBody(ok) || (!ok && method().requests == Requests::kOne)) {
    return Finish(NotGrpc());
  }
  if (absl::Status status = TakeRequest(); !status.ok()) {
    received_.Clear();
    return Finish(std::move(status));
  }
  method().handle(shared_from_this());
}

// gRPC hides the content-type, and passes off a body that it cannot frame as an empty message or as
// none. The length that plain HTTP clients declare gives it away: an empty message has five bytes.
bool Call::HasUnframedBody(bool got_message) const {
  if (received_.Length() > 0) return false;
  const absl::string_view length = Header("content-length");
  return !length.empty() && length != (got_message ? "5" : "0");
}

absl::Status Call::TakeRequest() {
  size_t bytes = received_.Length();
  if (bytes > method().max_request_bytes) return TooLarge(absl::StrCat("has ", bytes));
  // A small request is copied now, since it would pin the whole buffer that it was read into. A
  // large one is left to a worker, since the network thread must not stall.
  if (bytes <= kCopyAtOnceBytes) {
    ASSIGN_OR_RETURN(bytes,
                     PlainSize(received_, std::min(kCopyAtOnceBytes, method().max_request_bytes)));
    if (bytes > method().max_request_bytes) {
      return TooLarge(absl::StrCat("inflates to at least ", bytes));
    }
  }
  if (bytes <= kCopyAtOnceBytes) {
    request_ = PlainBytes(received_, bytes);
    received_.Clear();
  }
  ticket_.flow = absl::Hash<std::tuple<absl::string_view, const Method*, int>>()(
      {peer_, &method(), SizeClass(bytes)});
  ticket_.bytes = turn_ == nullptr ? bytes : 0;  // The turnstile bounds the others.
  return absl::OkStatus();
}

absl::Status Call::TooLarge(absl::string_view size) const {
  const size_t max = method().max_request_bytes;
  return absl::InvalidArgumentError(absl::StrCat(
      "the request ", size, " bytes; allowed: at most ", max, " (",
      max < (1 << 20) ? absl::StrCat(max >> 10, " KiB)") : absl::StrCat(max >> 20, " MiB)")));
}

absl::StatusOr<absl::string_view> Call::request() {
  if (!received_.Valid()) return request_;
  grpc::ByteBuffer message;
  message.Swap(&received_);
  ASSIGN_OR_RETURN(const size_t bytes, PlainSize(message, method().max_request_bytes));
  if (bytes > method().max_request_bytes) {
    return TooLarge(absl::StrCat("inflates to at least ", bytes));
  }
  // Held to the call's end, as the parsed request is, which no queue knows the size of.
  const size_t room = source_.shared.inflated.limit();
  if (IsCompressed(message) && (bytes > room || !inflated_share_.Grow(bytes))) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the request inflates to %d bytes, for which the server's --receive-mb of %d has no room%s",
        bytes, room >> 20, bytes > room ? "" : " now; retry with backoff"));
  }
  return WithinMemory(
      [&]() -> absl::StatusOr<absl::string_view> { return request_ = PlainBytes(message, bytes); });
}

absl::Status Call::StillWanted(SteadyClock::time_point now) const {
  // A client that gives up at its deadline cancels a moment before the server's copy of it passes.
  constexpr auto kDeadlineSkew = std::chrono::milliseconds(20);
  if (now >= ticket_.deadline || (cancelled_ && now + kDeadlineSkew >= ticket_.deadline)) {
    return absl::DeadlineExceededError("the call's deadline passed");
  }
  if (cancelled_ || finished_) return absl::CancelledError("the caller cancelled the call");
  if (source_.shared.phase != Phase::kStopping) return absl::OkStatus();
  return absl::UnavailableError("the server is stopping");
}

void Call::NoteWorkStarted(SteadyClock::time_point now) {
  route_->metrics.CountWait(InSeconds(now - arrival_));
}

absl::Status Call::ReserveReply(size_t bytes) {
  RETURN_IF_ERROR(CheckReplySize(reply_share_.bytes() + bytes));
  if (reply_share_.Grow(bytes)) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrFormat(
      "the server's %d MiB for replies in flight are taken; retry with backoff, or ask for less",
      source_.shared.replies.limit() >> 20));
}

// A caller that is not reading cannot be sent a status, so it is cancelled.
void Call::BeginSending(size_t bytes) {
  sending_bytes_ = bytes;
  source_.shared.stalls.Begin(sending_, peer_,
                              [call = shared_from_this()] { call->context_.TryCancel(); });
}

void Call::Write(std::string message, std::function<void()> then) {
  on_written_ = std::move(then);
  BeginSending(message.size());
  stream_.Write(ToBuffer(std::move(message)), Expect(written_event_));
}

void Call::OnWritten(bool ok) {
  source_.shared.stalls.End(sending_, sending_bytes_);
  const std::function<void()> then = std::exchange(on_written_, nullptr);
  if (ok) then();
}

void Call::Finish(absl::StatusOr<std::string> reply) {
  if (finished_.exchange(true)) return;
  if (reply.ok() && reply->size() > reply_share_.bytes()) {
    absl::Status status = ReserveReply(reply->size() - reply_share_.bytes());
    if (!status.ok()) reply = std::move(status);
  }
  turn_.reset();
  inflated_share_.Clear();
  route_->metrics.CountCall(reply.status().code(), InSeconds(SteadyClock::now() - arrival_));
  if (!reply.ok()) return SendStatus(reply.status());
  if (source_.shared.phase == Phase::kServing) {
    BeginSending(reply->size());
    return stream_.WriteAndFinish(ToBuffer(*std::move(reply)), {}, grpc::Status::OK,
                                  Expect(finished_event_));
  }
  // After GOAWAY, gRPC closes a socket the moment that its last call ends. A peer that is still
  // acknowledging the reply would be reset and lose the end of it, so the status comes later.
  Write(*std::move(reply), [this] {
    constexpr auto kLinger = std::chrono::milliseconds(100);
    linger_.emplace().Set(&source_.queue, std::chrono::system_clock::now() + kLinger,
                          Expect(lingered_event_));
  });
}

void Call::OnLingered(bool /*ok*/) { SendStatus(absl::OkStatus()); }

void Call::SendStatus(const absl::Status& status) {
  BeginSending(0);
  // The two libraries number their codes alike.
  stream_.Finish({static_cast<grpc::StatusCode>(status.code()), MessageForCaller(status)},
                 Expect(finished_event_));
}

void Call::OnFinished(bool /*ok*/) {
  source_.shared.stalls.End(sending_, sending_bytes_);
  reply_share_.Clear();
  admitted_.reset();
}

void Call::OnClosed(bool /*ok*/) {
  const std::function<void()> on_cancel = std::exchange(on_cancel_, nullptr);
  if (route_ == nullptr || !context_.IsCancelled()) return;
  cancelled_ = true;
  if (on_cancel) on_cancel();
  if (method().turnstile != nullptr && method().turnstile->Leave(this)) Finish(StillWanted());
}

}  // namespace pathfinder::rpc
