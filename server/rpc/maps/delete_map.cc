#include "server/rpc/maps/map_job.h"
#include "server/rpc/methods.h"

namespace pathfinder::rpc {
namespace {

struct DeleteMapRpc {
  using Request = v1::DeleteMapRequest;
  static constexpr char kName[] = "DeleteMap";
  static constexpr Permission kNeeds = Permission::kWrite;

  static ListLimits Limits() { return {}; }

  static absl::StatusOr<v1::DeleteMapResponse> Handle(const MapCall& call, const Request& request) {
    RETURN_IF_ERROR(call.catalog.Delete(request.map_id(), request.request_id()));
    return v1::DeleteMapResponse();
  }
};

}  // namespace

Method DeleteMapMethod(Backend& backend) { return MapMethod<DeleteMapRpc>(backend); }

}  // namespace pathfinder::rpc
