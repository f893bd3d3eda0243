#include "tests/support/reference_grid.h"

#include <algorithm>
#include <cmath>
#include <queue>

namespace pathfinder::test {

ReferenceGrid::ReferenceGrid(const PlainGrid& grid, const Traveller& traveller,
                             std::optional<Cell> start)
    : grid_(grid), diagonal_(std::sqrt(2)), terrain_costs_{1, kInfinity} {
  for (int terrain = 2; terrain < 256; ++terrain) terrain_costs_.push_back(terrain);
  Inherit(grid.header.movement);
  Inherit(traveller.movement);

  std::vector<bool> walls;
  for (const Cell cell : AllCells()) {
    const bool avoided = std::ranges::any_of(traveller.avoid, [&](const Rect& rect) {
      const int64_t dx = int64_t{cell.x} - rect.x;
      const int64_t dy = int64_t{cell.y} - rect.y;
      return dx >= 0 && dx < rect.width && dy >= 0 && dy < rect.height;
    });
    const bool spared = avoided && start && std::ranges::count(footprint_, cell - *start) > 0;
    walls.push_back(terrain_costs_[grid.At(cell)] == kInfinity || (avoided && !spared));
  }
  for (const Cell cell : AllCells()) {
    open_.push_back(std::ranges::all_of(footprint_, [&](Cell offset) {
      return IsInside(cell + offset) && !walls[IndexOf(cell + offset)];
    }));
  }
}

void ReferenceGrid::Inherit(const Movement& movement) {
  diagonals_ = movement.diagonals.value_or(diagonals_);
  if (movement.straight_cost || movement.diagonal_cost) {
    straight_ = movement.straight_cost.value_or(1);
    diagonal_ = movement.diagonal_cost.value_or(straight_ * std::sqrt(2));
  }
  for (const TerrainRule& rule : movement.terrain) {
    terrain_costs_[rule.terrain] = rule.cost.value_or(kInfinity);
  }
  if (const auto* size = std::get_if<AgentSize>(&movement.agent)) {
    const int side = static_cast<int>(size->cells);
    footprint_.clear();
    for (int i = 0; i < side * side; ++i) footprint_.push_back({i % side, i / side});
  }
  if (const auto* radius = std::get_if<AgentRadius>(&movement.agent)) {
    const double cells = radius->world_units / grid_.header.frame.scale();
    const int reach = static_cast<int>(cells) + 1;
    footprint_ = {{0, 0}};
    for (int dy = -reach; dy <= reach; ++dy) {
      for (int dx = -reach; dx <= reach; ++dx) {
        const double gap =
            std::hypot(std::max(std::abs(dx) - 0.5, 0.0), std::max(std::abs(dy) - 0.5, 0.0));
        if (gap < cells - 1e-9) footprint_.push_back({dx, dy});
      }
    }
  }
}

std::vector<Cell> ReferenceGrid::AllCells() const {
  std::vector<Cell> cells(grid_.cells.size());
  for (int i = 0; i < std::ssize(cells); ++i) cells[i] = {i % grid_.width(), i / grid_.width()};
  return cells;
}

bool ReferenceGrid::MayCutCorner(Cell from, Cell to) const {
  const int open_sides = IsOpen({from.x, to.y}) + IsOpen({to.x, from.y});
  if (diagonals_ == Diagonals::kAlways) return true;
  return open_sides >= (diagonals_ == Diagonals::kOneSideOpen ? 1 : 2);
}

double ReferenceGrid::StepCost(Cell from, Cell to) const {
  const int64_t squared_length = SquaredDistance(from, to);
  if (!IsOpen(from) || !IsOpen(to)) return kInfinity;
  if (squared_length == 1) return straight_ * terrain_costs_[grid_.At(to)];
  if (squared_length != 2 || diagonals_ == Diagonals::kNever) return kInfinity;
  return MayCutCorner(from, to) ? diagonal_ * terrain_costs_[grid_.At(to)] : kInfinity;
}

std::vector<double> ReferenceGrid::Dijkstra(const std::vector<Cell>& seeds, bool to_seeds) const {
  using Entry = std::tuple<double, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::vector<double> costs(open_.size(), kInfinity);
  const auto offer = [&](Cell cell, double cost) {
    if (!IsOpen(cell) || cost >= costs[IndexOf(cell)]) return;
    costs[IndexOf(cell)] = cost;
    queue.emplace(cost, cell.x, cell.y);
  };
  for (const Cell seed : seeds) offer(seed, 0);
  while (!queue.empty()) {
    const auto [cost, x, y] = queue.top();
    queue.pop();
    if (cost > costs[IndexOf({x, y})]) continue;
    for (int i = 0; i < 9; ++i) {
      const Cell other = {x + i % 3 - 1, y + i / 3 - 1};
      offer(other, cost + (to_seeds ? StepCost(other, {x, y}) : StepCost({x, y}, other)));
    }
  }
  return costs;
}

bool ReferenceGrid::IsSegmentClear(Cell from, Cell to) const {
  const Cell along = to - from;
  const Cell step = {along.x < 0 ? -1 : 1, along.y < 0 ? -1 : 1};
  const int dx = std::abs(along.x);
  const int dy = std::abs(along.y);
  for (int j = 0; j <= dy; ++j) {
    for (int i = 0; i <= dx; ++i) {
      const Cell cell = from + Cell{i * step.x, j * step.y};
      const bool crossed = 2 * std::abs(i * dy - j * dx) < std::max(dx + dy, 1);
      if (crossed && !IsOpen(cell)) return false;
      const bool through_corner = i < dx && j < dy && (2 * i + 1) * dy == (2 * j + 1) * dx;
      if (through_corner && !MayCutCorner(cell, cell + step)) return false;
    }
  }
  return true;
}

double ReferenceGrid::PriceOfSegment(Cell from, Cell to) const {
  // When, from 0 to 1, the segment is within the `i`th of the `steps` + 1 columns or rows it spans.
  const auto during = [](int i, int steps) {
    if (steps == 0) return std::pair(0.0, 1.0);
    return std::pair(std::max((i - 0.5) / steps, 0.0), std::min((i + 0.5) / steps, 1.0));
  };
  const int dx = std::abs(to.x - from.x);
  const int dy = std::abs(to.y - from.y);
  double price = 0;
  for (int j = 0; j <= dy; ++j) {
    for (int i = 0; i <= dx; ++i) {
      const double share = std::min(during(i, dx).second, during(j, dy).second) -
                           std::max(during(i, dx).first, during(j, dy).first);
      const Cell cell = from + Cell{to.x < from.x ? -i : i, to.y < from.y ? -j : j};
      if (share > 1e-12) price += share * terrain_costs_[grid_.At(cell)];
    }
  }
  return price * std::hypot(dx, dy);
}

}  // namespace pathfinder::test
