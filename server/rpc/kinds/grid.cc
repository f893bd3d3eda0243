#include "server/base/status_macros.h"
#include "server/engine/cells/grid_map.h"
#include "server/rpc/kinds/wire_form.h"
#include "server/rpc/values/from_proto.h"
#include "server/rpc/values/to_proto.h"

namespace pathfinder::rpc {
namespace {

absl::StatusOr<MapHandle> CreateGrid(v1::UploadMapRequest& request,
                                     const std::shared_ptr<MemoryMeter>& meter) {
  const v1::Grid& grid = request.grid();
  const v1::Frame& frame = grid.frame();
  GridHeader header = {grid.width(),
                       grid.height(),
                       {frame.cell_size(), {frame.origin().x(), frame.origin().y()}, frame.yaw()},
                       {}};
  ASSIGN_OR_RETURN(header.movement, FromProto(grid.movement()));
  auto map = GridMap::Create(std::move(header), grid.cells(), meter);
  request.clear_grid();
  return map;
}

void FrameToProto(const Frame& frame, v1::Frame& proto) {
  proto.set_cell_size(frame.cell_size);
  proto.set_yaw(frame.yaw);
  if (frame.origin == Point()) return;
  proto.mutable_origin()->set_x(frame.origin.x);
  proto.mutable_origin()->set_y(frame.origin.y);
}

void DownloadGrid(const Map& map, v1::GetMapResponse& response) {
  const Grid& grid = static_cast<const GridMap&>(map).grid();
  const GridHeader& header = grid.header();
  v1::Grid& proto = *response.mutable_grid();
  proto.set_width(header.width);
  proto.set_height(header.height);
  proto.set_cells(grid.Cells());
  if (header.frame != Frame()) FrameToProto(header.frame, *proto.mutable_frame());
  if (!header.movement.empty()) ToProto(header.movement, *proto.mutable_movement());
}

}  // namespace

constinit const WireForm kGridWireForm = {
    .kind = kGridKind,
    .limits = MovementLimits,
    .is_in = [](const v1::UploadMapRequest& request) { return request.has_grid(); },
    .create = CreateGrid,
    .download_bytes = [](const Map& map) { return size_t{map.shape().width} * map.shape().height; },
    .download = DownloadGrid,
};

}  // namespace pathfinder::rpc
