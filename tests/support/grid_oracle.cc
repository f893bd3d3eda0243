#include "tests/support/grid_oracle.h"

#include <algorithm>
#include <tuple>

#include "server/base/status_macros.h"
#include "tests/support/reference_grid.h"
#include "tests/support/verdict.h"

namespace pathfinder::test {
namespace {

std::vector<Cell> AsCells(const std::vector<Location>& locations) {
  std::vector<Cell> cells(locations.size());
  std::ranges::transform(locations, cells.begin(), [](auto at) { return std::get<Cell>(at); });
  return cells;
}

class PathJudge {
 public:
  PathJudge(const PlainGrid& grid, const PathRequest& request)
      : request_(request),
        cell_size_(grid.header.frame.scale()),
        map_(grid, request.traveller, std::get<Cell>(request.start)),
        cells_(map_.AllCells()),
        start_(Snapped(std::get<Cell>(request.start))),
        goals_(AsCells(request.goals)),
        costs_(map_.Dijkstra({start_})),
        max_cost_(request.max_cost.value_or(kInfinity)) {
    for (Cell& goal : goals_) goal = Snapped(goal);
  }

  absl::Status Judge(const PathAnswer& answer) const {
    if (!map_.IsOpen(start_)) {
      REQUIRE(answer.outcome == Outcome::kStartBlocked && !answer.path, "");
      return absl::OkStatus();
    }
    const std::vector<End> ends = OpenGoalCells();
    const double least = ends.empty() ? kInfinity : std::ranges::min(ends, {}, &End::cost).cost;
    REQUIRE((answer.outcome == Outcome::kGoalBlocked) == ends.empty(), "");
    REQUIRE(answer.outcome != Outcome::kStartBlocked, "");
    REQUIRE(answer.outcome != Outcome::kNoPath || least == kInfinity, least);
    REQUIRE(request_.max_expansions == 0 || answer.expanded <= request_.max_expansions, "");
    const bool spent = request_.max_expansions > 0 && answer.expanded == request_.max_expansions;
    if (answer.outcome == Outcome::kFound) {
      REQUIRE(least <= max_cost_ * (1 + 1e-6), least);
      return JudgeEnd(answer, ends, !spent);
    }
    REQUIRE(answer.outcome != Outcome::kLimitReached || spent || request_.max_cost, "");
    REQUIRE(spent || least == kInfinity || !IsAtMost(least, max_cost_), least);
    REQUIRE(answer.path.has_value() == request_.allow_partial, "");
    if (!answer.path) return absl::OkStatus();
    if (!spent) return JudgeEnd(answer, NearestReachableCells(), true);
    if (request_.form == PathForm::kCostOnly) return absl::OkStatus();
    const Cell end = CellsOf(*answer.path).back();
    REQUIRE(Nearest(end).first <= Nearest(start_).first, "");
    return JudgeLine(*answer.path);
  }

 private:
  struct End {
    auto rank() const { return std::tuple(goal_index, cell.y, cell.x); }

    Cell cell;
    uint32_t goal_index;
    double cost;
  };

  bool IsWithin(Cell a, Cell b, double radius) const {
    return std::sqrt(SquaredDistance(a, b)) * cell_size_ <= radius + 1e-9;
  }

  Cell Snapped(Cell cell) const {
    if (map_.IsOpen(cell) || !request_.snap_radius) return cell;
    std::optional<Cell> best;
    for (const Cell other : cells_) {
      if (!map_.IsOpen(other) || !IsWithin(cell, other, *request_.snap_radius)) continue;
      if (!best || SquaredDistance(cell, other) < SquaredDistance(cell, *best)) best = other;
    }
    return best.value_or(cell);
  }

  std::pair<int64_t, uint32_t> Nearest(Cell cell) const {
    std::pair<int64_t, uint32_t> best = {SquaredDistance(cell, goals_[0]), 0};
    for (uint32_t i = 1; i < goals_.size(); ++i) {
      best = std::min(best, {SquaredDistance(cell, goals_[i]), i});
    }
    return best;
  }

