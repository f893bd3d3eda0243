// How each kind of map travels in an upload and in a download.

#ifndef PATHFINDER_SERVER_RPC_KINDS_WIRE_FORM_H_
#define PATHFINDER_SERVER_RPC_KINDS_WIRE_FORM_H_

#include <array>
#include <cstddef>
#include <memory>

#include "absl/status/statusor.h"
#include "pathfinder/v1/map_service.pb.h"
#include "server/engine/core/map.h"
#include "server/rpc/transport/request_parser.h"

namespace pathfinder::rpc {

struct WireForm {
  const MapKind& kind;
  v1::MapKind listed_as;
  ListLimits (*limits)();
  bool (*is_in)(const v1::UploadMapRequest& request);
  // May take the data out of `request`.
  absl::StatusOr<MapHandle> (*create)(v1::UploadMapRequest& request,
                                      const std::shared_ptr<MemoryMeter>& meter);
  size_t (*download_bytes)(const Map& map);  // A lower bound.
  void (*download)(const Map& map, v1::GetMapResponse& response);
};

// Each is in the file named after its kind.
extern const WireForm kGridWireForm;
extern const WireForm kHexWireForm;
extern const WireForm kGraphWireForm;
extern const WireForm kMeshWireForm;

inline constexpr std::array kWireForms = {&kGridWireForm, &kHexWireForm, &kGraphWireForm,
                                          &kMeshWireForm};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_KINDS_WIRE_FORM_H_
