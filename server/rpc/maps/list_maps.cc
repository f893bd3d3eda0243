#include "server/rpc/maps/map_job.h"
#include "server/rpc/methods.h"

namespace pathfinder::rpc {
namespace {

struct ListMapsRpc {
  using Request = v1::ListMapsRequest;
  static constexpr char kName[] = "ListMaps";
  static constexpr Permission kNeeds = Permission::kRead;

  static ListLimits Limits() { return {}; }

  static absl::StatusOr<v1::ListMapsResponse> Handle(const MapCall& call, const Request& request) {
    ASSIGN_OR_RETURN(const MapPage page, call.catalog.List(request.page_size(),
                                                           request.page_token(), request.prefix()));
    v1::ListMapsResponse response;
    for (const MapInfo& info : page.maps) ToProto(info, *response.add_maps());
    response.set_next_page_token(page.next_page_token);
    return response;
  }
};

}  // namespace

Method ListMapsMethod(Backend& backend) { return MapMethod<ListMapsRpc>(backend); }

}  // namespace pathfinder::rpc