  std::vector<End> OpenGoalCells() const {
    std::vector<End> ends;
    for (const Cell cell : cells_) {
      const auto goal = std::ranges::find_if(
          goals_, [&](Cell centre) { return IsWithin(cell, centre, request_.goal_radius); });
      if (goal == goals_.end() || !map_.IsOpen(cell)) continue;
      ends.push_back(
          {cell, static_cast<uint32_t>(goal - goals_.begin()), costs_[map_.IndexOf(cell)]});
    }
    return ends;
  }

  std::vector<End> NearestReachableCells() const {
    std::vector<End> ends;
    int64_t least = Nearest(start_).first;
    for (const Cell cell : cells_) {
      const double cost = costs_[map_.IndexOf(cell)];
      const auto [distance, index] = Nearest(cell);
      if (cost == kInfinity || !IsAtMost(cost, max_cost_) || distance > least) continue;
      if (std::exchange(least, distance) > distance) ends.clear();
      ends.push_back({cell, index, cost});
    }
    return ends;
  }

  absl::Status JudgeEnd(const PathAnswer& answer, std::vector<End> ends, bool ties_settled) const {
    REQUIRE(answer.path.has_value(), "");
    const double least = std::ranges::min(ends, {}, &End::cost).cost;
    REQUIRE(IsClose(answer.path->cost, least), answer.path->cost, " for ", least);
    std::erase_if(ends, [&](const End& end) { return !IsAtMost(end.cost, least); });
    const End winner = std::ranges::min(ends, {}, &End::rank);
    REQUIRE(!ties_settled || answer.goal_index == winner.goal_index, answer.goal_index);
    if (request_.form == PathForm::kCostOnly) {
      REQUIRE(answer.path->x.empty(), "");
      return absl::OkStatus();
    }
    const Cell end = CellsOf(*answer.path).back();
    REQUIRE(std::ranges::count(ends, end, &End::cell) == 1, end.x, ",", end.y);
    REQUIRE(!ties_settled || end == winner.cell, end.x, ",", end.y);
    return JudgeLine(*answer.path);
  }

  absl::Status JudgeLine(const Path& path) const {
    const std::vector<Cell> points = CellsOf(path);
    REQUIRE(points.front() == start_, "");
    REQUIRE(IsClose(path.cost, costs_[map_.IndexOf(points.back())]), path.cost);
    double cost = 0;
    double length = 0;
    Cell last_step;
    for (size_t i = 1; i < points.size(); ++i) {
      const Cell leg = points[i] - points[i - 1];
      const int steps = std::max(std::abs(leg.x), std::abs(leg.y));
      REQUIRE(steps > 0 && map_.IsSegmentClear(points[i - 1], points[i]), i);
      length += std::hypot(leg.x, leg.y) * cell_size_;
      if (request_.form == PathForm::kSmooth) continue;
      const Cell step = {leg.x / steps, leg.y / steps};
      REQUIRE(step * steps == leg, i);
      REQUIRE(request_.form == PathForm::kCells ? steps == 1 : step != last_step, i);
      last_step = step;
      for (Cell at = points[i - 1]; at != points[i]; at = at + step)
        cost += map_.StepCost(at, at + step);
    }
    REQUIRE(IsClose(path.length, length), path.length, " for ", length);
    REQUIRE(request_.form == PathForm::kSmooth || IsClose(path.cost, cost), cost);
    return absl::OkStatus();
  }

