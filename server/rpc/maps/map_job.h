// What every MapService call does: parse, use the catalog on a thread that may wait, and reply.

#ifndef PATHFINDER_SERVER_RPC_MAPS_MAP_JOB_H_
#define PATHFINDER_SERVER_RPC_MAPS_MAP_JOB_H_

#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "pathfinder/v1/map_service.pb.h"
#include "server/base/status_macros.h"
#include "server/rpc/jobs/call_job.h"
#include "server/rpc/transport/replies.h"
#include "server/rpc/transport/request_parser.h"
#include "server/rpc/values/to_proto.h"

namespace pathfinder::rpc {

// Borrowed for the length of one call's work.
struct MapCall {
  const CallJob& job;
  Catalog& catalog;
  size_t worker;
  Interrupt interrupt;
};

template <typename Response>
absl::StatusOr<Response> Described(const absl::StatusOr<MapInfo>& info) {
  if (!info.ok()) return info.status();
  Response response;
  ToProto(*info, *response.mutable_map());
  return response;
}

template <typename Rpc>
WorkerPool& PoolOf(Backend& backend) {
  return Rpc::kNeeds == Permission::kWrite ? backend.writes : backend.reads;
}

// `Rpc` declares one RPC: its kName, what it kNeeds, its Request, the Limits() of that, and how to
// Handle(call, request) it. Calls that would wait for each other have the same LaneOf(request), and
// wait in the queue instead, so that they take one thread between them.
template <typename Rpc>
class MapJob final : public CallJob {
 public:
  using CallJob::CallJob;

 private:
  absl::StatusOr<Progress> Work(size_t worker) override {
    if (!request_) {
      ASSIGN_OR_RETURN(const absl::string_view bytes, call().request());
      RETURN_IF_ERROR(ParserFor<Rpc>().Parse(bytes, request_.emplace()));
      call().DropRequest();
      if constexpr (requires { Rpc::LaneOf(*request_); }) {
        JobTicket ticket = call().ticket();
        ticket.bytes = bytes.size();  // It may have been inflated.
        ticket.lane = Rpc::LaneOf(*request_);
        in_lane_since_ = SteadyClock::now();
        PoolOf<Rpc>(backend()).Submit(shared_from_this(), ticket);
        return Progress::kDone;
      }
    }
    if (in_lane_since_) AllowMoreTime(SteadyClock::now() - *in_lane_since_);
    const auto interrupt = [this] { return CheckContinue(); };
    ASSIGN_OR_RETURN(const auto response,
                     Rpc::Handle({*this, backend().catalog, worker, interrupt}, *request_));
    call().Finish(SerializeReply(response));
    return Progress::kDone;
  }

  std::optional<typename Rpc::Request> request_;
  std::optional<SteadyClock::time_point> in_lane_since_;
};

template <typename Rpc>
Method MapMethod(Backend& backend, size_t max_request_bytes = kMaxRequestBytes) {
  ParserFor<Rpc>();  // A missing limit shows at start-up.
  return {absl::StrCat("/pathfinder.v1.MapService/", Rpc::kName), Rpc::kNeeds, max_request_bytes,
          [&backend](std::shared_ptr<Call> call) {
            std::make_shared<MapJob<Rpc>>(std::move(call), backend)->Start(PoolOf<Rpc>(backend));
          }};
}

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_MAPS_MAP_JOB_H_
