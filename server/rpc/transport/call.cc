#include "server/rpc/transport/call.h"

#include <chrono>
#include <tuple>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/rpc/transport/replies.h"

namespace pathfinder::rpc {
namespace {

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

absl::Status Stopping() { return absl::UnavailableError("the server is stopping"); }

}  // namespace

void Call::Await(const CallSource& source) {
  const auto call = std::make_shared<Call>(source);
  call->context_.AsyncNotifyWhenDone(&call->closed_event_);
  call->closed_event_.call = call;
  source.request_call(call->context_, call->stream_, call->Expect(call->accepted_event_));
}

void Call::Dispatch(void* tag, bool ok) {
  Event& event = *static_cast<Event*>(tag);
  const std::shared_ptr<Call> call = std::move(event.call);
  (*call.*event.handler)(ok);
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
  if (!shared.tokens.empty()) {
    const auto& headers = context_.client_metadata();
    const auto found = headers.find("authorization");
    const grpc::string_ref header = found == headers.end() ? grpc::string_ref() : found->second;
    RETURN_IF_ERROR(shared.tokens.Check({header.data(), header.size()}, method().needs));
  }
  // Counted before the phase is read, so that a drain which sees no calls has missed none.
  admitted_ = Count(shared.admitted);
  if (shared.phase == Phase::kServing) return absl::OkStatus();
  admitted_.reset();
  return Stopping();
}

void Call::Read() { stream_.Read(&received_, Expect(read_event_)); }

void Call::OnRead(bool ok) {
  if (absl::Status status = StillWanted(); !status.ok()) return Finish(std::move(status));
  if (!ok) return Finish(absl::CancelledError("the call ended without a request"));

  ticket_.bytes = received_.Length();
  if (ticket_.bytes > method().max_request_bytes) {
    received_.Clear();
    return Finish(absl::InvalidArgumentError(
        absl::StrFormat("the request has %d bytes; allowed: at most %d (%d MiB)", ticket_.bytes,
                        method().max_request_bytes, method().max_request_bytes >> 20)));
  }
  ticket_.flow = absl::Hash<std::tuple<std::string, const Method*, int>>()(
      {context_.peer(), &method(), SizeClass(ticket_.bytes)});
  if (turn_ != nullptr) ticket_.bytes = 0;  // The turnstile bounds these.
  // A small request is copied now, since it would pin the whole buffer that it was read into. A
  // large one is left to a worker, since the network thread must not stall.
  if (ticket_.bytes <= kCopyAtOnceBytes) request();
  method().handle(shared_from_this());
}

absl::string_view Call::request() {
  if (received_.Valid()) {
    std::ignore = received_.DumpToSingleSlice(&request_);
    received_.Clear();
  }
  return {reinterpret_cast<const char*>(request_.begin()), request_.size()};
}

absl::Status Call::StillWanted(SteadyClock::time_point now) const {
  // A client that gives up at its deadline cancels a moment before the server's copy of it passes.
  constexpr auto kDeadlineSkew = std::chrono::milliseconds(20);
  if (now >= ticket_.deadline || (cancelled_ && now + kDeadlineSkew >= ticket_.deadline)) {
    return absl::DeadlineExceededError("the call's deadline passed");
  }
  if (cancelled_ || finished_) return absl::CancelledError("the caller cancelled the call");
  return source_.shared.phase == Phase::kStopping ? Stopping() : absl::OkStatus();
}

void Call::NoteWorkStarted(SteadyClock::time_point now) {
  source_.metrics.CountWait(InSeconds(now - arrival_));
}

absl::Status Call::ReserveReply(size_t bytes) {
  RETURN_IF_ERROR(CheckReplySize(reply_share_.bytes() + bytes));
  if (reply_share_.Grow(bytes)) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrFormat(
      "the server's %d MiB for replies in flight are taken; retry with backoff, or ask for less",
      source_.shared.replies.limit() >> 20));
}

void Call::Write(std::string message, std::function<void()> then) {
  on_written_ = std::move(then);
  stream_.Write(ToBuffer(std::move(message)), Expect(written_event_));
}

void Call::OnWritten(bool ok) {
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
  source_.metrics.CountCall(reply.status().code(), InSeconds(SteadyClock::now() - arrival_));
  if (reply.ok()) {
    stream_.WriteAndFinish(ToBuffer(*std::move(reply)), {}, grpc::Status::OK,
                           Expect(finished_event_));
  } else {
    // The two libraries number their codes alike.
    stream_.Finish(
        {static_cast<grpc::StatusCode>(reply.status().code()), MessageForCaller(reply.status())},
        Expect(finished_event_));
  }
}

void Call::OnFinished(bool /*ok*/) {
  reply_share_.Clear();
  admitted_.reset();
}

void Call::OnClosed(bool /*ok*/) {
  const std::function<void()> on_cancel = std::exchange(on_cancel_, nullptr);
  if (!context_.IsCancelled()) return;
  cancelled_ = true;
  if (on_cancel) on_cancel();
  if (method().turnstile != nullptr && method().turnstile->Leave(this)) Finish(StillWanted());
}

}  // namespace pathfinder::rpc
