#include "server/query/grid_estimate.h"

namespace pathfinder {

GridEstimate::GridEstimate(Metric cheapest, const Goals& rim, const Aids& aids)
    : cheapest_(cheapest), tables_(aids.tables), landmark_unit_(aids.landmark_unit) {
  AddTargets(rim, 0);
}

GridEstimate::GridEstimate(Metric cheapest, const GoalSet& goals) : cheapest_(cheapest) {
  AddTargets(goals.centres(), goals.reach());
}

void GridEstimate::AddTargets(const Goals& goals, int32_t reach) {
  const auto starts_target = [&](size_t i) {
    return i > 0 && (goals.size() <= kMaxTargets || goals[i].index != goals[i - 1].index);
  };
  size_t targets = 1;
  for (size_t i = 0; i < goals.size(); ++i) targets += starts_target(i);

  Target* target = &first_;
  for (size_t i = 0; i < goals.size(); ++i) {
    if (targets <= kMaxTargets && starts_target(i)) target = &others_.emplace_back();
    const Box box = Box::Around(goals[i].cell, reach);
    target->box = target->box.empty() ? box : target->box.Union(box);
    if (tables_) target->bound.AddGoal(tables_->landmarks, tables_->places.PlaceAt(goals[i].cell));
  }
}

Box GridEstimate::hull() const {
  Box hull = first_.box;
  for (const Target& target : others_) hull = hull.Union(target.box);
  return hull;
}

}  // namespace pathfinder
