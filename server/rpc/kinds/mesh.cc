#include <array>
#include <utility>

#include "server/base/status_macros.h"
#include "server/engine/mesh/mesh_map.h"
#include "server/rpc/kinds/wire_form.h"
#include "server/rpc/values/from_proto.h"
#include "server/rpc/values/to_proto.h"

namespace pathfinder::rpc {
namespace {

ListLimits MeshLimits() {
  using Proto = v1::Mesh;
  return MovementLimits() + ObstacleLimits(kMaxObstacles) +
         ListLimits{Limit<Proto>(Proto::kXFieldNumber, kMaxMeshVertices),
                    Limit<Proto>(Proto::kYFieldNumber, kMaxMeshVertices),
                    Limit<Proto>(Proto::kZFieldNumber, kMaxMeshVertices),
                    Limit<Proto>(Proto::kCornersFieldNumber, kMaxMeshCorners),
                    Limit<Proto>(Proto::kCornerCountsFieldNumber, kMaxMeshPolygons),
                    Limit<Proto>(Proto::kLinksFieldNumber, kMaxLinks),
                    Limit<Proto>(Proto::kObstaclesFieldNumber, kMaxObstacles)};
}

absl::StatusOr<MapHandle> CreateMesh(v1::UploadMapRequest& request,
                                     const std::shared_ptr<MemoryMeter>& meter) {
  static constexpr std::array<bool, v1::Up_ARRAYSIZE> kZIsUp = {false, false, true};
  const v1::Mesh& proto = request.mesh();
  MeshData data;
  data.x = ToVector(proto.x());
  data.y = ToVector(proto.y());
  data.z = ToVector(proto.z());
  data.corners = ToVector(proto.corners());
  data.corner_counts = ToVector(proto.corner_counts());
  data.terrain = proto.terrain();
  data.snap_height = proto.snap_height();
  ASSIGN_OR_RETURN(data.z_is_up, EnumFromProto("mesh.up", proto.up(), kZIsUp, v1::Up_descriptor));
  ASSIGN_OR_RETURN(data.movement, FromProto(proto.movement()));
  data.links.resize(proto.links_size());
  for (size_t i = 0; i < data.links.size(); ++i) {
    ASSIGN_OR_RETURN(data.links[i], FromProto(proto.links(static_cast<int>(i)), {"mesh.links", i}));
  }
  for (const v1::Obstacle& obstacle : proto.obstacles())
    data.obstacles.push_back(FromProto(obstacle));
  request.clear_mesh();
  return MeshMap::Create(std::move(data), meter);
}

size_t MeshDownloadBytes(const Map& map) {
  return static_cast<const MeshMap&>(map).least_listed_bytes();
}

void DownloadMesh(const Map& map, v1::GetMapResponse& response) {
  MeshData data = static_cast<const MeshMap&>(map).Data();
  v1::Mesh& proto = *response.mutable_mesh();
  Fill(proto.mutable_x(), std::move(data.x));
  Fill(proto.mutable_y(), std::move(data.y));
  Fill(proto.mutable_z(), std::move(data.z));
  Fill(proto.mutable_corners(), std::move(data.corners));
  Fill(proto.mutable_corner_counts(), std::move(data.corner_counts));
  proto.set_terrain(std::move(data.terrain));
  for (const Link& link : data.links) ToProto(link, *proto.add_links());
  if (!data.movement.empty()) ToProto(data.movement, *proto.mutable_movement());
  proto.set_up(data.z_is_up ? v1::UP_Z : v1::UP_Y);
  proto.set_snap_height(data.snap_height);
  for (const Obstacle& obstacle : data.obstacles) {
    v1::Obstacle& listed = *proto.add_obstacles();
    listed.set_id(obstacle.id);
    for (const Point& point : obstacle.outline) ToProto(point, *listed.add_outline());
    listed.set_bottom(obstacle.bottom);
    listed.set_top(obstacle.top);
  }
}

}  // namespace

constinit const WireForm kMeshWireForm = {
    .kind = kMeshKind,
    .listed_as = v1::MAP_KIND_MESH,
    .limits = MeshLimits,
    .is_in = [](const v1::UploadMapRequest& request) { return request.has_mesh(); },
    .create = CreateMesh,
    .download_bytes = MeshDownloadBytes,
    .download = DownloadMesh,
};

}  // namespace pathfinder::rpc
