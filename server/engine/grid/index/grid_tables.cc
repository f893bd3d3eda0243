#include "server/engine/grid/index/grid_tables.h"

#include <cmath>
#include <numeric>
#include <vector>

#include "server/engine/grid/index/two_way_steps.h"
#include "server/engine/grid/spaces/neighbours.h"

namespace pathfinder {
namespace {

// The greatest cost that divides every step's, or 0.
double ExactUnit(const GridView& view) {
  int64_t unit = 0;
  for (const uint8_t terrain : view.grid().terrains()) {
    const double weight = view.rules().WeightOf(terrain);
    if (weight != std::floor(weight)) return 0;
    unit = std::gcd(unit, static_cast<int64_t>(weight));
  }
  // Beyond this, sums of steps might not be exact.
  return static_cast<double>(unit) * Landmarks::kFarthest < 0x1p53 ? unit : 0;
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
           .directed = !view.weights().uniform() && !two_way,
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
  return 4 * grid.bounds().area() + 91 * CountOpenCells(grid, rules) + (64 << 10);
}

// The landmarks' floods use the room of the jump table, which is built after them.
size_t GridTables::MaxWorkingBytes(const Grid& grid, const Rules& rules) {
  return 24 * CountOpenCells(grid, rules);
}

std::shared_ptr<const GridTables> GridTables::Build(GridView& view, const Regions& regions) {
  std::vector<Node> nodes;
  CellPlaces places(view, nodes);
  if (view.work().interrupted()) return nullptr;
  Landmarks landmarks = BuildLandmarks(view, regions, places, nodes);
  size_t bytes = places.bytes() + landmarks.bytes();
  std::optional<JumpGraph> jumps;
  if (CanJump(view)) {
    const size_t room = MaxBytes(view.grid(), view.rules()) - bytes - regions.bytes();
    jumps = JumpGraph::Build(view, places, nodes, room);
  }
  if (view.work().interrupted()) return nullptr;
  if (jumps) bytes += jumps->bytes();
  return std::make_shared<const GridTables>(GridTables{std::move(places), std::move(landmarks),
                                                       std::move(jumps),
                                                       MemoryCharge(view.grid().meter(), bytes)});
}

}  // namespace pathfinder
