// The life cycle of one call, which is the same for every RPC:
//
//   accept -> check the token -> wait for a turn (uploads) -> read -> the method's handler ->
//   finish
//
// gRPC reads a unary request before it shows the call, so every method is served as a stream of raw
// bytes instead. The wire is the same, and a call that is refused is never read or parsed.

#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_CALL_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_CALL_H_

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "grpcpp/completion_queue.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/async_stream.h"
#include "grpcpp/support/byte_buffer.h"
#include "server/rpc/transport/access.h"
#include "server/runtime/byte_budget.h"
#include "server/runtime/metrics.h"
#include "server/runtime/pool_job.h"
#include "server/runtime/turnstile.h"

namespace pathfinder::rpc {

class Call;

using RawStream = grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;

// One RPC of a service.
struct Method {
  std::string path;  // "/package.Service/Name"
  // A call that needs none is also answered while the server drains, and is not waited for.
  Permission needs = Permission::kRead;
  size_t max_request_bytes = 0;
  // Runs on a network thread, so it must not block. It sees to it that the call is finished.
  std::function<void(std::shared_ptr<Call>)> handle;
  Turnstile* turnstile = nullptr;  // If set, a call holds a turn from its read to its reply.
};

enum class Phase { kServing, kDraining, kStopping };

// What all the calls of a server share.
struct SharedCallState {
  const Tokens tokens;
  ByteBudget replies;  // Those being built or sent.
  std::atomic<Phase> phase = Phase::kServing;
  std::atomic<size_t> admitted = 0;  // Calls that a drain waits for.
  std::atomic<size_t> alive = 0;     // Call objects, which must all go before their queues do.
};

// Where the calls of one method arrive on one completion queue. Outlives them.
struct CallSource {
  const Method& method;
  Metrics::Method& metrics;
  SharedCallState& shared;
  std::function<void(grpc::ServerContext&, RawStream&, void* tag)> request_call;
};

// Kept alive by its pending gRPC operations and by whoever works on it. Thread-safe, except as
// noted.
class Call : public std::enable_shared_from_this<Call> {
 public:
  // Awaits a call at `source`, and another whenever one arrives, until the server shuts down.
  static void Await(const CallSource& source);

  // Handles an event from a completion queue, which only one thread may poll.
  static void Dispatch(void* tag, bool ok);

  explicit Call(const CallSource& source);

  // Valid until DropRequest. One thread at a time.
  absl::string_view request();
  void DropRequest() { request_ = grpc::Slice(); }

  const Method& method() const { return source_.method; }
  const JobTicket& ticket() const { return ticket_; }
  SteadyClock::time_point arrival() const { return arrival_; }
  absl::Duration age() const { return absl::FromChrono(SteadyClock::now() - arrival_); }

  // OK while someone still wants the answer.
  absl::Status StillWanted(SteadyClock::time_point now = SteadyClock::now()) const;

  // Runs `callback` on the network thread if the caller goes away. For handlers only.
  void OnCancel(std::function<void()> callback) { on_cancel_ = std::move(callback); }

  void NoteWorkStarted(SteadyClock::time_point now);

  // Counts part of a reply, as it is built, against the limits on one reply and on all.
  absl::Status ReserveReply(size_t bytes);

  // Sends one message of a stream, then runs `then` if it went out. One at a time.
  void Write(std::string message, std::function<void()> then);

  // Ends the call. Only the first time counts.
  void Finish(absl::StatusOr<std::string> reply);

 private:
  // A tag on the completion queue.
  struct Event {
    void (Call::*handler)(bool ok);
    std::shared_ptr<Call> call = nullptr;  // Set while the event is pending.
  };

  struct Decrement {
    void operator()(std::atomic<size_t>* count) const { --*count; }
  };
  using Counted = std::unique_ptr<std::atomic<size_t>, Decrement>;
  static Counted Count(std::atomic<size_t>& count) { return Counted(&(++count, count)); }

  void* Expect(Event& event);
  absl::Status Admit();
  void Read();

  void OnAccepted(bool ok);
  void OnRead(bool ok);
  void OnWritten(bool ok);
  void OnFinished(bool ok);
  void OnClosed(bool ok);

  const CallSource& source_;
  const Counted alive_;  // Before the gRPC members, so that it outlasts them.
  Counted admitted_;
  grpc::ServerContext context_;
  RawStream stream_{&context_};
  grpc::ByteBuffer received_;
  grpc::Slice request_;
  JobTicket ticket_;
  SteadyClock::time_point arrival_;
  ByteBudget::Share reply_share_;
  Turnstile::Turn turn_;
  std::function<void()> on_cancel_;
  std::function<void()> on_written_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> finished_ = false;

  Event accepted_event_{&Call::OnAccepted};
  Event read_event_{&Call::OnRead};
  Event written_event_{&Call::OnWritten};
  Event finished_event_{&Call::OnFinished};
  Event closed_event_{&Call::OnClosed};
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_CALL_H_
