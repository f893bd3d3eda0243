#include "server/rpc/to_proto.h"

#include <algorithm>
#include <utility>
#include <variant>

namespace pathfinder::rpc {
namespace {

template <typename T>
void Fill(google::protobuf::RepeatedField<T>* list, const std::vector<T>& values) {
  if (values.empty()) return;
  const int count = static_cast<int>(values.size());
  list->Reserve(count);
  std::ranges::copy(values, list->AddNAlreadyReserved(count));
}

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

v1::Outcome OutcomeToProto(Outcome outcome) {
  switch (outcome) {
    case Outcome::kFound:
      return v1::OUTCOME_FOUND;
    case Outcome::kNoPath:
      return v1::OUTCOME_NO_PATH;
    case Outcome::kStartBlocked:
      return v1::OUTCOME_START_BLOCKED;
    case Outcome::kGoalBlocked:
      return v1::OUTCOME_GOAL_BLOCKED;
    case Outcome::kLimitReached:
      return v1::OUTCOME_LIMIT_REACHED;
  }
  return v1::OUTCOME_UNSPECIFIED;
}

void MovementToProto(const Movement& movement, v1::Movement& proto) {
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

void FrameToProto(const Frame& frame, v1::Frame& proto) {
  proto.set_cell_size(frame.cell_size);
  proto.set_yaw(frame.yaw);
  if (frame.origin == Point()) return;
  proto.mutable_origin()->set_x(frame.origin.x);
  proto.mutable_origin()->set_y(frame.origin.y);
}

}  // namespace

void ToProto(const MapInfo& info, v1::MapInfo& proto) {
  proto.set_map_id(info.map_id);
  proto.set_version(info.version);
  proto.set_width(info.shape.width);
  proto.set_height(info.shape.height);
  proto.set_node_count(info.shape.node_count);
  proto.set_edge_count(info.shape.edge_count);
  proto.set_indexed(info.indexed);
  proto.set_memory_bytes(info.memory_bytes);
  if (!info.expire_time) return;
  const timespec expiry = absl::ToTimespec(*info.expire_time);
  proto.mutable_expire_time()->set_seconds(expiry.tv_sec);
  proto.mutable_expire_time()->set_nanos(static_cast<int32_t>(expiry.tv_nsec));
}

void ToProto(const Grid& grid, v1::Grid& proto) {
  const GridHeader& header = grid.header();
  proto.set_width(header.width);
  proto.set_height(header.height);
  proto.set_cells(grid.Cells());
  if (header.frame != Frame()) FrameToProto(header.frame, *proto.mutable_frame());
  if (!header.movement.empty()) MovementToProto(header.movement, *proto.mutable_movement());
}

void ToProto(const GraphData& graph, v1::Graph& proto) {
  proto.set_node_count(graph.node_count);
  Fill(proto.mutable_x(), graph.x);
  Fill(proto.mutable_y(), graph.y);
  Fill(proto.mutable_tails(), graph.tails);
  Fill(proto.mutable_heads(), graph.heads);
  Fill(proto.mutable_costs(), graph.costs);
  proto.set_geographic(graph.geographic);
  Fill(proto.mutable_no_turn_from(), graph.no_turn_from);
  Fill(proto.mutable_no_turn_to(), graph.no_turn_to);
}

void ToProto(const PathAnswer& answer, v1::FindPathResponse& proto) {
  proto.set_outcome(OutcomeToProto(answer.outcome));
  proto.set_goal_index(answer.goal_index);
  proto.mutable_stats()->set_expanded(answer.expanded);
  proto.mutable_stats()->set_method(answer.method.data(), answer.method.size());
  if (!answer.path) return;
  v1::Path& path = *proto.mutable_path();
  Fill(path.mutable_x(), answer.path->x);
  Fill(path.mutable_y(), answer.path->y);
  Fill(path.mutable_nodes(), answer.path->nodes);
  Fill(path.mutable_world_x(), answer.path->world_x);
  Fill(path.mutable_world_y(), answer.path->world_y);
  path.set_cost(answer.path->cost);
  path.set_length(answer.path->length);
}

void ToProto(const SightAnswer& answer, v1::CheckPathResponse& proto) {
  proto.set_clear(answer.clear);
  if (answer.clear) return;
  proto.set_blocked_segment(answer.blocked_segment);
  proto.mutable_blocked_cell()->set_x(answer.blocked_cell.x);
  proto.mutable_blocked_cell()->set_y(answer.blocked_cell.y);
}

void ToProto(const std::vector<double>& costs, v1::GetCostMatrixResponse& proto) {
  Fill(proto.mutable_costs(), costs);
}

void ToProto(const Reachable& reachable, v1::GetReachableResponse& proto) {
  Fill(proto.mutable_x(), reachable.x);
  Fill(proto.mutable_y(), reachable.y);
  Fill(proto.mutable_nodes(), reachable.nodes);
  Fill(proto.mutable_costs(), reachable.costs);
}

void ToProto(FlowField field, v1::GetFlowFieldResponse& proto) {
  v1::Rect& region = *proto.mutable_region();
  region.set_x(field.region.x);
  region.set_y(field.region.y);
  region.set_width(field.region.width);
  region.set_height(field.region.height);
  proto.set_directions(std::move(field.directions));
}

}  // namespace pathfinder::rpc
