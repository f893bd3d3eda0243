#include "server/rpc/kinds/cells.h"

#include <algorithm>

#include "server/base/status_macros.h"
#include "server/rpc/values/from_proto.h"
#include "server/rpc/values/to_proto.h"

namespace pathfinder::rpc {
namespace {

void FrameToProto(const Frame& frame, v1::Frame& proto) {
  proto.set_cell_size(frame.cell_size);
  proto.set_yaw(frame.yaw);
  proto.set_y_scale(frame.y_scale);
  if (frame.origin == Point()) return;
  proto.mutable_origin()->set_x(frame.origin.x);
  proto.mutable_origin()->set_y(frame.origin.y);
}

}  // namespace

ListLimits GridLimits() {
  return MovementLimits(1 + kMaxPreparedMovements) +
         ListLimits{
             Limit<v1::Grid>(v1::Grid::kLinksFieldNumber, kMaxLinks),
             Limit<v1::Grid>(v1::Grid::kPreparedMovementsFieldNumber, kMaxPreparedMovements)};
}

absl::StatusOr<MapHandle> CreateGrid(const Tiling& tiling, v1::UploadMapRequest& request,
                                     const std::shared_ptr<MemoryMeter>& meter) {
  const v1::Grid& grid = request.grid();
  const v1::Frame& frame = grid.frame();
  RETURN_IF_ERROR(CheckRange("grid.frame.origin.z", frame.origin().z(), 0, 0));
  GridData data = {{.width = grid.width(),
                    .height = grid.height(),
                    .frame = {frame.cell_size(),
                              {frame.origin().x(), frame.origin().y()},
                              frame.yaw(),
                              frame.y_scale()},
                    .movement = {},
                    .levels = std::max(grid.levels(), 1U)},
                   grid.cells(),
                   grid.barred()};
  ASSIGN_OR_RETURN(data.header.movement, FromProto(grid.movement()));
  for (const v1::Movement& movement : grid.prepared_movements()) {
    ASSIGN_OR_RETURN(data.header.prepared_movements.emplace_back(), FromProto(movement));
  }
  data.links.resize(grid.links_size());
  for (size_t i = 0; i < data.links.size(); ++i) {
    ASSIGN_OR_RETURN(data.links[i], FromProto(grid.links(static_cast<int>(i)), {"grid.links", i}));
  }
  auto map = GridMap::Create(tiling, std::move(data), meter);
  request.clear_grid();
  return map;
}

size_t GridDownloadBytes(const Map& map) {
  const Grid& grid = static_cast<const GridMap&>(map).grid();
  return grid.cell_count() * (grid.barred() == nullptr ? 1 : 2);
}

void DownloadGrid(const Map& map, v1::GetMapResponse& response) {
  const Grid& grid = static_cast<const GridMap&>(map).grid();
  const GridHeader& header = grid.header();
  v1::Grid& proto = *response.mutable_grid();
  proto.set_width(header.width);
  proto.set_height(header.height);
  if (header.levels > 1) proto.set_levels(header.levels);
  proto.set_cells(grid.Cells());
  proto.set_barred(grid.Barred());
  for (const Link& link : grid.LinkList()) ToProto(link, *proto.add_links());
  if (header.frame != Frame()) FrameToProto(header.frame, *proto.mutable_frame());
  if (!header.movement.empty()) ToProto(header.movement, *proto.mutable_movement());
  for (const Movement& movement : header.prepared_movements)
    ToProto(movement, *proto.add_prepared_movements());
}

}  // namespace pathfinder::rpc
