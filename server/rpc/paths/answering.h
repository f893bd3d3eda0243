// What every question of PathService does, from its request's bytes to its response.

#ifndef PATHFINDER_SERVER_RPC_PATHS_ANSWERING_H_
#define PATHFINDER_SERVER_RPC_PATHS_ANSWERING_H_

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "google/protobuf/arena.h"
#include "pathfinder/v1/path_service.pb.h"
#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/catalog/cache/snapshot.h"
#include "server/rpc/jobs/search_job.h"
#include "server/rpc/paths/questions.h"
#include "server/rpc/transport/replies.h"
#include "server/rpc/transport/request_parser.h"
#include "server/runtime/long_work.h"

namespace pathfinder::rpc {

template <typename Rpc>
concept TakesTurns = Rpc::kTakesTurns;

template <typename Rpc>
auto ScratchFor(const QuestionContext& context) {
  if constexpr (TakesTurns<Rpc>) {
    return std::optional<ScratchPool::Guest>(std::in_place, context.backend.scratch,
                                             context.interrupt);
  } else {
    return std::optional<ScratchPool::Loan>(std::in_place, context.backend.scratch, context.worker,
                                            context.interrupt);
  }
}

// `Rpc` declares one question: its kName, its Request and Response, the Limits() of the request,
// and how to Decode(request), to Ask(question, query, decoded) and to Encode(answer, response).
// One that runs for seconds by design also declares kTakesTurns.
template <typename Rpc>
absl::Status Answer(const QuestionContext& context, const typename Rpc::Request& request,
                    typename Rpc::Response& response) {
  Backend& backend = context.backend;
  const Map& map = *context.snapshot.map;
  ASSIGN_OR_RETURN(const auto decoded, WithinMemory([&] { return Rpc::Decode(request); }));
  auto loan = ScratchFor<Rpc>(context);

  const SteadyClock::time_point start = SteadyClock::now();
  auto answer =
      Rpc::Ask(context, QueryContext{map, loan->scratch(), *loan, context.reserve_reply}, decoded);
  const SteadyClock::duration elapsed = SteadyClock::now() - start;
  loan.reset();
  // Time that the caller asked to have spent is no sign of trouble.
  bool is_timed = false;
  if constexpr (TakesTurns<Rpc>) is_timed = answer.ok() && decoded.time_limit.has_value();
  if (!is_timed)
    backend.slow_log.Note(request, context.snapshot.version(), answer.status(), elapsed);
  if (!answer.ok()) return answer.status();

  // A plan uses no index, so it earns its movement none.
  if (!TakesTurns<Rpc>) backend.catalog.NoteSearch(context.snapshot, decoded.traveller.movement);
  response.set_map_version(context.snapshot.version());
  if constexpr (requires { response.stats(); })
    response.mutable_stats()->set_search_micros(1e6 * InSeconds(elapsed));
  return WithinMemory([&] {
    Rpc::Encode(*std::move(answer), response);
    return absl::OkStatus();
  });
}

// A call that asks one question of one map.
template <typename Rpc>
class QuestionJob final : public SearchJob {
 public:
  using SearchJob::SearchJob;

 private:
  absl::StatusOr<Progress> Work(size_t worker) override {
    if (!parsed_) {
      parsed_ = true;
      ASSIGN_OR_RETURN(const absl::string_view bytes, call().request());
      RETURN_IF_ERROR(ParserFor<Rpc>().Parse(bytes, request_));
      call().DropRequest();
      map_ = {request_.map_id(), request_.min_version(), request_.min_version()};
      if (!TakeIfCached(map_))
        return WaitForStore([this] { Load(map_, [this] { return CheckContinue(); }); });
    }
    if constexpr (TakesTurns<Rpc>) {
      if (!turns_) {
        turns_ = std::make_unique<LongWork>(backend().searches, [this, worker](Interrupt give_way) {
          return Reply(worker, give_way);
        });
      }
      const std::optional<absl::Status> result = turns_->TakeTurn();
      if (!result) return Progress::kPaused;
      RETURN_IF_ERROR(*result);
    } else {
      RETURN_IF_ERROR(Reply(worker, NeverInterrupt));
    }
    return Progress::kDone;
  }

  absl::Status Reply(size_t worker, Interrupt give_way) {
    ASSIGN_OR_RETURN(const Snapshot* snapshot, map_.AtLeast(request_.min_version()));
    const auto interrupt = [&] {
      RETURN_IF_ERROR(give_way());
      return CheckContinue();
    };
    const auto reserve = [this](size_t bytes) { return call().ReserveReply(bytes); };
    typename Rpc::Response response;
    RETURN_IF_ERROR(
        Answer<Rpc>({backend(), *snapshot, worker, interrupt, reserve, *this}, request_, response));
    call().Finish(SerializeReply(response));
    return absl::OkStatus();
  }

  bool parsed_ = false;
  typename Rpc::Request request_;
  WantedMap map_;
  std::unique_ptr<LongWork> turns_;  // Last, since it uses the others until it is destroyed.
};

template <typename Rpc>
Method PathMethod(Backend& backend) {
  ParserFor<Rpc>();  // A missing limit shows at start-up.
  return {absl::StrCat("/pathfinder.v1.PathService/", Rpc::kName), Permission::kRead,
          kMaxRequestBytes, [&backend](std::shared_ptr<Call> call) {
            std::make_shared<QuestionJob<Rpc>>(std::move(call), backend)->Start(backend.searches);
          }};
}

template <typename Rpc>
absl::StatusOr<std::string> AnswerInBatch(const QuestionContext& context, absl::string_view bytes,
                                          const v1::BatchRequest& batch) {
  // A request is many small messages, and allocating each would take longer than most answers.
  alignas(8) std::array<char, 8192> first_block;
  google::protobuf::ArenaOptions options;
  options.initial_block = first_block.data();
  options.initial_block_size = first_block.size();
  google::protobuf::Arena arena(options);
  const typename Rpc::Request& prototype = Rpc::Request::default_instance();
  auto& request = *prototype.New(&arena);
  RETURN_IF_ERROR(ParserFor<Rpc>().Parse(bytes, request));
  request.mutable_avoid()->MergeFrom(batch.avoid());
  request.mutable_penalties()->MergeFrom(batch.penalties());
  request.mutable_avoid_edges()->MergeFrom(batch.avoid_edges());
  typename Rpc::Response response;
  RETURN_IF_ERROR(Answer<Rpc>(context, request, response));
  return SerializeReply(response);
}

template <typename Rpc>
constexpr Question QuestionOf() {
  return {Rpc::Request::descriptor, PathMethod<Rpc>, AnswerInBatch<Rpc>, TakesTurns<Rpc>};
}

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_PATHS_ANSWERING_H_
