#include "server/rpc/maps/map_job.h"
#include "server/rpc/methods.h"
#include "server/rpc/values/from_proto.h"

namespace pathfinder::rpc {
namespace {

struct ForkMapRpc {
  using Request = v1::ForkMapRequest;
  static constexpr char kName[] = "ForkMap";
  static constexpr Permission kNeeds = Permission::kWrite;

  static ListLimits Limits() { return {}; }

  static absl::StatusOr<v1::ForkMapResponse> Handle(const MapCall& call, const Request& request) {
    ASSIGN_OR_RETURN(const std::optional<absl::Duration> ttl, TtlOf(request));
    return Described<v1::ForkMapResponse>(
        call.catalog.Fork({request.source_map_id(), request.map_id(), ttl, request.request_id()}));
  }
};

}  // namespace

Method ForkMapMethod(Backend& backend) { return MapMethod<ForkMapRpc>(backend); }

}  // namespace pathfinder::rpc