  const PathRequest& request_;
  const double cell_size_;
  const ReferenceGrid map_;
  const std::vector<Cell> cells_;
  const Cell start_;
  std::vector<Cell> goals_;
  const std::vector<double> costs_;
  const double max_cost_;
};

}  // namespace

std::vector<Cell> CellsOf(const Path& path) {
  std::vector<Cell> cells(path.x.size());
  for (size_t i = 0; i < cells.size(); ++i) cells[i] = {path.x[i], path.y.at(i)};
  return cells;
}

absl::Status Judge(const PlainGrid& grid, const PathRequest& request, const PathAnswer& answer) {
  REQUIRE(!answer.path || request.form == PathForm::kCostOnly || !answer.path->x.empty(), "");
  return PathJudge(grid, request).Judge(answer);
}

absl::Status JudgeSmoothing(const PlainGrid& grid, const PathRequest& request, const Path& turns,
                            const Path& smooth) {
  const ReferenceGrid map(grid, request.traveller, std::get<Cell>(request.start));
  const std::vector<Cell> before = CellsOf(turns);
  const std::vector<Cell> after = CellsOf(smooth);
  size_t kept = 0;
  double replaced = 0;
  for (size_t i = 1; i < before.size(); ++i) {
    REQUIRE(kept + 1 < after.size(), i);
    replaced += map.PriceOfSegment(before[i - 1], before[i]);
    if (before[i] != after[kept + 1]) continue;
    REQUIRE(map.PriceOfSegment(after[kept], after[kept + 1]) <= replaced * (1 + 1e-6), i);
    replaced = 0;
    ++kept;
  }
  REQUIRE(kept + 1 == after.size(), kept);
  return absl::OkStatus();
}

absl::Status Judge(const PlainGrid& grid, const SightRequest& request, const SightAnswer& answer) {
  const std::vector<Cell> points = AsCells(request.waypoints);
  const ReferenceGrid map(grid, request.traveller, points.front());
  for (size_t i = 0; i + 1 < points.size(); ++i) {
    if (map.IsSegmentClear(points[i], points[i + 1])) continue;
    REQUIRE(!answer.clear && answer.blocked_segment == i, i);
    const Cell along = points[i + 1] - points[i];
    const Cell wall = answer.blocked_cell - points[i];
    const int twice_area = 2 * std::abs(wall.x * along.y - wall.y * along.x);
    REQUIRE(!map.IsOpen(answer.blocked_cell) && twice_area <= std::abs(along.x) + std::abs(along.y),
            i);
    return absl::OkStatus();
  }
  REQUIRE(answer.clear == map.IsOpen(points.front()), "");
  return absl::OkStatus();
}

absl::Status Judge(const PlainGrid& grid, const ReachableRequest& request,
                   const Reachable& answer) {
  const ReferenceGrid map(grid, request.traveller, std::get<Cell>(request.start));
  std::vector<double> unlisted = map.Dijkstra({std::get<Cell>(request.start)});
  REQUIRE(std::ranges::is_sorted(answer.costs), "");
  for (size_t i = 0; i < answer.costs.size(); ++i) {
    const double truth =
        std::exchange(unlisted[map.IndexOf({answer.x[i], answer.y[i]})], kInfinity);
    REQUIRE(IsClose(answer.costs[i], truth) && truth <= request.max_cost * (1 + 1e-6), truth);
  }
  REQUIRE(!IsAtMost(std::ranges::min(unlisted), request.max_cost), "");
  return absl::OkStatus();
}

absl::Status Judge(const PlainGrid& grid, const FlowFieldRequest& request,
                   const FlowField& answer) {
  constexpr Cell kSteps[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
  const ReferenceGrid map(grid, request.traveller, std::nullopt);
  const std::vector<double> costs = map.Dijkstra(AsCells(request.goals), /*to_seeds=*/true);
  REQUIRE(answer.directions.size() == costs.size(), "");
  for (const Cell cell : map.AllCells()) {
    const double cost = costs[map.IndexOf(cell)];
    const auto direction = static_cast<uint8_t>(answer.directions[map.IndexOf(cell)]);
    if (cost == 0 || cost == kInfinity) {
      REQUIRE(direction == (cost == 0 ? 8 : 255), cell.x, ",", cell.y);
      continue;
    }
    REQUIRE(direction < 8 && map.IsOpen(cell + kSteps[direction]), cell.x, ",", cell.y);
    const Cell next = cell + kSteps[direction];
    REQUIRE(IsClose(map.StepCost(cell, next) + costs[map.IndexOf(next)], cost), cell.x, ",",
            cell.y);
  }
  return absl::OkStatus();
}

absl::Status Judge(const PlainGrid& grid, const MatrixRequest& request,
                   const std::vector<double>& answer) {
  REQUIRE(answer.size() == request.sources.size() * request.targets.size(), "");
  size_t entry = 0;
  for (const Cell source : AsCells(request.sources)) {
    const ReferenceGrid map(grid, request.traveller, source);
    const std::vector<double> costs = map.Dijkstra({source});
    for (const Cell target : AsCells(request.targets)) {
      REQUIRE(IsClose(answer[entry], costs[map.IndexOf(target)]), entry);
      ++entry;
    }
  }
  return absl::OkStatus();
}

}  // namespace pathfinder::test
