#include "tests/support/reference_grid.h"

#include <algorithm>
#include <cmath>
#include <queue>

#include "tests/support/plain_geometry.h"
#include "tests/support/verdict.h"

namespace pathfinder::test {
namespace {

bool RectHolds(const Rect& rect, Site site) {
  const int64_t dx = int64_t{site.cell.x} - rect.x;
  const int64_t dy = int64_t{site.cell.y} - rect.y;
  return rect.level == site.level && dx >= 0 && dx < rect.width && dy >= 0 && dy < rect.height;
}

}  // namespace

ReferenceGrid::ReferenceGrid(const PlainGrid& grid, const Traveller& traveller,
                             std::optional<Site> start)
    : grid_(grid),
      penalties_(traveller.penalties),
      diagonal_(std::sqrt(2)),
      terrain_costs_{1, kInfinity} {
  for (int terrain = 2; terrain < 256; ++terrain) terrain_costs_.push_back(terrain);
  Inherit(grid.header.movement);
  Inherit(traveller.movement);

  const std::vector<Site> sites = AllSites();
  std::vector<bool> walls;
  for (const Site site : sites) {
    const bool avoided = std::ranges::any_of(
        traveller.avoid, [&](const Rect& rect) { return RectHolds(rect, site); });
    const bool spared = avoided && start && start->level == site.level &&
                        std::ranges::count(footprint_, site.cell - start->cell) > 0;
    walls.push_back(TerrainCostAt(site) == kInfinity || (avoided && !spared));
  }
  for (const Site site : sites) {
    open_.push_back(std::ranges::all_of(footprint_, [&](Cell offset) {
      return IsInside(site + offset) && !walls[IndexOf(site + offset)];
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

std::vector<Site> ReferenceGrid::AllSites() const {
  std::vector<Site> sites;
  sites.reserve(grid_.cells.size());
  for (uint32_t level = 0; level < grid_.header.levels; ++level) {
    for (int y = 0; y < grid_.height(); ++y) {
      for (int x = 0; x < grid_.width(); ++x) sites.emplace_back(Cell{x, y}, level);
    }
  }
  return sites;
}

double ReferenceGrid::PenaltyAt(Site site) const {
  double sum = 0;
  for (const Penalty& penalty : penalties_) {
    if (RectHolds(penalty.region, site)) sum += penalty.cost;
  }
  return sum;
}

bool ReferenceGrid::IsBarred(Site from, Site to) const {
  if (grid_.barred.empty()) return false;
  const auto direction = std::ranges::find(kCompass, to.cell - from.cell) - kCompass.begin();
  return std::ranges::any_of(footprint_, [&](Cell offset) {
    return (static_cast<uint8_t>(grid_.barred[IndexOf(from + offset)]) >> direction & 1) != 0;
  });
}

bool ReferenceGrid::MayCutCorner(Site from, Site to) const {
  if (grid_.hexagons || from.cell.x == to.cell.x || from.cell.y == to.cell.y) return true;
  if (diagonals_ == Diagonals::kAlways) return true;
  const int open_sides = IsOpen({{from.cell.x, to.cell.y}, from.level}) +
                         IsOpen({{to.cell.x, from.cell.y}, from.level});
  return open_sides >= (diagonals_ == Diagonals::kOneSideOpen ? 1 : 2);
}

double ReferenceGrid::StepCost(Site from, Site to) const {
  if (!IsOpen(from) || !IsOpen(to) || !AreNeighbours(grid_, from, to) || IsBarred(from, to)) {
    return kInfinity;
  }
  const bool is_diagonal = !grid_.hexagons && from.cell.x != to.cell.x && from.cell.y != to.cell.y;
  if (is_diagonal && (diagonals_ == Diagonals::kNever || !MayCutCorner(from, to))) return kInfinity;
  return (is_diagonal ? diagonal_ : straight_) * TerrainCostAt(to) + PenaltyAt(to);
}

double ReferenceGrid::LinkCost(const Link& link, Site from, Site to) const {
  const Site start = SiteOf(link.start);
  const Site end = SiteOf(link.end);
  const bool joins = (start == from && end == to) || (link.two_way && start == to && end == from);
  if (!joins || !IsOpen(from) || !IsOpen(to) || terrain_costs_[link.terrain] == kInfinity) {
    return kInfinity;
  }
  return link.cost * terrain_costs_[link.terrain] + PenaltyAt(to);
}

double ReferenceGrid::LinkCost(uint32_t id, Site from, Site to) const {
  const auto link = std::ranges::find(grid_.links, id, &Link::id);
  return link == grid_.links.end() ? kInfinity : LinkCost(*link, from, to);
}

std::vector<double> ReferenceGrid::Flood(const std::vector<Site>& seeds, bool to_seeds,
                                         absl::FunctionRef<double(const Move&)> measure) const {
  const std::vector<Site> sites = AllSites();
  using Entry = std::pair<double, size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::vector<double> sums(sites.size(), kInfinity);
  const auto offer = [&](Site site, double sum) {
    if (sum >= sums[IndexOf(site)]) return;
    sums[IndexOf(site)] = sum;
    queue.emplace(sum, IndexOf(site));
  };
  for (const Site seed : seeds) {
    if (IsOpen(seed)) offer(seed, 0);
  }
  while (!queue.empty()) {
    const Entry entry = queue.top();
    queue.pop();
    if (entry.first > sums[entry.second]) continue;
    const Site here = sites[entry.second];
    const auto try_move = [&](Site other, const Link* link, double length) {
      if (!IsOpen(other) || sums[IndexOf(other)] <= entry.first) return;
      const Site from = to_seeds ? other : here;
      const Site to = to_seeds ? here : other;
      const double cost = link ? LinkCost(*link, from, to) : StepCost(from, to);
      if (cost != kInfinity) offer(other, entry.first + measure({from, to, cost, length}));
    };
    for (const Cell step : kCompass) {
      try_move(here + step, nullptr, grid_.hexagons || step.x * step.y == 0 ? 1 : std::sqrt(2));
    }
    for (const Link& link : grid_.links) {
      if (SiteOf(link.start) == here) try_move(SiteOf(link.end), &link, 0);
      if (SiteOf(link.end) == here) try_move(SiteOf(link.start), &link, 0);
    }
  }
  return sums;
}

std::vector<double> ReferenceGrid::Dijkstra(const std::vector<Site>& seeds, bool to_seeds) const {
  return Flood(seeds, to_seeds, [](const Move& move) { return move.cost; });
}

std::vector<double> ReferenceGrid::ShortestLines(const std::vector<Site>& seeds,
                                                 bool to_seeds) const {
  const std::vector<double> costs = Dijkstra(seeds, to_seeds);
  return Flood(seeds, to_seeds, [&](const Move& move) {
    const double nearer = costs[IndexOf(to_seeds ? move.to : move.from)];
    const double farther = costs[IndexOf(to_seeds ? move.from : move.to)];
    return IsAtMost(nearer + move.cost, farther) ? move.length : kInfinity;
  });
}

bool ReferenceGrid::HasExactTies() const {
  if (grid_.links.empty() && penalties_.empty()) return true;
  const auto is_round = [](double cost) {
    return cost == kInfinity ||
           (cost < 1e5 && std::abs(cost * 1000 - std::round(cost * 1000)) < 1e-9);
  };
  return std::ranges::all_of(terrain_costs_, is_round) &&
         std::ranges::all_of(penalties_,
                             [&](const Penalty& one) { return is_round(one.cost / straight_); }) &&
         std::ranges::all_of(grid_.links, [&](const Link& link) {
           return link.cost == 0 || is_round(link.cost * terrain_costs_[link.terrain] / straight_);
         });
}

bool ReferenceGrid::PromisesShortestLine() const {
  return !grid_.hexagons && diagonals_ != Diagonals::kNever &&
         (diagonal_ == straight_ || diagonal_ == 2 * straight_) && HasExactTies();
}

std::vector<Site> ReferenceGrid::FirstBlockers(Site from, Site to, bool last_cell_aside) const {
  if (!IsOpen(from)) return {from};
  std::vector<std::pair<double, Site>> blockers;
  for (const std::vector<Crossing>& crossings : CrossingsOf(grid_, from.cell, to.cell)) {
    for (size_t i = 1; i < crossings.size(); ++i) {
      const Site before = {crossings[i - 1].cell, from.level};
      const Site site = {crossings[i].cell, from.level};
      if (!IsInside(site)) continue;
      const size_t found = blockers.size();
      if ((!IsOpen(site) && !(last_cell_aside && site == to)) ||
          (IsInside(before) && IsBarred(before, site))) {
        blockers.emplace_back(crossings[i].enters, site);
      }
      for (const Cell side : {Cell{site.cell.x, before.cell.y}, Cell{before.cell.x, site.cell.y}}) {
        if (!MayCutCorner(before, site) && !IsOpen({side, from.level})) {
          blockers.emplace_back(crossings[i].enters, Site(side, from.level));
        }
      }
      if (blockers.size() > found) break;
    }
  }
  double earliest = kInfinity;
  for (const auto& [time, site] : blockers) earliest = std::min(earliest, time);
  std::vector<Site> first;
  for (const auto& [time, site] : blockers) {
    if (time < earliest + 1e-6) first.push_back(site);
  }
  return first;
}

// Along an edge between hexagons, the dearer side counts.
double ReferenceGrid::PriceOfSegment(Site from, Site to) const {
  const double length = DistanceBetween(grid_, from, to);
  double dearest = 0;
  for (const std::vector<Crossing>& crossings : CrossingsOf(grid_, from.cell, to.cell)) {
    double price = 0;
    for (const auto& [cell, enters, leaves] : crossings) {
      const Site site = {cell, from.level};
      if (!IsInside(site)) continue;
      price += (leaves - enters) * length * straight_ * TerrainCostAt(site);
      if (site != from) price += PenaltyAt(site);
    }
    dearest = std::max(dearest, price);
  }
  return dearest;
}

}  // namespace pathfinder::test
