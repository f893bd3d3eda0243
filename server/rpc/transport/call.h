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
#include <optional>
#include <string>

#include "absl/container/node_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "grpcpp/alarm.h"
#include "grpcpp/completion_queue.h"
#include "grpcpp/generic/async_generic_service.h"
#include "grpcpp/support/byte_buffer.h"
#include "server/rpc/transport/access.h"
#include "server/rpc/transport/stall_watch.h"
#include "server/runtime/byte_budget.h"
#include "server/runtime/metrics.h"
#include "server/runtime/pool_job.h"
#include "server/runtime/turnstile.h"

namespace pathfinder::rpc {

class Call;

// How many requests a call has.
enum class Requests {
  kOne,
  kOneOrNone,  // None stands for an empty one.
  kStream,     // The handler gets each in turn, and asks for the next with Call::Read.
};

// One RPC of a service.
struct Method {
  std::string path;  // "/package.Service/Name"
  // A drain does not wait for a call that needs none.
  Permission needs = Permission::kRead;
  size_t max_request_bytes = 0;  // As sent, and once inflated.
  // Runs on a network thread, so it must not block. It sees to it that the call is finished.
  std::function<void(std::shared_ptr<Call>)> handle;
  Turnstile* turnstile = nullptr;  // If set, a call holds a turn from its read to its reply.
  Requests requests = Requests::kOne;
};

enum class Phase { kServing, kDraining, kStopping };

// What all the calls of a server share.
struct SharedCallState {
  TokenFile tokens;
  ByteBudget replies;   // Those being built or sent.
  ByteBudget inflated;  // Large requests that came compressed, until their calls end.
  StallWatch stalls;
  std::atomic<Phase> phase = Phase::kServing;
  std::atomic<size_t> admitted = 0;  // Calls that a drain waits for.
  std::atomic<size_t> alive = 0;     // Call objects, which must all go before their queues do.
};

struct Route {
  Route(Method served, Metrics& all_metrics);

  const Method method;
  Metrics::Method metrics;
};

// Where calls arrive on one completion queue. Outlives them.
struct CallSource {
  grpc::AsyncGenericService& service;
  grpc::ServerCompletionQueue& queue;
  absl::node_hash_map<std::string, Route>& routes;  // By path.
  SharedCallState& shared;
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

  // Valid until DropRequest. One thread at a time. A large request is copied or inflated here, not
  // on the network thread, and may turn out to be damaged or to have no room.
  absl::StatusOr<absl::string_view> request();
  void DropRequest() { std::string().swap(request_); }

  const Method& method() const { return route_->method; }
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
  void ReleaseReply(size_t bytes) { reply_share_.Shrink(bytes); }

  // Awaits the next request of a stream. The call ends by itself after the last.
  void Read();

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
  absl::string_view Header(const char* name) const;
  bool HasUnframedBody(bool got_message) const;
  absl::Status TakeRequest();
  absl::Status TooLarge(absl::string_view size) const;
  void BeginSending(size_t bytes);
  void SendStatus(const absl::Status& status);

  void OnAccepted(bool ok);
  void OnRead(bool ok);
  void OnWritten(bool ok);
  void OnLingered(bool ok);
  void OnFinished(bool ok);
  void OnClosed(bool ok);

  const CallSource& source_;
  const Counted alive_;  // Before the gRPC members, so that it outlasts them.
  Counted admitted_;
  Route* route_ = nullptr;  // Null for a method that the server lacks.
  grpc::GenericServerContext context_;
  grpc::GenericServerAsyncReaderWriter stream_{&context_};
  std::string peer_;
  grpc::ByteBuffer received_;
  std::string request_;
  StallWatch::Transfer receiving_{&SocketTraffic::received};
  StallWatch::Transfer sending_{&SocketTraffic::sent};
  size_t sending_bytes_ = 0;
  std::optional<grpc::Alarm> linger_;
  JobTicket ticket_;
  SteadyClock::time_point arrival_;
  ByteBudget::Share reply_share_;
  ByteBudget::Share inflated_share_{source_.shared.inflated};
  Turnstile::Turn turn_;
  std::function<void()> on_cancel_;
  std::function<void()> on_written_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> finished_ = false;

  Event accepted_event_{&Call::OnAccepted};
  Event read_event_{&Call::OnRead};
  Event written_event_{&Call::OnWritten};
  Event lingered_event_{&Call::OnLingered};
  Event finished_event_{&Call::OnFinished};
  Event closed_event_{&Call::OnClosed};
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_CALL_H_
