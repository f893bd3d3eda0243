#include "client/picture/scene.h"

#include <algorithm>
#include <numeric>

namespace pathfinder::picture {
namespace {

bool IsOnMap(const formats::GridMap& map, Cell cell) {
  return map.Contains(cell.x, cell.y) && cell.level >= 0 && cell.level < map.levels;
}

// Of a flow field, two corners.
template <typename Visit>
void ForEachAnswerCell(const GridScene& scene, Visit visit) {
  const formats::GridMap& map = *scene.map;
  const auto visit_on_map = [&](Cell cell) {
    if (IsOnMap(map, cell)) visit(cell);
  };
  const Rect flow =
      Intersection(scene.flow.region, {0, 0, map.width, map.height, scene.flow.region.level});
  if (flow.width > 0) {
    visit_on_map({flow.x, flow.y, flow.level});
    visit_on_map({flow.x + flow.width - 1, flow.y + flow.height - 1, flow.level});
  }
  for (const auto* cells :
       {&scene.starts, &scene.path, &scene.goals, &scene.threats, &scene.places, &scene.marks}) {
    std::ranges::for_each(*cells, visit_on_map);
  }
  for (const ReachedCell& reached : scene.range) visit_on_map(reached.cell);
}

}  // namespace

LevelChoice ChooseLevels(const GridScene& scene) {
  if (scene.level) return {{*scene.level}};
  std::vector<int> levels;
  std::vector<bool> listed(scene.map->levels);
  ForEachAnswerCell(scene, [&](Cell cell) {
    if (!listed[cell.level]) levels.push_back(cell.level);
    listed[cell.level] = true;
  });
  if (levels.empty()) {
    levels.resize(scene.map->levels);
    std::iota(levels.begin(), levels.end(), 0);
  }
  const size_t wanted = levels.size();
  levels.resize(std::min(wanted, LevelChoice::kMostDrawn));
  return {levels, wanted - levels.size()};
}

Rect AnswerBounds(const GridScene& scene, int level) {
  Rect bounds;
  ForEachAnswerCell(scene, [&](Cell cell) {
    if (cell.level == level) bounds = Including(bounds, cell);
  });
  return bounds;
}

Rect ExtentOf(const GridScene& scene, int level) {
  const formats::GridMap& map = *scene.map;
  const Rect whole = {0, 0, map.width, map.height, level};
  if (map.levels == 1) return whole;
  const Rect answer = AnswerBounds(scene, level);
  Rect used = {0, 0, answer.x + answer.width, answer.y + answer.height, level};
  whole.ForEachCell([&](Cell cell) {
    if (map.At(cell.x, cell.y, level) == formats::kWall) return;
    used.width = std::max(used.width, cell.x + 1);
    used.height = std::max(used.height, cell.y + 1);
  });
  return Intersection({0, 0, used.width + 1, used.height + 1, level}, whole);
}

std::vector<std::vector<Cell>> WalksOf(const GridScene& scene) {
  std::vector<std::vector<Cell>> walks;
  for (size_t i = 0; i < scene.path.size(); ++i) {
    const Cell cell = scene.path[i];
    if (!IsOnMap(*scene.map, cell)) continue;
    if (walks.empty() || walks.back().back().level != cell.level ||
        std::ranges::binary_search(scene.link_steps, i - 1)) {
      walks.emplace_back();
    }
    walks.back().push_back(cell);
  }
  return walks;
}

uint8_t BarredAt(const formats::GridMap& map, Cell cell) {
  if (map.barred.empty()) return 0;
  return static_cast<uint8_t>(map.barred[map.Index(cell.x, cell.y, cell.level)]);
}

uint8_t FlowField::At(Cell cell) const {
  if (!region.Contains(cell)) return kNoPath;
  const size_t index = static_cast<size_t>(cell.y - region.y) * region.width + (cell.x - region.x);
  return index < directions.size() ? static_cast<uint8_t>(directions[index]) : kNoPath;
}

}  // namespace pathfinder::picture
