#include "server/engine/grid/square_tiling.h"
#include "server/rpc/kinds/cells.h"

namespace pathfinder::rpc {

constinit const WireForm kGridWireForm = {
    .kind = kGridKind,
    .listed_as = v1::MAP_KIND_GRID,
    .limits = GridLimits,
    .is_in =
        [](const v1::UploadMapRequest& request) {
          const v1::Layout layout = request.grid().layout();
          return request.has_grid() &&
                 (layout == v1::LAYOUT_UNSPECIFIED || layout == v1::LAYOUT_SQUARE);
        },
    .create =
        [](v1::UploadMapRequest& request, const std::shared_ptr<MemoryMeter>& meter) {
          return CreateGrid(SquareTiling(), request, meter);
        },
    .download_bytes = GridDownloadBytes,
    .download = DownloadGrid,
};

}  // namespace pathfinder::rpc
