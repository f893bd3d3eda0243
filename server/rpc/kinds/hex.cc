#include "server/base/status_macros.h"
#include "server/engine/hex/hex_tiling.h"
#include "server/rpc/kinds/cells.h"
#include "server/rpc/values/from_proto.h"

namespace pathfinder::rpc {
namespace {

constexpr std::array<std::optional<Stagger>, v1::Layout_ARRAYSIZE> kStaggers = {
    std::nullopt,       std::nullopt,         Stagger::kOddRows,
    Stagger::kEvenRows, Stagger::kOddColumns, Stagger::kEvenColumns};

absl::StatusOr<MapHandle> CreateHexagons(v1::UploadMapRequest& request,
                                         const std::shared_ptr<MemoryMeter>& meter) {
  ASSIGN_OR_RETURN(const auto stagger, EnumFromProto("grid.layout", request.grid().layout(),
                                                     kStaggers, v1::Layout_descriptor));
  return CreateGrid(HexTiling(*stagger), request, meter);
}

void DownloadHexagons(const Map& map, v1::GetMapResponse& response) {
  DownloadGrid(map, response);
  const std::optional stagger =
      static_cast<Stagger>(static_cast<const GridMap&>(map).grid().tiling().stored_as());
  response.mutable_grid()->set_layout(
      static_cast<v1::Layout>(std::ranges::find(kStaggers, stagger) - kStaggers.begin()));
}

}  // namespace

constinit const WireForm kHexWireForm = {
    .kind = kHexKind,
    .listed_as = v1::MAP_KIND_GRID,
    .limits = GridLimits,
    .is_in =
        [](const v1::UploadMapRequest& request) {
          return request.has_grid() && !kGridWireForm.is_in(request);
        },
    .create = CreateHexagons,
    .download_bytes = GridDownloadBytes,
    .download = DownloadHexagons,
};

}  // namespace pathfinder::rpc
