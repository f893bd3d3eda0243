#include "server/rpc/map_service.h"

#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "pathfinder/v1/map_service.pb.h"
#include "server/map/status_macros.h"
#include "server/rpc/call_job.h"
#include "server/rpc/from_proto.h"
#include "server/rpc/to_proto.h"
#include "server/rpc/wire.h"

namespace pathfinder::rpc {
namespace {

// Room for the largest graph, and for edits of twice the largest grid.
constexpr size_t kMaxUploadBytes = size_t{416} << 20;
constexpr size_t kMaxEditBytes = size_t{144} << 20;

struct MapCall {
  const CallJob& job;
  Catalog& catalog;
  size_t worker;
  Interrupt interrupt;
};

template <typename Request>
absl::StatusOr<std::optional<absl::Duration>> TtlOf(const Request& request) {
  if (!request.has_ttl()) return std::nullopt;
  ASSIGN_OR_RETURN(const std::chrono::nanoseconds ttl, FromProto(request.ttl(), "ttl"));
  return absl::FromChrono(ttl);
}

template <typename Request>
std::optional<uint64_t> ExpectedVersionOf(const Request& request) {
  return request.has_expected_version() ? std::optional(request.expected_version()) : std::nullopt;
}

template <typename Response>
absl::StatusOr<Response> Described(const absl::StatusOr<MapInfo>& info) {
  if (!info.ok()) return info.status();
  Response response;
  ToProto(*info, *response.mutable_map());
  return response;
}

absl::StatusOr<v1::UploadMapResponse> Handle(const MapCall& call, v1::UploadMapRequest& request) {
  UploadRequest upload;
  upload.map_id = request.map_id();
  upload.expected_version = ExpectedVersionOf(request);
  ASSIGN_OR_RETURN(upload.ttl, TtlOf(request));
  if (request.has_grid()) {
    ASSIGN_OR_RETURN(GridHeader header, HeaderFromProto(request.grid()));
    upload.data = GridUpload{std::move(header), request.grid().cells()};
  } else if (request.has_graph()) {
    upload.data = FromProto(request.graph());
    request.clear_graph();
  } else {
    return Missing("the map's data", "a grid or a graph");
  }
  return Described<v1::UploadMapResponse>(call.catalog.Upload(std::move(upload)));
}

absl::StatusOr<v1::GetMapResponse> Handle(const MapCall& call, const v1::GetMapRequest& request) {
  ASSIGN_OR_RETURN(const auto snapshot, call.catalog.Get(request.map_id(), request.min_version(),
                                                         call.interrupt, call.job.call().age()));
  v1::GetMapResponse response;
  ToProto(Catalog::Describe(*snapshot), *response.mutable_map());
  if (!request.include_data()) return response;
  // The bulk of the reply is reserved first, so that one which cannot be sent is not built.
  if (const auto& grid = snapshot->map.grid()) {
    RETURN_IF_ERROR(call.job.call().ReserveReply(grid->bounds().area()));
    ToProto(*grid, *response.mutable_grid());
  } else {
    const GraphData& graph = snapshot->map.graph()->data();
    RETURN_IF_ERROR(
        call.job.call().ReserveReply(sizeof(double) * (2 * graph.x.size() + graph.costs.size())));
    ToProto(graph, *response.mutable_graph());
  }
  return response;
}

absl::StatusOr<v1::ListMapsResponse> Handle(const MapCall& call,
                                            const v1::ListMapsRequest& request) {
  ASSIGN_OR_RETURN(const MapPage page,
                   call.catalog.List(request.page_size(), request.page_token()));
  v1::ListMapsResponse response;
  for (const MapInfo& info : page.maps) ToProto(info, *response.add_maps());
  response.set_next_page_token(page.next_page_token);
  return response;
}

absl::StatusOr<v1::DeleteMapResponse> Handle(const MapCall& call,
                                             const v1::DeleteMapRequest& request) {
  RETURN_IF_ERROR(call.catalog.Delete(request.map_id()));
  return v1::DeleteMapResponse();
}

absl::StatusOr<v1::EditMapResponse> Handle(const MapCall& call, v1::EditMapRequest& request) {
  EditRequest edit;
  edit.map_id = request.map_id();
  edit.expected_version = ExpectedVersionOf(request);
  edit.request_id = request.request_id();
  ASSIGN_OR_RETURN(edit.edits, TakeEdits(request));
  for (const v1::Route& route : request.keep_connected()) {
    const std::string field = absl::StrCat("keep_connected[", edit.keep_connected.size(), "]");
    ASSIGN_OR_RETURN(const Location start, FromProto(route.start(), field + ".start"));
    ASSIGN_OR_RETURN(const Location goal, FromProto(route.goal(), field + ".goal"));
    edit.keep_connected.push_back({start, goal});
  }

  size_t scratch_bytes = 0;
  if (!edit.keep_connected.empty()) {
    const auto snapshot = call.catalog.Get(edit.map_id);
    if (snapshot.ok()) scratch_bytes = ScratchBytesFor((*snapshot)->map);
  }
  Backend& backend = call.job.backend();
  ASSIGN_OR_RETURN(const ScratchPool::Loan scratch,
                   backend.scratch.Borrow(backend.searches.threads() + call.worker, scratch_bytes,
                                          call.interrupt));
  return Described<v1::EditMapResponse>(call.catalog.Edit(edit, *scratch, call.interrupt));
}

absl::StatusOr<v1::ForkMapResponse> Handle(const MapCall& call, const v1::ForkMapRequest& request) {
  ASSIGN_OR_RETURN(const std::optional<absl::Duration> ttl, TtlOf(request));
  return Described<v1::ForkMapResponse>(
      call.catalog.Fork({request.source_map_id(), request.map_id(), ttl}));
}

template <typename Request>
class MapJob final : public CallJob {
 public:
  using CallJob::CallJob;

 private:
  absl::StatusOr<Progress> Work(size_t worker) override {
    Request request;
    RETURN_IF_ERROR(Parse(call().request(), request));
    call().DropRequest();
    const auto interrupt = [this] { return CheckContinue(); };
    ASSIGN_OR_RETURN(const auto response,
                     Handle({*this, backend().catalog, worker, interrupt}, request));
    call().Finish(SerializeReply(response));
    return Progress::kDone;
  }
};

template <typename Request>
Method MapMethod(absl::string_view name, Backend& backend, Permission needs,
                 size_t max_request_bytes = kMaxRequestBytes, Turnstile* turnstile = nullptr) {
  WorkerPool& pool = needs == Permission::kWrite ? backend.writes : backend.reads;
  return {absl::StrCat("/pathfinder.v1.MapService/", name), needs, max_request_bytes,
          [&backend, &pool](std::shared_ptr<Call> call) {
            std::make_shared<MapJob<Request>>(std::move(call), backend)->Start(pool);
          },
          turnstile};
}

}  // namespace

std::vector<Method> MapServiceMethods(Backend& backend) {
  return {
      MapMethod<v1::UploadMapRequest>("UploadMap", backend, Permission::kWrite, kMaxUploadBytes,
                                      &backend.uploads),
      MapMethod<v1::GetMapRequest>("GetMap", backend, Permission::kRead),
      MapMethod<v1::ListMapsRequest>("ListMaps", backend, Permission::kRead),
      MapMethod<v1::DeleteMapRequest>("DeleteMap", backend, Permission::kWrite),
      MapMethod<v1::EditMapRequest>("EditMap", backend, Permission::kWrite, kMaxEditBytes),
      MapMethod<v1::ForkMapRequest>("ForkMap", backend, Permission::kWrite),
  };
}

}  // namespace pathfinder::rpc
