// The stored fields of the values that all kinds of map share.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_RECORDS_FIELDS_H_
#define PATHFINDER_SERVER_ENGINE_CORE_RECORDS_FIELDS_H_

#include "server/engine/core/edit.h"
#include "server/engine/core/geometry.h"
#include "server/engine/core/map_shape.h"
#include "server/engine/core/movement.h"
#include "server/engine/core/records/tagged.h"

namespace pathfinder {

constexpr Diagonals LastValueOf(Diagonals /*any*/) { return Diagonals::kAlways; }

void TaggedFields(auto& field, Point& point) {
  field(1, point.x);
  field(2, point.y);
  field(3, point.z);
}

void TaggedFields(auto& field, Cell& cell) {
  field(1, cell.x);
  field(2, cell.y);
}

void TaggedFields(auto& field, Location& location) {
  Location::Place& place = location;
  field.template Case<Cell>(1, place);
  field.template Case<Point>(2, place);
  field.template Case<NodeId>(3, place);
  field(4, location.level);
}

void TaggedFields(auto& field, Link& link) {
  field(1, link.id);
  field(2, link.start);
  field(3, link.end);
  field(4, link.cost);
  field(5, link.terrain);
  field(6, link.two_way);
}

void TaggedFields(auto& field, Rect& rect) {
  field(1, rect.x);
  field(2, rect.y);
  field(3, rect.width);
  field(4, rect.height);
  field(5, rect.level);
}

void TaggedFields(auto& field, Frame& frame) {
  field(1, frame.cell_size);
  field(2, frame.origin);
  field(3, frame.yaw);
  field(4, frame.y_scale);
}

void TaggedFields(auto& field, TerrainRule& rule) {
  field(1, rule.terrain);
  field(2, rule.cost);
}

void TaggedFields(auto& field, AgentSize& size) { field(1, size.cells); }
void TaggedFields(auto& field, AgentRadius& radius) { field(1, radius.world_units); }

void TaggedFields(auto& field, Movement& movement) {
  field(1, movement.diagonals);
  field(2, movement.straight_cost);
  field(3, movement.diagonal_cost);
  field(4, movement.terrain);
  field.template Case<AgentSize>(5, movement.agent);
  field.template Case<AgentRadius>(6, movement.agent);
}

void TaggedFields(auto& field, BarredSteps& barred) { field(1, barred.cells); }
void TaggedFields(auto& field, LinkRemoval& removal) { field(1, removal.id); }

void TaggedFields(auto& field, EdgeChange& change) {
  field(1, change.edge);
  field(2, change.cost);
  field(3, change.closed);
}

void TaggedFields(auto& field, PolygonChange& change) {
  field(1, change.polygon);
  field(2, change.terrain);
}

void TaggedFields(auto& field, Obstacle& obstacle) {
  field(1, obstacle.id);
  field(2, obstacle.outline);
  field(3, obstacle.bottom);
  field(4, obstacle.top);
}

void TaggedFields(auto& field, ObstacleRemoval& removal) { field(1, removal.id); }

void TaggedFields(auto& field, Edit& edit) {
  field(1, edit.region);
  field.template Case<uint32_t>(2, edit.content);
  field.template Case<std::string>(3, edit.content);
  field.template Case<BarredSteps>(4, edit.content);
  field.template Case<Link>(5, edit.content);
  field.template Case<LinkRemoval>(6, edit.content);
  field.template Case<EdgeChange>(7, edit.content);
  field.template Case<PolygonChange>(8, edit.content);
  field.template Case<Obstacle>(9, edit.content);
  field.template Case<ObstacleRemoval>(10, edit.content);
}

// The store's migration from format 1 writes the first five too.
void TaggedFields(auto& field, MapShape& shape) {
  field(1, shape.kind);
  field(2, shape.width);
  field(3, shape.height);
  field(4, shape.node_count);
  field(5, shape.edge_count);
  field(6, shape.extra_levels);
  field(7, shape.link_count);
  field(8, shape.polygon_count);
}

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_RECORDS_FIELDS_H_
