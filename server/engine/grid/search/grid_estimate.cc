#include "server/engine/grid/search/grid_estimate.h"

namespace pathfinder {

GridEstimate::GridEstimate(const GridView& view, const Goals& rim, const UsableIndexes& usable)
    : view_(view),
      cheapest_(view.cheapest()),
      tables_(usable.tables),
      landmark_unit_(usable.landmark_unit) {
  if (tables_ != nullptr && !tables_->landmarks.directed() && !view.weights().uniform()) {
    half_step_ = view.rules().steps().straight / 2;
  }
  AddTargets(rim, 0);
}

GridEstimate::GridEstimate(const GridView& view, const GoalSet& goals)
    : view_(view), cheapest_(view.cheapest()) {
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
    if (tables_ == nullptr) continue;
    target->bound.AddGoal(tables_->landmarks, tables_->places.PlaceAt(goals[i].cell));
    target->end_term = std::min(target->end_term, EndTerm(goals[i].cell));
  }
}

Box GridEstimate::hull() const {
  Box hull = first_.box;
  for (const Target& target : others_) hull = hull.Union(target.box);
  return hull;
}

}  // namespace pathfinder
