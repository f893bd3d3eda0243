#include "server/rpc/values/to_proto.h"

#include <variant>

#include "server/rpc/kinds/wire_form.h"

namespace pathfinder::rpc {
namespace {

v1::Diagonals DiagonalsToProto(Diagonals diagonals) {
  switch (diagonals) {
    case Diagonals::kNever:
      return v1::DIAGONALS_NEVER;
    case Diagonals::kBothSidesOpen:
      return v1::DIAGONALS_BOTH_SIDES_OPEN;
    case Diagonals::kOneSideOpen:
      return v1::DIAGONALS_ONE_SIDE_OPEN;
    case Diagonals::kAlways:
      return v1::DIAGONALS_ALWAYS;
  }
  return v1::DIAGONALS_UNSPECIFIED;
}

}  // namespace

void ToProto(const MapInfo& info, v1::MapInfo& proto) {
  proto.set_map_id(info.map_id);
  proto.set_version(info.version);
  proto.set_source_map_id(info.source_map_id);
  proto.set_width(info.shape.width);
  proto.set_height(info.shape.height);
  proto.set_node_count(info.shape.node_count);
  proto.set_edge_count(info.shape.edge_count);
  proto.set_levels(info.shape.width == 0 ? 0 : 1 + info.shape.extra_levels);
  proto.set_link_count(info.shape.link_count);
  proto.set_polygon_count(info.shape.polygon_count);
  for (const WireForm* form : kWireForms) {
    if (form->kind.stored_as == info.shape.kind) proto.set_kind(form->listed_as);
  }
  proto.set_cell_size(info.cell_size);
  proto.set_indexed(info.indexed);
  proto.set_memory_bytes(info.memory_bytes);
  proto.set_own_memory_bytes(info.own_memory_bytes);
  if (!info.expire_time) return;
  const timespec expiry = absl::ToTimespec(*info.expire_time);
  proto.mutable_expire_time()->set_seconds(expiry.tv_sec);
  proto.mutable_expire_time()->set_nanos(static_cast<int32_t>(expiry.tv_nsec));
}

void ToProto(const Movement& movement, v1::Movement& proto) {
  if (movement.diagonals) proto.set_diagonals(DiagonalsToProto(*movement.diagonals));
  if (movement.straight_cost) proto.set_straight_cost(*movement.straight_cost);
  if (movement.diagonal_cost) proto.set_diagonal_cost(*movement.diagonal_cost);
  for (const auto& [terrain, cost] : movement.terrain) {
    v1::TerrainRule& rule = *proto.add_terrain();
    rule.set_terrain(terrain);
    if (cost) {
      rule.set_cost(*cost);
    } else {
      rule.set_blocked(true);
    }
  }
  if (const auto* size = std::get_if<AgentSize>(&movement.agent)) proto.set_agent_size(size->cells);
  if (const auto* radius = std::get_if<AgentRadius>(&movement.agent)) {
    proto.set_agent_radius(radius->world_units);
  }
}

void ToProto(const Rect& rect, v1::Rect& proto) {
  proto.set_x(rect.x);
  proto.set_y(rect.y);
  proto.set_width(rect.width);
  proto.set_height(rect.height);
  proto.set_level(rect.level);
}

void ToProto(const Point& point, v1::Point& proto) {
  proto.set_x(point.x);
  proto.set_y(point.y);
  proto.set_z(point.z);
}

void ToProto(const Location& location, v1::Location& proto) {
  if (const auto* cell = std::get_if<Cell>(&location)) {
    proto.mutable_cell()->set_x(cell->x);
    proto.mutable_cell()->set_y(cell->y);
  } else if (const auto* point = std::get_if<Point>(&location)) {
    ToProto(*point, *proto.mutable_point());
  } else {
    proto.set_node(std::get<NodeId>(location));
  }
  proto.set_level(location.level);
}

void ToProto(const Link& link, v1::Link& proto) {
  proto.set_id(link.id);
  ToProto(link.start, *proto.mutable_start());
  ToProto(link.end, *proto.mutable_end());
  proto.set_cost(link.cost);
  proto.set_terrain(link.terrain);
  proto.set_two_way(link.two_way);
}

}  // namespace pathfinder::rpc
