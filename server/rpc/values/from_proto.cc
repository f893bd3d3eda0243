#include "server/rpc/values/from_proto.h"

namespace pathfinder::rpc {
namespace {

constexpr absl::string_view kAnyLocation = "a cell, a point or a node";

Point PointOf(const v1::Point& point) { return {point.x(), point.y(), point.z()}; }

std::optional<Location> PlaceOf(const v1::Location& location) {
  const uint32_t level = location.level();
  if (location.has_cell()) return Location(Cell{location.cell().x(), location.cell().y()}, level);
  if (location.has_point()) return Location(PointOf(location.point()), level);
  return IfSet(location.has_node(), Location(location.node(), level));
}

}  // namespace

absl::Status Missing(absl::string_view field, absl::string_view allowed) {
  return absl::InvalidArgumentError(absl::StrFormat("%s is missing; allowed: %s", field, allowed));
}

Rect FromProto(const v1::Rect& rect) {
  return {rect.x(), rect.y(), rect.width(), rect.height(), rect.level()};
}

absl::StatusOr<Location> FromProto(const v1::Location& location, absl::string_view field) {
  if (const std::optional<Location> place = PlaceOf(location)) return *place;
  return Missing(field, kAnyLocation);
}

absl::StatusOr<std::vector<Location>> FromProto(
    const google::protobuf::RepeatedPtrField<v1::Location>& list, absl::string_view field) {
  std::vector<Location> locations;
  locations.reserve(list.size());
  for (const v1::Location& location : list) {
    const std::optional<Location> place = PlaceOf(location);
    if (!place) return Missing(absl::StrFormat("%s[%d]", field, locations.size()), kAnyLocation);
    locations.push_back(*place);
  }
  return locations;
}

absl::StatusOr<Link> FromProto(const v1::Link& link, const FieldName& field) {
  const std::optional<Location> start = PlaceOf(link.start());
  const std::optional<Location> end = PlaceOf(link.end());
  if (!start || !end)
    return Missing(field.ToString() + (start ? ".end" : ".start"), "a cell or a point");
  return Link{link.id(), *start, *end, link.cost(), link.terrain(), link.two_way()};
}

Obstacle FromProto(const v1::Obstacle& proto) {
  Obstacle obstacle = {proto.id(), {}, proto.bottom(), proto.top()};
  for (const v1::Point& point : proto.outline()) obstacle.outline.push_back(PointOf(point));
  return obstacle;
}

ListLimits ObstacleLimits(size_t obstacles) {
  return {Limit<v1::Obstacle>(v1::Obstacle::kOutlineFieldNumber, kMaxObstacleCorners * obstacles)};
}

absl::StatusOr<Movement> FromProto(const v1::Movement& proto) {
  static constexpr std::array<std::optional<Diagonals>, v1::Diagonals_ARRAYSIZE> kDiagonals = {
      std::nullopt, Diagonals::kNever, Diagonals::kBothSidesOpen, Diagonals::kOneSideOpen,
      Diagonals::kAlways};
  Movement movement;
  ASSIGN_OR_RETURN(movement.diagonals, EnumFromProto("movement.diagonals", proto.diagonals(),
                                                     kDiagonals, v1::Diagonals_descriptor));
  movement.straight_cost = IfSet(proto.has_straight_cost(), proto.straight_cost());
  movement.diagonal_cost = IfSet(proto.has_diagonal_cost(), proto.diagonal_cost());
  for (const v1::TerrainRule& rule : proto.terrain()) {
    if (!rule.has_cost() && !rule.blocked()) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "movement.terrain[%d], for terrain %d, has %s; allowed: a cost, or blocked: true",
          movement.terrain.size(), rule.terrain(),
          rule.has_blocked() ? "blocked: false" : "no effect"));
    }
    movement.terrain.push_back({rule.terrain(), IfSet(rule.has_cost(), rule.cost())});
  }
  if (proto.has_agent_size()) movement.agent = AgentSize{proto.agent_size()};
  if (proto.has_agent_radius()) movement.agent = AgentRadius{proto.agent_radius()};
  return movement;
}

ListLimits MovementLimits(size_t movements) {
  return {Limit<v1::Movement>(v1::Movement::kTerrainFieldNumber, 256 * movements)};
}

absl::StatusOr<std::chrono::nanoseconds> FromProto(const google::protobuf::Duration& duration,
                                                   absl::string_view field) {
  constexpr int64_t kMaxSeconds = std::chrono::seconds(std::chrono::years(100)).count();
  if (duration.seconds() < 0 || duration.seconds() > kMaxSeconds || duration.nanos() < 0 ||
      duration.nanos() >= std::nano::den) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s is %d seconds and %d nanos; allowed: a duration from 0 to 100 years",
                        field, duration.seconds(), duration.nanos()));
  }
  return std::chrono::seconds(duration.seconds()) + std::chrono::nanoseconds(duration.nanos());
}

}  // namespace pathfinder::rpc
