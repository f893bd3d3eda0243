#include "server/engine/grid/search/goal_set.h"

#include <cmath>
#include <vector>

#include "absl/container/flat_hash_set.h"

namespace pathfinder {
namespace {

constexpr size_t kMaxCentresToScan = 16;
constexpr size_t kMaxRimCells = 16'384;

Vector3 InSpace(Cell cell) { return {1.0 * cell.x, 1.0 * cell.y, 0}; }

}  // namespace

int32_t HalfWidth(int64_t squared_radius, int32_t dy) {
  const int64_t rest = squared_radius - int64_t{dy} * dy;
  return rest < 0 ? -1 : static_cast<int32_t>(std::sqrt(static_cast<double>(rest)));
}

GoalSet::GoalSet(Goals centres, int64_t squared_radius)
    : centres_(std::move(centres)),
      squared_radius_(squared_radius),
      reach_(HalfWidth(squared_radius, 0)) {
  if (centres_.size() <= kMaxCentresToScan) return;
  absl::flat_hash_set<std::pair<int32_t, int32_t>> seen;
  const auto is_repeat = [&](const Goal& goal) {
    return !seen.emplace(goal.cell.x, goal.cell.y).second;
  };
  centres_.erase(std::remove_if(centres_.begin(), centres_.end(), is_repeat), centres_.end());
  std::vector<Vector3> points;
  points.reserve(centres_.size());
  for (const Goal& centre : centres_) points.push_back(InSpace(centre.cell));
  tree_ = std::make_unique<const PointIndex>(std::move(points));
}

GoalSet::Nearness GoalSet::Nearest(Cell cell) const {
  const auto distance = [&](const Goal& centre) { return SquaredDistance(centre.cell, cell); };
  const Goal& nearest = tree_ ? centres_[tree_->NearestTo(InSpace(cell))]
                              : *std::ranges::min_element(centres_, {}, distance);
  return {distance(nearest), nearest.index};
}

std::optional<uint32_t> GoalSet::IndexAt(Cell cell) const {
  const auto covers = [&](const Goal& centre) {
    return SquaredDistance(centre.cell, cell) <= squared_radius_;
  };
  if (tree_ && !covers(centres_[tree_->NearestTo(InSpace(cell), reach_ + 1)])) return std::nullopt;
  const auto* first = std::ranges::find_if(centres_, covers);
  return first == centres_.end() ? std::nullopt : std::optional(first->index);
}

std::optional<Goals> GoalSet::Rim(GridView& view) const {
  if (centres_.size() * (8 * reach_ + 1) > kMaxRimCells) return std::nullopt;
  Goals rim;
  for (const Goal& centre : centres_) {
    for (int32_t dy = -reach_; dy <= reach_; ++dy) {
      const int32_t outer = HalfWidth(squared_radius_, dy);
      const int32_t inner = HalfWidth(squared_radius_, std::abs(dy) + 1);
      for (int32_t dx = -outer; dx <= outer; ++dx) {
        if (std::abs(dx) < inner) dx = inner;
        const Cell cell = centre.cell + Cell{dx, dy};
        if (view.IsOpen(cell)) rim.push_back({cell, centre.index});
      }
    }
  }
  return rim;
}

}  // namespace pathfinder
