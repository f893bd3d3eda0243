#include "tests/support/plain_grid.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace pathfinder::test {

std::vector<Site> SitesOf(const std::vector<Location>& locations) {
  std::vector<Site> sites(locations.size());
  std::ranges::transform(locations, sites.begin(), SiteOf);
  return sites;
}

std::string NameOf(Site site) {
  return absl::StrCat("(", site.cell.x, ",", site.cell.y, ")@", site.level);
}

void PlainGrid::Bar(Site site, int direction) {
  barred.resize(cells.size());
  barred[IndexOf(site)] = static_cast<char>(barred[IndexOf(site)] | 1 << direction);
}

void PlainGrid::Apply(const Edit& edit) {
  if (const auto* removal = std::get_if<LinkRemoval>(&edit.content)) {
    std::erase_if(links, [&](const Link& link) { return link.id == removal->id; });
    return;
  }
  if (const auto* link = std::get_if<Link>(&edit.content)) {
    Apply({{}, LinkRemoval{link->id}});
    links.push_back(*link);
    return;
  }
  const Rect& region = edit.region;
  for (uint32_t i = 0; i < region.width * region.height; ++i) {
    const Cell offset = {static_cast<int>(i % region.width), static_cast<int>(i / region.width)};
    const size_t index = IndexOf({Cell{region.x, region.y} + offset, region.level});
    if (const auto* steps = std::get_if<BarredSteps>(&edit.content)) {
      barred.resize(cells.size());
      barred[index] = steps->cells[i];
    } else if (const auto* bytes = std::get_if<std::string>(&edit.content)) {
      cells[index] = (*bytes)[i];
    } else {
      cells[index] = static_cast<char>(std::get<uint32_t>(edit.content));
    }
  }
}

PlainGrid Draw(absl::string_view drawing) {
  const std::vector<std::string> rows = absl::StrSplit(drawing, absl::ByAnyChar("/|"));
  const uint32_t levels = 1 + std::ranges::count(drawing, '|');
  PlainGrid grid = FilledGrid(rows.front().size(), rows.size() / levels, 0, levels);
  for (size_t i = 0; i < grid.cells.size(); ++i) {
    const char symbol = rows[i / grid.width()].at(i % grid.width());
    if (symbol != '.') grid.cells[i] = static_cast<char>(symbol == '#' ? 1 : symbol - '0');
  }
  return grid;
}

std::string DrawingOf(const PlainGrid& grid) {
  std::string drawing;
  for (size_t i = 0; i < grid.cells.size(); ++i) {
    if (i > 0 && i % grid.width() == 0)
      drawing += i / grid.width() % grid.height() == 0 ? '|' : '/';
    drawing += ".#23456789?"[std::min<int>(static_cast<uint8_t>(grid.cells[i]), 10)];
  }
  return drawing;
}

PlainGrid FilledGrid(int width, int height, uint8_t terrain, uint32_t levels) {
  PlainGrid grid;
  grid.header.width = width;
  grid.header.height = height;
  grid.header.levels = levels;
  grid.cells.assign(size_t{levels} * width * height, static_cast<char>(terrain));
  return grid;
}

PlainGrid RandomGrid(std::mt19937& random, int max_side, bool weighted, uint32_t levels) {
  const int width = Between(random, 1 + max_side / 2, max_side);
  const int height = Between(random, OneIn(random, 8) ? 1 : 1 + max_side / 2, max_side);
  PlainGrid grid = OneIn(random, 2) ? FilledGrid(width, height, 0, levels)
                                    : FilledGrid(height, width, 0, levels);
  const int area = width * height;
  const auto scatter = [&](uint32_t level, int count, int max_width, int max_height) {
    for (; count > 0; --count) {
      const Cell corner = RandomCell(random, grid);
      const uint32_t across = Between(random, 1, std::min(max_width, grid.width() - corner.x));
      const uint32_t down = Between(random, 1, std::min(max_height, grid.height() - corner.y));
      const uint32_t terrain = weighted && !OneIn(random, 3) ? Between(random, 2, 5) : 1;
      grid.Apply({{corner.x, corner.y, across, down, level}, terrain});
    }
  };
  for (uint32_t level = 0; level < levels; ++level) {
    scatter(level, Between(random, 0, area / (OneIn(random, 2) ? 2 : 40)), 1, 1);
    scatter(level, Between(random, 0, area / 100), 8, 8);
    scatter(level, Between(random, 0, max_side / 6), max_side, 1);
    scatter(level, Between(random, 0, max_side / 6), 1, max_side);
  }
  return grid;
}

Cell RandomCell(std::mt19937& random, const PlainGrid& grid) {
  return {Between(random, 0, grid.width() - 1), Between(random, 0, grid.height() - 1)};
}

Cell CellNear(std::mt19937& random, const PlainGrid& grid, Cell cell, int reach) {
  return {std::clamp(cell.x + Between(random, -reach, reach), 0, grid.width() - 1),
          std::clamp(cell.y + Between(random, -reach, reach), 0, grid.height() - 1)};
}

}  // namespace pathfinder::test
