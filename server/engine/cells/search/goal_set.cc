#include "server/engine/cells/search/goal_set.h"

#include <vector>

#include "absl/container/flat_hash_set.h"

namespace pathfinder {
namespace {

constexpr size_t kMaxCentresToScan = 16;
constexpr size_t kMaxRimCells = 16'384;

// More than the width of any level.
constexpr double kHeightOfALevel = 8.0 * kMaxSheetSide;

}  // namespace

int32_t ReachOf(const Tiling& tiling, int64_t squared_radius) {
  if (squared_radius == 0) return 0;
  int32_t rows = 0;
  while (tiling.ReachInRow(squared_radius, rows + 1).none_beyond >= 0) ++rows;
  return std::max(rows, tiling.ReachInRow(squared_radius, 0).none_beyond);
}

GoalSet::GoalSet(const Grid& grid, Goals centres, GoalRange range)
    : grid_(grid),
      centres_(std::move(centres)),
      range_(range),
      reach_(ReachOf(grid.tiling(), range.squared_radius)) {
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
  const auto distance = [&](const Goal& centre) { return SquaredDistanceTo(centre, cell); };
  const Goal& nearest = tree_ ? centres_[tree_->NearestTo(InSpace(cell))]
                              : *std::ranges::min_element(centres_, {}, distance);
  const int64_t least = distance(nearest);
  return {least, least == kFar ? centres_.front().index : nearest.index};
}

std::optional<uint32_t> GoalSet::IndexAt(Cell cell) const {
  if (tree_ && SquaredDistanceTo(centres_[tree_->NearestTo(InSpace(cell), 2 * (reach_ + 1))],
                                 cell) > range_.squared_radius) {
    return std::nullopt;
  }
  const auto* first =
      std::ranges::find_if(centres_, [&](const Goal& centre) { return Serves(centre, cell); });
  return first == centres_.end() ? std::nullopt : std::optional(first->index);
}

template <typename Visitor>
bool GoalSet::ForEachCell(GridView& view, const Goal& centre, bool rim_only, Visitor visit) const {
  if (reach_ == 0 && range_.is_whole_disc()) return !view.IsOpen(centre.cell) || visit(centre.cell);
  const Tiling& tiling = grid_.tiling();
  for (int32_t dy = -reach_; dy <= reach_ && view.work().Spend(1 + reach_ / 8); ++dy) {
    const int32_t outer = tiling.ReachInRow(range_.squared_radius, dy).none_beyond;
    const int32_t inner =
        rim_only ? tiling.ReachInRow(range_.squared_radius, std::abs(dy) + 1).all_up_to : 0;
    for (int32_t dx = -outer; dx <= outer; ++dx) {
      if (std::abs(dx) < inner) dx = inner;
      const Cell cell = centre.cell + Cell{dx, dy};
      if (view.IsOpen(cell) && Serves(centre, cell) && !visit(cell)) return false;
    }
  }
  return true;
}

bool GoalSet::HasOpenCell(GridView& view) const {
  return std::ranges::any_of(centres_, [&](const Goal& centre) {
    return !ForEachCell(view, centre, /*rim_only=*/false, [](Cell) { return false; });
  });
}

std::optional<Goals> GoalSet::Rim(GridView& view) const {
  // A path can enter anything but a whole disc at any cell.
  const bool rim_only = range_.is_whole_disc();
  const size_t side = 2 * reach_ + 1;
  if (centres_.size() * (rim_only ? 8 * reach_ + 1 : side * side) > kMaxRimCells)
    return std::nullopt;
  const bool has_inner_ways_in = rim_only && reach_ > 0 && !grid_.links().empty();
  Goals rim;
  for (const Goal& centre : centres_) {
    ForEachCell(view, centre, rim_only, [&](Cell cell) {
      rim.push_back({cell, centre.index});
      return true;
    });
    if (!has_inner_ways_in) continue;
    const auto arcs = grid_.links().InRowsOf(Box::Around(centre.cell, reach_), Way::kBackward);
    if (rim.size() + arcs.size() > 2 * kMaxRimCells) return std::nullopt;
    for (const Links::Arc& arc : arcs) {
      const Cell cell = CellOf(arc.here);
      if (Serves(centre, cell) && view.IsOpen(cell)) rim.push_back({cell, centre.index});
    }
  }
  if (has_inner_ways_in) std::ranges::sort(rim);
  return rim;
}

int64_t GoalSet::SquaredDistanceTo(const Goal& centre, Cell cell) const {
  const Levels& levels = grid_.levels();
  if (levels.LevelOf(centre.cell) != levels.LevelOf(cell)) return kFar;
  return grid_.tiling().SquaredDistance(centre.cell, cell);
}

bool GoalSet::Serves(const Goal& centre, Cell cell) const {
  if (std::abs(cell.x - centre.cell.x) > reach_ || std::abs(cell.y - centre.cell.y) > reach_)
    return false;
  const int64_t distance = SquaredDistanceTo(centre, cell);
  if (distance > range_.squared_radius || distance < range_.squared_min_radius) return false;
  if (range_.sight == nullptr) return true;
  // A large agent's goal may lie just off the map.
  const Box level = grid_.levels().BoxAround(cell);
  const Cell seen = {std::max(centre.cell.x, level.left), std::max(centre.cell.y, level.top)};
  return cell == seen ||
         !grid_.tiling().FirstWallOn(*range_.sight, cell, seen, Tiling::LastCell::kMayBeAWall);
}

Vector3 GoalSet::InSpace(Cell cell) const {
  return grid_.tiling().Embed(cell, kHeightOfALevel * grid_.levels().LevelOf(cell));
}

}  // namespace pathfinder
