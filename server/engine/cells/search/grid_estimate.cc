#include "server/engine/cells/search/grid_estimate.h"

#include <bit>

namespace pathfinder {

GridEstimate::GridEstimate(const GridView& view, std::span<const Goal> rim,
                           const UsableIndexes& usable, bool on_foot)
    : view_(view),
      cheapest_(view.cheapest()),
      takes_links_(!on_foot && !view.grid().links().empty()),
      landmarks_(usable.landmarks),
      landmark_unit_(usable.landmark_unit) {
  if (landmarks_ != nullptr && !landmarks_->directed() && !view.weights().uniform() &&
      view.grid().links().empty()) {
    half_step_ = view.rules().steps().straight / 2;
  }
  AddTargets(rim, 0);
}

GridEstimate::GridEstimate(const GridView& view, const GoalSet& goals)
    : view_(view), cheapest_(view.cheapest()) {
  AddTargets(goals.centres(), goals.reach());
}

void GridEstimate::AddTargets(std::span<const Goal> goals, int32_t reach) {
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
    if (landmarks_ == nullptr) continue;
    target->bound.AddGoal(landmarks_->At(goals[i].cell), landmarks_->directed());
    target->end_term = std::min(target->end_term, EndTerm(goals[i].cell));
  }
  if (simple_) return;
  BoundLinks(first_);
  for (Target& other : others_) BoundLinks(other);
}

// A link may be free and lead anywhere, so only the walks to the first and from the last count.
void GridEstimate::BoundLinks(Target& target) const {
  constexpr size_t kMaxArcsToRead = 4096;
  const Grid& grid = view_.grid();
  if (!takes_links_) {
    target.levels = grid.bounds();
    return;
  }
  grid.levels().ForEachIn(target.box.Grown(1).Intersect(grid.bounds()),
                          [&](uint32_t level, const Box& /*part*/) {
                            const Box box = grid.levels().BoxOf(level);
                            target.levels = target.levels.empty() ? box : target.levels.Union(box);
                          });
  const auto leaving = grid.links().InRowsOf(target.levels, Way::kForward);
  const auto arriving = grid.links().InRowsOf(target.levels, Way::kBackward);
  if (leaving.size() + arriving.size() > kMaxArcsToRead) {
    target.levels = {};
    return;
  }
  for (const Links::Arc& arc : leaving) {
    const Box cell = Box::Around(CellOf(arc.here), 0);
    if (target.levels.Contains(cell))
      target.exits = target.exits.empty() ? cell : target.exits.Union(cell);
  }
  target.after_link = cheapest_.Across(kMaxSheetSide, kMaxSheetSide);
  for (const Links::Arc& arc : arriving) {
    if (!target.levels.Contains(CellOf(arc.here))) continue;
    target.after_link = std::min(target.after_link,
                                 grid.tiling().CostAcross(cheapest_, CellOf(arc.here), target.box));
  }
}

double GridEstimate::OverAnyGround(const Target& target, Cell cell) const {
  if (!target.levels.Contains(cell)) return target.after_link;
  const Tiling& tiling = view_.grid().tiling();
  const double walking = tiling.CostAcross(cheapest_, cell, target.box);
  if (target.exits.empty() || walking <= target.after_link) return walking;
  return std::min(walking, tiling.CostAcross(cheapest_, cell, target.exits) + target.after_link);
}

void GridEstimate::Survey(const Side& side, uint32_t wanted, SideGround& ground) const {
  if (landmarks_ == nullptr) return;
  landmarks_->FetchRowsOn(side, wanted, ground.rows);
  ground.end_terms.fill(half_step_);
  if (half_step_ == 0) return;
  const int first = std::countr_zero(wanted);
  auto term = ground.end_terms.begin() + first;
  view_.grid().terrain().ForEachInLine(
      side.CellAt(first), side.step, static_cast<int32_t>(std::bit_width(wanted)) - first,
      [&](uint8_t terrain) { *term++ = half_step_ * view_.rules().WeightOf(terrain); });
}

void GridEstimate::Along(const Side& side, uint32_t wanted, const SideGround& ground,
                         const TileKernels& kernels, SideValues& bounds) const {
  const auto toward = [&](const Target& target, SideValues& values) {
    if (simple_) {
      kernels.bound_by_distance(side, cheapest_, target.box, values);
    } else {
      for (int lane = 0; lane < kSideLanes; ++lane)
        values[lane] = (wanted >> lane & 1) != 0 ? OverAnyGround(target, side.CellAt(lane)) : 0;
    }
    if (landmarks_ != nullptr)
      kernels.bound_by_landmarks(ground, target.bound, landmark_unit_, target.end_term, values);
  };
  toward(first_, bounds);
  for (const Target& target : others_) {
    SideValues others;
    toward(target, others);
    for (int lane = 0; lane < kSideLanes; ++lane)
      bounds[lane] = std::min(bounds[lane], others[lane]);
  }
}

Box GridEstimate::hull() const {
  Box hull = first_.box;
  for (const Target& target : others_) hull = hull.Union(target.box);
  return hull;
}

}  // namespace pathfinder
