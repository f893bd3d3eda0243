#include "server/rpc/answer.h"

#include <type_traits>
#include <utility>

#include "server/map/limits.h"
#include "server/map/status_macros.h"
#include "server/rpc/from_proto.h"
#include "server/rpc/to_proto.h"

namespace pathfinder::rpc {
namespace {

// Runs `query(context, plain_request)` with the worker's scratch, and keeps the books.
template <typename Request, typename Response, typename Query>
absl::Status RunQuery(const Desk& desk, const Request& request, Response& response, Query query) {
  Backend& backend = desk.backend;
  const IndexedMap& map = desk.snapshot.map;
  ASSIGN_OR_RETURN(const auto plain, FromProto(request));
  ASSIGN_OR_RETURN(ScratchPool::Loan scratch,
                   backend.scratch.Borrow(desk.worker, ScratchBytesFor(map), desk.interrupt));

  const SteadyClock::time_point start = SteadyClock::now();
  auto answer = query(QueryContext{map, *scratch, desk.interrupt}, plain);
  const SteadyClock::duration elapsed = SteadyClock::now() - start;
  scratch.reset();
  backend.slow_log.Note(request, desk.snapshot.version(), answer.status(), elapsed);
  if (!answer.ok()) return answer.status();

  backend.catalog.NoteSearch(desk.snapshot, plain.traveller.movement);
  if constexpr (std::is_same_v<Response, v1::FindPathResponse>) {
    backend.metrics.CountSearch(answer->method, answer->expanded);
    response.mutable_stats()->set_search_micros(1e6 * InSeconds(elapsed));
  }
  response.set_map_version(desk.snapshot.version());
  ToProto(*std::move(answer), response);
  return absl::OkStatus();
}

}  // namespace

absl::Status Answer(const Desk& desk, const v1::FindPathRequest& request,
                    v1::FindPathResponse& response) {
  return RunQuery(desk, request, response, FindPath);
}

absl::Status Answer(const Desk& desk, const v1::CheckPathRequest& request,
                    v1::CheckPathResponse& response) {
  return RunQuery(desk, request, response, CheckPath);
}

absl::Status Answer(const Desk& desk, const v1::GetCostMatrixRequest& request,
                    v1::GetCostMatrixResponse& response) {
  return RunQuery(desk, request, response, GetCostMatrix);
}

absl::Status Answer(const Desk& desk, const v1::GetReachableRequest& request,
                    v1::GetReachableResponse& response) {
  return RunQuery(desk, request, response, GetReachable);
}

absl::Status Answer(const Desk& desk, const v1::GetFlowFieldRequest& request,
                    v1::GetFlowFieldResponse& response) {
  const auto query = [&](const QueryContext& context,
                         const FlowFieldRequest& plain) -> absl::StatusOr<FlowField> {
    const Rect region = FromProto(request.region());
    if (request.has_region() && context.map.grid() != nullptr) {  // Before a search of the map.
      RETURN_IF_ERROR(CheckInside("region", region, context.map.grid()->bounds()));
    }
    ASSIGN_OR_RETURN(
        const auto field,
        desk.backend.catalog.FlowFieldOf(desk.snapshot, plain, context.scratch, context.interrupt));
    return request.has_region() ? Crop(*field, region) : *field;
  };
  return RunQuery(desk, request, response, query);
}

}  // namespace pathfinder::rpc
