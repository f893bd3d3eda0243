#include "client/picture/footprint.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace pathfinder::picture {
namespace {

// The rows of cells under an agent at (0,0).
std::vector<Rect> RowsOf(const Footprint& footprint) {
  if (footprint.radius == 0) {
    std::vector<Rect> rows(footprint.side);
    for (int y = 0; y < footprint.side; ++y) rows[y] = {0, y, footprint.side, 1};
    return rows;
  }
  // How many cells beside the centre's come nearer to it than `distance`.
  const auto cells_within = [](double distance) {
    return static_cast<int>(std::ceil(distance - 0.5));
  };
  std::vector<Rect> rows;
  for (int y = -cells_within(footprint.radius); y <= cells_within(footprint.radius); ++y) {
    const double gap = std::max(std::abs(y) - 0.5, 0.0);
    const int side = cells_within(std::sqrt(footprint.radius * footprint.radius - gap * gap));
    rows.push_back({-side, y, 2 * side + 1, 1});
  }
  return rows;
}

}  // namespace

Footprint::Footprint(const formats::GridMap& map)
    : side(static_cast<int>(map.movement.agent_size.value_or(1))),
      radius(map.movement.agent_radius.value_or(0) / formats::Lattice{map.frame}.cell_size()) {}

void ForEachSweptCell(const GridScene& scene, const Rect& view,
                      const std::function<void(Cell)>& visit) {
  const std::vector<Rect> rows = RowsOf(Footprint(*scene.map));
  if (rows.size() <= 1) return;
  std::vector<bool> swept(static_cast<size_t>(view.width) * view.height);
  const auto bit_of = [&](int x, int y) {
    return swept.begin() + (ptrdiff_t{y - view.y} * view.width + (x - view.x));
  };
  const auto stand_at = [&](Cell cell) {
    for (const Rect& row : rows) {
      const Rect run =
          Intersection({cell.x + row.x, cell.y + row.y, row.width, 1, cell.level}, view);
      if (run.width > 0) std::fill(bit_of(run.x, run.y), bit_of(run.x, run.y) + run.width, true);
    }
  };
  const Tiling tiling(scene.map->layout);
  const std::vector<std::vector<Cell>> walks = WalksOf(scene);
  if (walks.empty()) std::ranges::for_each(scene.starts, stand_at);
  for (const std::vector<Cell>& walk : walks) {
    if (walk.front().level != view.level) continue;
    for (size_t i = 0; i < walk.size(); ++i)
      std::ranges::for_each(tiling.Line(walk[i == 0 ? 0 : i - 1], walk[i]), stand_at);
  }
  view.ForEachCell([&](Cell cell) {
    if (*bit_of(cell.x, cell.y)) visit(cell);
  });
}

}  // namespace pathfinder::picture
