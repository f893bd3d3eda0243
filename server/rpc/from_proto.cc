#include "server/rpc/from_proto.h"

#include <array>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/map/limits.h"
#include "server/map/status_macros.h"

namespace pathfinder::rpc {
namespace {

constexpr absl::string_view kAnyLocation = "a cell, a point or a node";

template <typename T>
std::optional<T> IfSet(bool is_set, T value) {
  return is_set ? std::optional(value) : std::nullopt;
}

// `meanings` is indexed by the enum's number.
template <typename Plain, size_t kCount>
absl::StatusOr<Plain> EnumFromProto(absl::string_view field, int number,
                                    const std::array<Plain, kCount>& meanings,
                                    const google::protobuf::EnumDescriptor* (*type)()) {
  if (number >= 0 && static_cast<size_t>(number) < kCount) return meanings[number];
  return absl::InvalidArgumentError(absl::StrFormat("%s is %d; allowed: 0 (%s) to %d (%s)", field,
                                                    number, type()->value(0)->name(), kCount - 1,
                                                    type()->value(kCount - 1)->name()));
}

std::optional<Location> PlaceOf(const v1::Location& location) {
  if (location.has_cell()) return Cell{location.cell().x(), location.cell().y()};
  if (location.has_point()) return Point{location.point().x(), location.point().y()};
  return IfSet<Location>(location.has_node(), location.node());
}

absl::StatusOr<std::vector<Location>> LocationsFromProto(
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

absl::StatusOr<Movement> MovementFromProto(const v1::Movement& proto) {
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

template <typename Request>
absl::StatusOr<Traveller> TravellerOf(const Request& request) {
  Traveller traveller;
  if (request.has_movement()) {
    ASSIGN_OR_RETURN(traveller.movement, MovementFromProto(request.movement()));
  }
  traveller.avoid.reserve(request.avoid_size());
  for (const v1::Rect& rect : request.avoid()) traveller.avoid.push_back(FromProto(rect));
  return traveller;
}

absl::StatusOr<std::vector<Location>> GoalsOf(const v1::FindPathRequest& request) {
  if (request.goals().empty()) {
    ASSIGN_OR_RETURN(const Location goal, FromProto(request.goal(), "goal"));
    return std::vector{goal};
  }
  if (request.has_goal()) {
    return absl::InvalidArgumentError("goal and goals are both set; allowed: one of the two");
  }
  return LocationsFromProto(request.goals(), "goals");
}

template <typename T>
std::vector<T> ToVector(const google::protobuf::RepeatedField<T>& list) {
  return {list.begin(), list.end()};
}

}  // namespace

absl::Status Missing(absl::string_view field, absl::string_view allowed) {
  return absl::InvalidArgumentError(absl::StrFormat("%s is missing; allowed: %s", field, allowed));
}

Rect FromProto(const v1::Rect& rect) { return {rect.x(), rect.y(), rect.width(), rect.height()}; }

absl::StatusOr<Location> FromProto(const v1::Location& location, absl::string_view field) {
  if (const std::optional<Location> place = PlaceOf(location)) return *place;
  return Missing(field, kAnyLocation);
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

absl::StatusOr<GridHeader> HeaderFromProto(const v1::Grid& grid) {
  ASSIGN_OR_RETURN(Movement movement, MovementFromProto(grid.movement()));
  const v1::Frame& frame = grid.frame();
  return GridHeader{grid.width(), grid.height(),
                    Frame{frame.cell_size(), {frame.origin().x(), frame.origin().y()}, frame.yaw()},
                    std::move(movement)};
}

GraphData FromProto(const v1::Graph& graph) {
  return {.node_count = graph.node_count(),
          .x = ToVector(graph.x()),
          .y = ToVector(graph.y()),
          .tails = ToVector(graph.tails()),
          .heads = ToVector(graph.heads()),
          .costs = ToVector(graph.costs()),
          .geographic = graph.geographic(),
          .no_turn_from = ToVector(graph.no_turn_from()),
          .no_turn_to = ToVector(graph.no_turn_to())};
}

absl::StatusOr<std::vector<Edit>> TakeEdits(v1::EditMapRequest& request) {
  std::vector<Edit> edits;
  for (v1::Edit& edit : *request.mutable_edits()) {
    if (!edit.has_region()) {
      return Missing(absl::StrFormat("edits[%d].region", edits.size()), "a rectangle of the map");
    }
    if (edit.has_terrain()) {
      edits.push_back({FromProto(edit.region()), edit.terrain()});
    } else if (edit.has_cells()) {
      edits.push_back({FromProto(edit.region()), std::move(*edit.mutable_cells())});
    } else {
      return Missing(absl::StrFormat("the content of edits[%d]", edits.size()), "terrain or cells");
    }
  }
  return edits;
}

absl::StatusOr<PathRequest> FromProto(const v1::FindPathRequest& request) {
  static constexpr std::array<PathForm, v1::PathForm_ARRAYSIZE> kForms = {
      PathForm::kCells, PathForm::kCells, PathForm::kTurns, PathForm::kSmooth, PathForm::kCostOnly};
  static constexpr std::array<Algorithm, v1::Algorithm_ARRAYSIZE> kAlgorithms = {
      Algorithm::kAuto, Algorithm::kAuto, Algorithm::kAStar};
  PathRequest plain;
  ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
  ASSIGN_OR_RETURN(plain.start, FromProto(request.start(), "start"));
  ASSIGN_OR_RETURN(plain.goals, GoalsOf(request));
  ASSIGN_OR_RETURN(plain.form,
                   EnumFromProto("form", request.form(), kForms, v1::PathForm_descriptor));
  ASSIGN_OR_RETURN(plain.algorithm, EnumFromProto("algorithm", request.algorithm(), kAlgorithms,
                                                  v1::Algorithm_descriptor));
  plain.goal_radius = request.goal_radius();
  plain.snap_radius = IfSet(request.has_snap_radius(), request.snap_radius());
  plain.max_cost = IfSet(request.has_max_cost(), request.max_cost());
  plain.allow_partial = request.allow_partial();
  plain.max_expansions = request.max_expansions();
  return plain;
}

absl::StatusOr<SightRequest> FromProto(const v1::CheckPathRequest& request) {
  SightRequest plain;
  ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
  ASSIGN_OR_RETURN(plain.waypoints, LocationsFromProto(request.waypoints(), "waypoints"));
  return plain;
}

absl::StatusOr<MatrixRequest> FromProto(const v1::GetCostMatrixRequest& request) {
  MatrixRequest plain;
  ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
  ASSIGN_OR_RETURN(plain.sources, LocationsFromProto(request.sources(), "sources"));
  ASSIGN_OR_RETURN(plain.targets, LocationsFromProto(request.targets(), "targets"));
  return plain;
}

absl::StatusOr<ReachableRequest> FromProto(const v1::GetReachableRequest& request) {
  ReachableRequest plain;
  ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
  ASSIGN_OR_RETURN(plain.start, FromProto(request.start(), "start"));
  if (!request.has_max_cost()) return Missing("max_cost", "a finite number, 0 or more");
  plain.max_cost = request.max_cost();
  return plain;
}

absl::StatusOr<FlowFieldRequest> FromProto(const v1::GetFlowFieldRequest& request) {
  FlowFieldRequest plain;
  ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
  ASSIGN_OR_RETURN(plain.goals, LocationsFromProto(request.goals(), "goals"));
  return plain;
}

}  // namespace pathfinder::rpc
