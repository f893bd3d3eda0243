#include <functional>

#include "server/rpc/kinds/wire_form.h"
#include "server/rpc/maps/map_job.h"
#include "server/rpc/methods.h"
#include "server/rpc/values/from_proto.h"

namespace pathfinder::rpc {
namespace {

constexpr size_t kMaxUploadBytes = size_t{416} << 20;  // Room for the largest graph.

struct UploadMapRpc {
  using Request = v1::UploadMapRequest;
  static constexpr char kName[] = "UploadMap";
  static constexpr Permission kNeeds = Permission::kWrite;

  static ListLimits Limits() {
    ListLimits limits;
    for (const WireForm* form : kWireForms) limits = limits + form->limits();
    return limits;
  }

  static absl::StatusOr<v1::UploadMapResponse> Handle(const MapCall& call, Request& request) {
    UploadRequest upload;
    upload.map_id = request.map_id();
    upload.request_id = request.request_id();
    upload.expected_version = IfSet(request.has_expected_version(), request.expected_version());
    ASSIGN_OR_RETURN(upload.ttl, TtlOf(request));
    for (const WireForm* form : kWireForms) {
      if (form->is_in(request)) upload.create = std::bind_front(form->create, std::ref(request));
    }
    if (!upload.create) return Missing("the map's data", "a grid, a graph or a mesh");
    return Described<v1::UploadMapResponse>(call.catalog.Upload(upload));
  }
};

}  // namespace

Method UploadMapMethod(Backend& backend) {
  Method method = MapMethod<UploadMapRpc>(backend, kMaxUploadBytes);
  method.turnstile = &backend.uploads;
  return method;
}

}  // namespace pathfinder::rpc
