#include "tests/support/plain_grid.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_split.h"

namespace pathfinder::test {

void PlainGrid::Apply(const Edit& edit) {
  const Rect& region = edit.region;
  const auto* bytes = std::get_if<std::string>(&edit.content);
  for (uint32_t i = 0; i < region.width * region.height; ++i) {
    const Cell offset = {static_cast<int>(i % region.width), static_cast<int>(i / region.width)};
    Set(Cell{region.x, region.y} + offset, bytes ? (*bytes)[i] : std::get<uint32_t>(edit.content));
  }
}

PlainGrid Draw(absl::string_view drawing) {
  const std::vector<std::string> rows = absl::StrSplit(drawing, '/');
  PlainGrid grid = FilledGrid(rows.front().size(), rows.size());
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      const char symbol = rows[y].at(x);
      if (symbol != '.') grid.Set({x, y}, symbol == '#' ? 1 : symbol - '0');
    }
  }
  return grid;
}

std::string DrawingOf(const PlainGrid& grid) {
  std::string drawing;
  for (int y = 0; y < grid.height(); ++y) {
    if (y > 0) drawing += '/';
    for (int x = 0; x < grid.width(); ++x)
      drawing += ".#23456789?"[std::min<int>(grid.At({x, y}), 10)];
  }
  return drawing;
}

PlainGrid FilledGrid(int width, int height, uint8_t terrain) {
  PlainGrid grid;
  grid.header.width = width;
  grid.header.height = height;
  grid.cells.assign(width * height, static_cast<char>(terrain));
  return grid;
}

PlainGrid RandomGrid(std::mt19937& random, int max_side, bool weighted) {
  const int width = Between(random, 1 + max_side / 2, max_side);
  const int height = Between(random, OneIn(random, 8) ? 1 : 1 + max_side / 2, max_side);
  PlainGrid grid = OneIn(random, 2) ? FilledGrid(width, height) : FilledGrid(height, width);
  const int area = width * height;
  const auto scatter = [&](int count, int max_width, int max_height) {
    for (; count > 0; --count) {
      const Cell corner = RandomCell(random, grid);
      const uint32_t across = Between(random, 1, std::min(max_width, grid.width() - corner.x));
      const uint32_t down = Between(random, 1, std::min(max_height, grid.height() - corner.y));
      const uint32_t terrain = weighted && !OneIn(random, 3) ? Between(random, 2, 5) : 1;
      grid.Apply({{corner.x, corner.y, across, down}, terrain});
    }
  };
  scatter(Between(random, 0, area / (OneIn(random, 2) ? 2 : 40)), 1, 1);
  scatter(Between(random, 0, area / 100), 8, 8);
  scatter(Between(random, 0, max_side / 6), max_side, 1);
  scatter(Between(random, 0, max_side / 6), 1, max_side);
  return grid;
}

Cell RandomCell(std::mt19937& random, const PlainGrid& grid) {
  return {Between(random, 0, grid.width() - 1), Between(random, 0, grid.height() - 1)};
}

}  // namespace pathfinder::test
