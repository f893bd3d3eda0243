#include "server/rpc/paths/path_values.h"

#include "server/rpc/values/from_proto.h"
#include "server/rpc/values/to_proto.h"

namespace pathfinder::rpc {

absl::StatusOr<PathForm> FormFromProto(v1::PathForm form) {
  static constexpr std::array<PathForm, v1::PathForm_ARRAYSIZE> kForms = {
      PathForm::kCells, PathForm::kCells, PathForm::kTurns, PathForm::kSmooth, PathForm::kCostOnly};
  return EnumFromProto("form", form, kForms, v1::PathForm_descriptor);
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

void ToProto(Path path, v1::Path& proto) {
  Fill(proto.mutable_x(), std::move(path.x));
  Fill(proto.mutable_y(), std::move(path.y));
  Fill(proto.mutable_nodes(), std::move(path.nodes));
  Fill(proto.mutable_world_x(), std::move(path.world_x));
  Fill(proto.mutable_world_y(), std::move(path.world_y));
  Fill(proto.mutable_world_z(), std::move(path.world_z));
  Fill(proto.mutable_polygons(), std::move(path.polygons));
  Fill(proto.mutable_levels(), std::move(path.levels));
  Fill(proto.mutable_link_ids(), path.link_ids);
  Fill(proto.mutable_link_steps(), path.link_steps);
  proto.set_cost(path.cost);
  proto.set_length(path.length);
}

void ToProto(PathAnswer answer, v1::FindPathResponse& proto) {
  proto.set_outcome(OutcomeToProto(answer.outcome));
  proto.set_goal_index(answer.goal_index);
  proto.mutable_stats()->set_expanded(answer.expanded);
  proto.mutable_stats()->set_method(answer.method.data(), answer.method.size());
  if (!answer.explanation.empty()) proto.set_explanation(std::move(answer.explanation));
  if (answer.path) ToProto(*std::move(answer.path), *proto.mutable_path());
}

}  // namespace pathfinder::rpc
