#include "server/engine/cells/index/regions.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "server/engine/cells/tiling.h"
#include "server/engine/cells/values/directions.h"

namespace pathfinder {
namespace {

// Each version copies its list of opened cells, so a longer one is traded for new runs.
constexpr size_t kMaxOpenedCells = 4096;

// How far round new walls to look for another way, and the most cells that are looked at.
constexpr int32_t kBypassMargin = 12;
constexpr int64_t kMaxBypassArea = 96 * 96;

// Calls `visit` with the open cells that one step joins to `cell`, leaving out those that two
// straight steps join anyway.
template <typename Visitor>
void ForEachJoinedCell(const GridVersion& version, const Rules& rules, Cell cell, Visitor visit) {
  uint32_t directions = version.grid->tiling().NeighboursOf(cell);
  if (!RegionRuns::JoinsCorners(rules.diagonals())) directions &= 0b0101'0101;
  for (; directions != 0; directions &= directions - 1) {
    const Cell other = cell + kDirections[std::countr_zero(directions)];
    if (version.open->IsOpen(other)) visit(other);
  }
}

// Whether any path through the cells that were closed, all within `walls`, can go round them
// nearby.
bool CanBypass(const GridVersion& before, const GridVersion& after, const Rules& rules,
               const Box& walls) {
  const Box window = walls.Grown(kBypassMargin);
  if (window.area() > kMaxBypassArea) return false;
  std::vector<Cell> beside;
  bool closes_link = false;
  after.open->rows().ForEachDifference(before.open->rows(), [&](Cell cell) {
    if (after.open->IsOpen(cell)) return;
    closes_link |= after.grid->links().MayTouch(NodeAt(cell));
    ForEachJoinedCell(after, rules, cell, [&](Cell other) { beside.push_back(other); });
  });
  if (closes_link || beside.empty()) return !closes_link;

  std::vector<bool> filled(window.area());
  const auto slot = [&](Cell cell) {
    return (cell.y - window.top) * window.width() + cell.x - window.left;
  };
  std::vector<Cell> frontier = {beside.front()};
  while (!frontier.empty()) {
    const Cell cell = frontier.back();
    frontier.pop_back();
    if (!window.Contains(cell) || filled[slot(cell)]) continue;
    filled[slot(cell)] = true;
    ForEachJoinedCell(after, rules, cell, [&](Cell other) { frontier.push_back(other); });
  }
  return std::ranges::all_of(beside, [&](Cell cell) -> bool { return filled[slot(cell)]; });
}

}  // namespace

Regions Regions::MovedTo(const GridVersion& before, const GridVersion& after,
                         const Rules& rules) const {
  std::vector<Cell> opened;
  Box walls;
  after.open->rows().ForEachDifference(before.open->rows(), [&](Cell cell) {
    if (!after.open->IsOpen(cell)) {
      walls = walls.empty() ? Box::Around(cell, 0) : walls.Union(Box::Around(cell, 0));
    } else if (opened.size() <= kMaxOpenedCells) {
      opened.push_back(cell);
    }
  });
  if (opened_.size() + opened.size() > kMaxOpenedCells) return {after, rules};

  Regions moved = *this;
  moved.as_built_ = false;
  moved.exact_ = exact_ && (walls.empty() || CanBypass(before, after, rules, walls));
  const Links& links = after.grid->links();
  for (const Cell cell : opened) moved.opened_[NodeAt(cell)] = moved.next_region_++;
  for (const Cell cell : opened) {
    ForEachJoinedCell(after, rules, cell, [&](Cell other) { moved.Join(cell, other); });
    for (const Way way : {Way::kForward, Way::kBackward}) {
      for (const Links::Arc& arc : links.At(NodeAt(cell), way))
        moved.JoinEnds(after, rules, links.all()[arc.link]);
    }
  }
  if (const Links& old_links = before.grid->links(); &links != &old_links) {
    for (const CellLink& link : links.all()) {
      if (!old_links.Contains(link)) moved.JoinEnds(after, rules, link);
    }
    for (const CellLink& link : old_links.all()) moved.exact_ &= links.Contains(link);
  }
  moved.ShortenChains();
  moved.charge_ = MemoryCharge(after.grid->meter(),
                               9 * (moved.opened_.capacity() + moved.joined_to_.capacity()));
  return moved;
}

uint32_t Regions::FirstRegionOf(Cell cell) const {
  const auto opened = opened_.find(NodeAt(cell));
  return opened == opened_.end() ? runs_->RegionOf(cell) : opened->second;
}

uint32_t Regions::RootOf(uint32_t region) const {
  for (auto next = joined_to_.find(region); next != joined_to_.end();
       next = joined_to_.find(region))
    region = next->second;
  return region;
}

void Regions::Join(Cell a, Cell b) {
  const std::array<uint32_t, 2> firsts = {FirstRegionOf(a), FirstRegionOf(b)};
  const uint32_t root = std::min(RootOf(firsts[0]), RootOf(firsts[1]));
  for (uint32_t region : firsts) {
    while (region > root) {
      const auto [step, is_new] = joined_to_.try_emplace(region, root);
      region = is_new ? root : std::exchange(step->second, root);
    }
  }
}

void Regions::JoinEnds(const GridVersion& version, const Rules& rules, const CellLink& link) {
  const Cell start = CellOf(link.start);
  const Cell end = CellOf(link.end);
  if (rules.IsOpen(link.terrain) && version.open->IsOpen(start) && version.open->IsOpen(end))
    Join(start, end);
}

// Only the runs' numbers need to be remembered as joined: opened cells can be renumbered.
void Regions::ShortenChains() {
  if (joined_to_.empty()) return;
  for (auto& [cell, region] : opened_) region = RootOf(region);
  absl::flat_hash_map<uint32_t, uint32_t> roots;
  for (const auto& [region, next] : joined_to_) {
    if (region < runs_->count()) roots[region] = RootOf(next);
  }
  joined_to_ = std::move(roots);
}

}  // namespace pathfinder
