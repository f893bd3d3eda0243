#include "client/cli/maps/convert.h"

#include <algorithm>
#include <map>
#include <utility>

namespace pathfinder::cli {
namespace {

void WritePlace(const formats::Place& place, v1::Location& location) {
  location.mutable_cell()->set_x(place.x);
  location.mutable_cell()->set_y(place.y);
  location.set_level(place.level);
}

void WriteLink(const formats::Link& link, v1::Link& message) {
  message.set_id(link.id);
  WritePlace(link.start, *message.mutable_start());
  WritePlace(link.end, *message.mutable_end());
  message.set_cost(link.cost);
  message.set_terrain(link.terrain);
  message.set_two_way(link.two_way);
}

// The server gives the ends of a link as cells.
formats::Place PlaceOfLinkEnd(const v1::Location& end) {
  return {end.cell().x(), end.cell().y(), static_cast<int>(end.level())};
}

template <typename T>
std::optional<T> OptionalOf(bool present, T value) {
  return present ? std::optional(value) : std::nullopt;
}

}  // namespace

v1::Movement ToMessage(const formats::Movement& movement) {
  v1::Movement message;
  message.set_diagonals(static_cast<v1::Diagonals>(movement.diagonals));
  if (movement.straight_cost) message.set_straight_cost(*movement.straight_cost);
  if (movement.diagonal_cost) message.set_diagonal_cost(*movement.diagonal_cost);
  if (movement.agent_size) message.set_agent_size(*movement.agent_size);
  if (movement.agent_radius) message.set_agent_radius(*movement.agent_radius);
  std::map<uint8_t, std::optional<double>> costs;  // The API takes one rule for a terrain.
  for (const formats::TerrainRule& rule : movement.terrain) costs[rule.terrain] = rule.cost;
  for (const auto& [terrain, cost] : costs) {
    v1::TerrainRule& rule = *message.add_terrain();
    rule.set_terrain(terrain);
    cost ? rule.set_cost(*cost) : rule.set_blocked(true);
  }
  return message;
}

v1::Grid ToMessage(formats::GridMap map) {
  v1::Grid grid;
  grid.set_width(map.width);
  grid.set_height(map.height);
  grid.set_cells(std::move(map.cells));
  if (map.frame != formats::Frame()) {
    v1::Frame& frame = *grid.mutable_frame();
    frame.set_cell_size(map.frame.cell_size);
    frame.mutable_origin()->set_x(map.frame.origin_x);
    frame.mutable_origin()->set_y(map.frame.origin_y);
    frame.set_yaw(map.frame.yaw);
    frame.set_y_scale(map.frame.y_scale);
  }
  if (map.movement != formats::Movement()) *grid.mutable_movement() = ToMessage(map.movement);
  if (map.levels > 1) grid.set_levels(map.levels);
  for (const formats::Link& link : map.links) WriteLink(link, *grid.add_links());
  grid.set_barred(std::move(map.barred));
  grid.set_layout(static_cast<v1::Layout>(map.layout));
  for (const formats::Movement& movement : map.prepared_movements)
    *grid.add_prepared_movements() = ToMessage(movement);
  return grid;
}

v1::Graph ToMessage(const roads::Network& network) {
  const auto copy = [](const auto& from, auto* to) { to->Add(from.begin(), from.end()); };
  v1::Graph graph;
  graph.set_node_count(network.node_count);
  graph.set_geographic(network.geographic);
  copy(network.x, graph.mutable_x());
  copy(network.y, graph.mutable_y());
  copy(network.tails, graph.mutable_tails());
  copy(network.heads, graph.mutable_heads());
  copy(network.costs, graph.mutable_costs());
  copy(network.no_turn_from, graph.mutable_no_turn_from());
  copy(network.no_turn_to, graph.mutable_no_turn_to());
  copy(network.closed_edges, graph.mutable_closed_edges());
  return graph;
}

formats::GridMap FromMessage(const v1::Grid& grid) {
  formats::GridMap map;
  map.width = static_cast<int>(grid.width());
  map.height = static_cast<int>(grid.height());
  map.cells = grid.cells();
  const v1::Frame& frame = grid.frame();
  map.frame = {frame.cell_size(), frame.origin().x(), frame.origin().y(), frame.yaw(),
               frame.y_scale()};
  Override(grid.movement(), map.movement);
  map.levels = std::max(1, static_cast<int>(grid.levels()));
  for (const v1::Link& link : grid.links()) {
    map.links.push_back({link.id(), PlaceOfLinkEnd(link.start()), PlaceOfLinkEnd(link.end()),
                         link.cost(), static_cast<uint8_t>(link.terrain()), link.two_way()});
  }
  map.barred = grid.barred();
  map.layout = static_cast<formats::Layout>(grid.layout());
  for (const v1::Movement& movement : grid.prepared_movements())
    Override(movement, map.prepared_movements.emplace_back());
  return map;
}

v1::Mesh ToMessage(const meshes::Mesh& mesh) {
  v1::Mesh message;
  for (const auto& [x, y, z] : mesh.vertices) {
    message.add_x(x);
    message.add_y(y);
    message.add_z(z);
  }
  message.mutable_corners()->Add(mesh.corners.begin(), mesh.corners.end());
  if (mesh.corners.size() != 3 * mesh.corner_counts.size())
    message.mutable_corner_counts()->Add(mesh.corner_counts.begin(), mesh.corner_counts.end());
  if (mesh.terrain.find_first_not_of('\0') != std::string::npos) message.set_terrain(mesh.terrain);
  for (const auto& [id, start, end, cost, terrain, two_way] : mesh.links) {
    *message.add_links() = (two_way ? TwoWayLink : OneWayLink)(
        id, AtPoint(start.x, start.y, start.z), AtPoint(end.x, end.y, end.z), cost, terrain);
  }
  formats::Movement movement;
  movement.terrain = mesh.rules;
  if (!mesh.rules.empty()) *message.mutable_movement() = ToMessage(movement);
  if (mesh.z_up) message.set_up(v1::UP_Z);
  message.set_snap_height(mesh.snap_height);
  return message;
}

meshes::Mesh FromMessage(const v1::Mesh& message) {
  meshes::Mesh mesh;
  for (int i = 0; i < std::min({message.x_size(), message.y_size(), message.z_size()}); ++i)
    mesh.vertices.push_back({message.x(i), message.y(i), message.z(i)});
  mesh.corners.assign(message.corners().begin(), message.corners().end());
  mesh.corner_counts.assign(message.corner_counts().begin(), message.corner_counts().end());
  if (mesh.corner_counts.empty()) mesh.corner_counts.assign(mesh.corners.size() / 3, 3);
  mesh.terrain = message.terrain();
  mesh.terrain.resize(mesh.corner_counts.size());
  const auto vertex = [](const v1::Location& end) {
    return meshes::Vertex{end.point().x(), end.point().y(), end.point().z()};
  };
  for (const v1::Link& link : message.links()) {
    mesh.links.push_back({link.id(), vertex(link.start()), vertex(link.end()), link.cost(),
                          static_cast<uint8_t>(link.terrain()), link.two_way()});
  }
  formats::Movement movement;
  Override(message.movement(), movement);
  mesh.rules = std::move(movement.terrain);
  mesh.z_up = message.up() == v1::UP_Z;
  mesh.snap_height = message.snap_height();
  return mesh;
}

void Override(const v1::Movement& overrides, formats::Movement& movement) {
  if (overrides.diagonals() != v1::DIAGONALS_UNSPECIFIED) {
    movement.diagonals = static_cast<formats::Diagonals>(overrides.diagonals());
  }
  if (overrides.has_straight_cost() || overrides.has_diagonal_cost()) {
    movement.straight_cost = OptionalOf(overrides.has_straight_cost(), overrides.straight_cost());
    movement.diagonal_cost = OptionalOf(overrides.has_diagonal_cost(), overrides.diagonal_cost());
  }
  if (overrides.footprint_case() != v1::Movement::FOOTPRINT_NOT_SET) {
    movement.agent_size = OptionalOf(overrides.has_agent_size(), overrides.agent_size());
    movement.agent_radius = OptionalOf(overrides.has_agent_radius(), overrides.agent_radius());
  }
  for (const v1::TerrainRule& rule : overrides.terrain()) {
    movement.terrain.push_back(
        {static_cast<uint8_t>(rule.terrain()), OptionalOf(rule.has_cost(), rule.cost())});
  }
}

}  // namespace pathfinder::cli
