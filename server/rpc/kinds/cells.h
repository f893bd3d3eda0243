// The Grid message, for any tiling.

#ifndef PATHFINDER_SERVER_RPC_KINDS_CELLS_H_
#define PATHFINDER_SERVER_RPC_KINDS_CELLS_H_

#include "server/engine/cells/grid_map.h"
#include "server/rpc/kinds/wire_form.h"

namespace pathfinder::rpc {

// Each is as in WireForm.
ListLimits GridLimits();
absl::StatusOr<MapHandle> CreateGrid(const Tiling& tiling, v1::UploadMapRequest& request,
                                     const std::shared_ptr<MemoryMeter>& meter);
size_t GridDownloadBytes(const Map& map);
void DownloadGrid(const Map& map, v1::GetMapResponse& response);  // All but the layout.

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_KINDS_CELLS_H_
