#include "server/base/memory_account.h"
#include "server/rpc/kinds/wire_form.h"
#include "server/rpc/maps/map_job.h"
#include "server/rpc/methods.h"

namespace pathfinder::rpc {
namespace {

struct GetMapRpc {
  using Request = v1::GetMapRequest;
  static constexpr char kName[] = "GetMap";
  static constexpr Permission kNeeds = Permission::kRead;

  static ListLimits Limits() { return {}; }

  static absl::StatusOr<v1::GetMapResponse> Handle(const MapCall& call, const Request& request) {
    ASSIGN_OR_RETURN(const auto snapshot, call.catalog.Get(request.map_id(), request.min_version(),
                                                           call.interrupt, call.job.call().age()));
    v1::GetMapResponse response;
    ToProto(Catalog::Describe(*snapshot), *response.mutable_map());
    if (!request.include_data()) return response;
    const Map& map = *snapshot->map;
    for (const WireForm* form : kWireForms) {
      if (&form->kind != &map.kind()) continue;
      // The bulk of the reply is reserved first, so that one which cannot be sent is not built.
      RETURN_IF_ERROR(call.job.call().ReserveReply(form->download_bytes(map)));
      RETURN_IF_ERROR(WithinMemory([&] {
        form->download(map, response);
        return absl::OkStatus();
      }));
    }
    return response;
  }
};

}  // namespace

Method GetMapMethod(Backend& backend) { return MapMethod<GetMapRpc>(backend); }

}  // namespace pathfinder::rpc
