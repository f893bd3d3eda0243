#include "server/engine/cells/index/cell_landmarks.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "server/engine/cells/index/two_way_steps.h"
#include "server/engine/cells/spaces/neighbours.h"

namespace pathfinder {
namespace {

// The greatest cost that divides every step's, or 0.
double ExactUnit(const GridView& view) {
  auto unit = static_cast<int64_t>(view.rules().CommonWeight(view.grid().terrains()));
  for (const CellLink& link : view.grid().links().all()) {
    if (unit == 0 || !view.rules().IsOpen(link.terrain)) continue;
    const double cost = view.rules().UnitsOf(link);
    unit =
        cost == std::floor(cost) && cost < 0x1p62 ? std::gcd(unit, static_cast<int64_t>(cost)) : 0;
  }
  // Beyond this, sums of steps might not be exact.
  return static_cast<double>(unit) * Landmarks::kFarthest < 0x1p53 ? unit : 0;
}

// Landmarks go only where a region's root can both get to and come from. So with one-way steps it
// must not lie in a dead end: it goes on the level with the most links in and out, or failing that
// in the longest run of cells.
void MoveRootsToBusyPlaces(GridView& view, const RegionRuns& regions, std::vector<Cell>& roots) {
  const Grid& grid = view.grid();
  std::vector<double> scores(roots.size());
  const auto offer = [&](Cell cell, uint32_t region, double score) {
    if (score <= scores[region]) return;
    scores[region] = score;
    roots[region] = cell;
  };
  for (int32_t y = 0; y < grid.height(); ++y) {
    for (const RegionRuns::Run& run : regions.RunsIn(y))
      offer({(run.left + run.right) / 2, y}, run.region, run.right - run.left);
  }
  const auto arcs = grid.links().InRowsOf(grid.bounds(), Way::kForward);
  const auto level_of = [&](Node node) { return grid.levels().LevelOf(CellOf(node)); };
  std::vector<double> ways_out(grid.levels().count());
  std::vector<double> ways_in(grid.levels().count());
  for (const Links::Arc& arc : arcs) {
    if (level_of(arc.here) == level_of(arc.there)) continue;
    ++ways_out[level_of(arc.here)];
    ++ways_in[level_of(arc.there)];
  }
  for (const Links::Arc& arc : arcs) {
    const Cell end = CellOf(arc.there);
    if (!view.IsOpen(end)) continue;
    const RegionRuns::Run& run = regions.RunsIn(end.y, end.x).front();
    offer(end, run.region,
          ways_out[level_of(arc.there)] * ways_in[level_of(arc.there)] * kMaxSheetSide + run.right -
              run.left);
  }
}

// Each region has landmarks of its own. When an edit joins two, a lane becomes the distance from
// whichever is nearer. So the smaller region's start farther off, and the larger's prevail.
std::vector<int32_t> HandicapsBySize(const std::vector<uint32_t>& sizes) {
  const int largest = static_cast<int>(std::bit_width(std::ranges::max(sizes)));
  std::vector<int32_t> handicaps;
  handicaps.reserve(sizes.size());
  for (const uint32_t size : sizes)
    handicaps.push_back(Landmarks::kFarthest / 64 *
                        (largest - static_cast<int>(std::bit_width(size))));
  return handicaps;
}

}  // namespace

CellLandmarks::CellLandmarks(GridView& view, const RegionRuns& regions)
    : across_((view.grid().width() + kSide - 1) / kSide),
      repriced_(!view.weights().uniform() && TwoWaySteps::Suit(view)) {
  const Grid& grid = view.grid();
  std::vector<uint32_t> first_places(across_ * ((grid.height() + kSide - 1) / kSide));
  std::vector<Cell> page_corners(1);
  std::vector<uint32_t> region_of_place(kPageRows, regions.count());
  const auto place_at = [&](Cell cell) { return first_places[PageOf(cell)] + OffsetOf(cell); };

  std::vector<Cell> roots(regions.count());
  std::vector<uint32_t> sizes(regions.count() + 1);
  for (int32_t y = 0; y < grid.height() && view.work().Spend(grid.width() / 16); ++y) {
    for (const RegionRuns::Run& run : regions.RunsIn(y)) {
      roots[run.region] = {run.left, y};
      sizes[run.region] += run.right - run.left;
      for (Cell cell{run.left, y}; cell.x < run.right; ++cell.x) {
        if (first_places[PageOf(cell)] == 0) {
          first_places[PageOf(cell)] = region_of_place.size();
          page_corners.push_back({cell.x / kSide * kSide, y / kSide * kSide});
          region_of_place.resize(region_of_place.size() + kPageRows, regions.count());
        }
        region_of_place[place_at(cell)] = run.region;
      }
    }
  }
  if (!grid.is_two_way() && !view.work().interrupted()) MoveRootsToBusyPlaces(view, regions, roots);

  // Walls form one more region, whose root is on the first page and is never flooded.
  std::vector<uint32_t> root_places(regions.count() + 1);
  std::ranges::transform(roots, root_places.begin(), place_at);

  const auto flood = [&](std::span<const uint32_t> seed_places, Way way, double unit,
                         std::span<double> costs) {
    if (view.work().interrupted()) return;
    std::vector<Step> seeds;
    for (const uint32_t place : seed_places.first(regions.count())) {
      const auto offset = static_cast<int32_t>(place % kPageRows);
      seeds.push_back(
          {NodeAt(page_corners[place / kPageRows] + Cell{offset % kSide, offset / kSide}), 0});
    }
    const auto flood_over = [&](auto space) {
      FloodForLandmarks(
          space, seeds, space.FloodPlan(), unit, [&](Node node) { return place_at(CellOf(node)); },
          costs, view.work());
    };
    // Rounding may upset the order of costs that canonical moves rely on.
    const auto moves = unit == 0 ? Neighbours::Moves::kCanonical : Neighbours::Moves::kAll;
    if (repriced_) return flood_over(TwoWaySteps(view, moves));
    flood_over(Neighbours(view, {0, 0}, way, moves));
  };
  const std::vector<int32_t> handicaps = HandicapsBySize(sizes);
  Landmarks landmarks({.region_of_place = region_of_place,
                       .roots = std::move(root_places),
                       .directed = !repriced_ && !(view.weights().uniform() && grid.is_two_way()),
                       .exact_unit = ExactUnit(view) / (repriced_ ? 2 : 1),
                       .flood = flood,
                       .handicaps = handicaps},
                      view.work());

  edited_ = {first_places.size(), kPageRows, grid.meter()};
  const MemoryCharge charge(grid.meter(), BytesOf(first_places) + landmarks.bytes());
  original_ = std::make_shared<const Original>(
      Original{std::move(first_places), std::move(landmarks), charge});
}

}  // namespace pathfinder
