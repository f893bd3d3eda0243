#include "client/formats/closed_sides.h"

#include "client/formats/lattice.h"

namespace pathfinder::formats {

bool MayCross(ClosedSides from, int direction, ClosedSides to) {
  return (from.exit & SideBit(direction)) == 0 && (to.entry & SideBit(Opposite(direction))) == 0;
}

std::string BarredSteps(const GridMap& map, const std::vector<ClosedSides>& sides) {
  if (sides.empty()) return "";
  const Lattice lattice = {map.frame, map.layout};
  const auto may_step = [&](int x, int y, int direction) {
    const auto [dx, dy] = kSteps[direction];
    return MayCross(sides[map.Index(x, y)], direction, sides[map.Index(x + dx, y + dy)]);
  };
  const auto may_go_round = [&](int x, int y, int first, int second) {
    return may_step(x, y, first) && may_step(x + kSteps[first].dx, y + kSteps[first].dy, second);
  };
  const auto is_barred = [&](int x, int y, int direction) {
    if (lattice.HasSide(x, y, direction)) return !may_step(x, y, direction);
    if (IsHexagonal(map.layout)) return false;
    const int before = direction - 1;
    const int after = (direction + 1) % kDirectionCount;
    return !may_step(x, y, direction) || !may_go_round(x, y, before, after) ||
           !may_go_round(x, y, after, before);
  };
  const auto is_open = [&](int x, int y) { return map.Contains(x, y) && map.At(x, y) != kWall; };

  std::string barred;  // Left empty if it can be, since a map without it is searched faster.
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      if (!is_open(x, y)) continue;
      for (int direction = 0; direction < kDirectionCount; ++direction) {
        const auto [dx, dy] = kSteps[direction];
        if (!is_open(x + dx, y + dy) || !is_barred(x, y, direction)) continue;
        barred.resize(map.cells.size());
        barred[map.Index(x, y)] |= static_cast<char>(SideBit(direction));
      }
    }
  }
  return barred;
}

}  // namespace pathfinder::formats
