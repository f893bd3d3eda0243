#include "client/picture/scene.h"

#include <algorithm>

namespace pathfinder::picture {

Rect Intersection(const Rect& a, const Rect& b) {
  const int left = std::max(a.x, b.x);
  const int top = std::max(a.y, b.y);
  const int64_t right = std::min(int64_t{a.x} + a.width, int64_t{b.x} + b.width);
  const int64_t bottom = std::min(int64_t{a.y} + a.height, int64_t{b.y} + b.height);
  if (right <= left || bottom <= top) return {};
  return {left, top, static_cast<int>(right - left), static_cast<int>(bottom - top)};
}

Rect AnswerBounds(const GridScene& scene) {
  const Rect whole = {0, 0, scene.map->width, scene.map->height};
  Cell least = {whole.width, whole.height};
  Cell most = {-1, -1};
  const auto include = [&](Cell cell) {
    if (!whole.Contains(cell)) return;
    least = {std::min(least.x, cell.x), std::min(least.y, cell.y)};
    most = {std::max(most.x, cell.x), std::max(most.y, cell.y)};
  };
  for (const auto* cells : {&scene.path, &scene.starts, &scene.goals, &scene.marks}) {
    std::ranges::for_each(*cells, include);
  }
  for (const ReachedCell& reached : scene.range) include(reached.cell);
  if (const Rect region = Intersection(scene.flow.region, whole); region.width > 0) {
    include({region.x, region.y});
    include({region.x + region.width - 1, region.y + region.height - 1});
  }
  if (most.x < 0) return whole;
  return {least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

Rect Widened(const Rect& rect, int width, int height, const formats::GridMap& map) {
  width = std::clamp(width, rect.width, map.width);
  height = std::clamp(height, rect.height, map.height);
  return {std::clamp(rect.x - (width - rect.width) / 2, 0, map.width - width),
          std::clamp(rect.y - (height - rect.height) / 2, 0, map.height - height), width, height};
}

uint8_t FlowField::At(Cell cell) const {
  if (!region.Contains(cell)) return kNoPath;
  const size_t index = static_cast<size_t>(cell.y - region.y) * region.width + (cell.x - region.x);
  return index < directions.size() ? static_cast<uint8_t>(directions[index]) : kNoPath;
}

}  // namespace pathfinder::picture
