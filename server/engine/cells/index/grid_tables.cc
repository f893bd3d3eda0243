#include "server/engine/cells/index/grid_tables.h"

#include <cmath>
#include <numeric>
#include <vector>

#include "server/engine/cells/index/two_way_steps.h"
#include "server/engine/cells/spaces/neighbours.h"

namespace pathfinder {
namespace {

// The greatest cost that divides every step's, or 0.
double ExactUnit(const GridView& view) {
  int64_t unit = 0;
  bool whole = true;
  const auto add = [&](double cost) {
    whole &= cost == std::floor(cost) && cost < 0x1p62;
    if (whole) unit = std::gcd(unit, static_cast<int64_t>(cost));
  };
  for (const uint8_t terrain : view.grid().terrains()) add(view.rules().WeightOf(terrain));
  for (const CellLink& link : view.grid().links().all()) {
    if (view.rules().IsOpen(link.terrain)) add(view.rules().UnitsOf(link));
  }
  if (!whole) return 0;
  // Beyond this, sums of steps might not be exact.
  return static_cast<double>(unit) * Landmarks::kFarthest < 0x1p53 ? unit : 0;
}

// Landmarks go only where a region's root can both get to and come from. So with one-way steps it
// must not lie in a dead end: it goes on the level with the most links in and out, or failing that
// in the longest run of cells.
void MoveRootsToBusyPlaces(GridView& view, const Regions& regions, const CellPlaces& places,
                           std::vector<uint32_t>& roots) {
  const Grid& grid = view.grid();
  std::vector<double> scores(roots.size());
  const auto offer = [&](Cell cell, uint32_t region, double score) {
    if (score <= scores[region]) return;
    scores[region] = score;
    roots[region] = places.PlaceAt(cell);
  };
  for (int32_t y = 0; y < grid.height(); ++y) {
    for (const Regions::Run& run : regions.RunsIn(y))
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
    const Regions::Run& run = regions.RunsIn(end.y, end.x).front();
    offer(end, run.region,
          ways_out[level_of(arc.there)] * ways_in[level_of(arc.there)] * kMaxSheetSide + run.right -
              run.left);
  }
}

Landmarks BuildLandmarks(GridView& view, const Regions& regions, const CellPlaces& places,
                         const std::vector<Node>& nodes) {
  std::vector<uint32_t> region_of_place(nodes.size());
  std::vector<uint32_t> roots(regions.count());
  for (int32_t y = 0; y < view.grid().height() && view.work().Spend(view.grid().width() / 16);
       ++y) {
    for (const Regions::Run& run : regions.RunsIn(y)) {
      roots[run.region] = places.PlaceAt({run.left, y});
      for (Cell cell{run.left, y}; cell.x < run.right; ++cell.x) {
        region_of_place[places.PlaceAt(cell)] = run.region;
      }
    }
  }

  if (!view.grid().is_two_way()) MoveRootsToBusyPlaces(view, regions, places, roots);

  const bool two_way = !view.weights().uniform() && TwoWaySteps::Suit(view);
  const auto flood = [&](std::span<const uint32_t> seed_places, Way way, double unit,
                         std::span<double> costs) {
    std::vector<Step> seeds;
    for (const uint32_t place : seed_places) seeds.push_back({nodes[place], 0});
    const auto flood_over = [&](auto space) {
      FloodForLandmarks(
          space, seeds, space.FloodPlan(), unit,
          [&](Node node) { return places.PlaceAt(CellOf(node)); }, costs, view.work());
    };
    // Rounding may upset the order of costs that canonical moves rely on.
    const auto moves = unit == 0 ? Neighbours::Moves::kCanonical : Neighbours::Moves::kAll;
    if (two_way) return flood_over(TwoWaySteps(view, moves));
    flood_over(Neighbours(view, {0, 0}, way, moves));
  };
  return {{.region_of_place = region_of_place,
           .roots = std::move(roots),
           .directed = !two_way && !(view.weights().uniform() && view.grid().is_two_way()),
           .exact_unit = ExactUnit(view) / (two_way ? 2 : 1),
           .flood = flood},
          view.work()};
}

size_t CountOpenCells(const Grid& grid, const Rules& rules) {
  size_t open_cells = 0;
  for (const uint8_t terrain : grid.terrains()) {
    if (rules.IsOpen(terrain)) open_cells += grid.CountOf(terrain);
  }
  return open_cells;
}

}  // namespace

size_t GridTables::MaxBytes(const Grid& grid, const Rules& rules) {
  return CellPlaces::MaxBytes(grid) + 91 * CountOpenCells(grid, rules) + (64 << 10);
}

// A search's states and the list of places, with the landmarks' floods or a second copy of the
// shortcuts.
size_t GridTables::MaxWorkingBytes(const Grid& grid, const Rules& rules) {
  return CellSlots(grid.bounds(), {}).size() * sizeof(NodeState) + 40 * CountOpenCells(grid, rules);
}

std::shared_ptr<const GridTables> GridTables::Build(GridView& view, const Regions& regions) {
  std::vector<Node> nodes;
  CellPlaces places(view, nodes);
  if (view.work().interrupted()) return nullptr;
  Landmarks landmarks = BuildLandmarks(view, regions, places, nodes);
  size_t bytes = places.bytes() + landmarks.bytes();
  const size_t room = MaxBytes(view.grid(), view.rules()) - bytes - regions.bytes();
  auto shortcuts = view.grid().tiling().BuildShortcuts(view, places, nodes, room);
  auto link_hops = shortcuts ? nullptr : LinkHops::Build(view, nodes, room);
  if (view.work().interrupted()) return nullptr;
  if (shortcuts) bytes += shortcuts->bytes();
  if (link_hops) bytes += link_hops->bytes();
  return std::make_shared<const GridTables>(GridTables{std::move(places), std::move(landmarks),
                                                       std::move(shortcuts), std::move(link_hops),
                                                       MemoryCharge(view.grid().meter(), bytes)});
}

}  // namespace pathfinder
