#include "client/formats/grids/regions.h"

#include <algorithm>
#include <map>
#include <queue>
#include <vector>

#include "client/formats/closed_sides.h"
#include "client/formats/lattice.h"

namespace pathfinder::formats {
namespace {

// Among squares they join nothing new, unless they may pass between walls or steps are barred.
bool DiagonalsMatter(const GridMap& map) {
  const Diagonals rule = map.movement.diagonals;
  return IsHexagonal(map.layout) || rule == Diagonals::kAlways ||
         (rule != Diagonals::kNever && !map.barred.empty());
}

class RegionFinder {
 public:
  explicit RegionFinder(const GridMap& map)
      : map_(map),
        lattice_{map.frame, map.layout},
        costs_(CostsOf(map.movement)),
        stride_(DiagonalsMatter(map) ? 1 : 2),
        seen_(map.cells.size()),
        linked_(map.cells.size()) {
    for (const Link& link : map.links) {
      if (!costs_[link.terrain]) continue;
      links_.emplace(link.start, link.end);
      links_.emplace(link.end, link.start);
      linked_[Index(link.start)] = linked_[Index(link.end)] = true;
    }
  }

  // The size of the region, or 0 if the cell is blocked or has been counted.
  size_t Flood(const Place& start) {
    size_t size = 0;
    for (Visit(start); !frontier_.empty(); frontier_.pop(), ++size) {
      const Place from = frontier_.front();
      for (int direction = 0; direction < kDirectionCount; direction += stride_) {
        const Place to = {from.x + kSteps[direction].dx, from.y + kSteps[direction].dy, from.level};
        if (map_.Contains(to.x, to.y) && Joins(from, direction, to)) Visit(to);
      }
      if (!linked_[Index(from)]) continue;
      for (auto [link, end] = links_.equal_range(from); link != end; ++link) Visit(link->second);
    }
    return size;
  }

 private:
  size_t Index(const Place& place) const { return map_.Index(place.x, place.y, place.level); }
  bool IsOpen(const Place& place) const {
    return costs_[map_.At(place.x, place.y, place.level)].has_value();
  }

  bool IsBarred(const Place& from, int direction) const {
    return !map_.barred.empty() && (map_.barred[Index(from)] & SideBit(direction)) != 0;
  }

  bool AllowsDiagonal(const Place& from, int direction, const Place& to) const {
    if (IsHexagonal(map_.layout)) return lattice_.HasSide(from.x, from.y, direction);
    const Diagonals rule = map_.movement.diagonals;
    if (rule == Diagonals::kAlways) return true;
    const bool first = IsOpen({from.x, to.y, from.level});
    const bool second = IsOpen({to.x, from.y, from.level});
    return rule == Diagonals::kOneSideOpen ? first || second : first && second;
  }

  bool Joins(const Place& from, int direction, const Place& to) const {
    return (direction % 2 == 0 || AllowsDiagonal(from, direction, to)) &&
           !(IsBarred(from, direction) && IsBarred(to, Opposite(direction)));
  }

  void Visit(const Place& place) {
    if (seen_[Index(place)] || !IsOpen(place)) return;
    seen_[Index(place)] = true;
    frontier_.push(place);
  }

  const GridMap& map_;
  const Lattice lattice_;
  const TerrainCosts costs_;
  const int stride_;  // Through the directions.
  std::vector<bool> seen_;
  std::vector<bool> linked_;
  std::multimap<Place, Place> links_;
  std::queue<Place> frontier_;
};

}  // namespace

Regions FindRegions(const GridMap& map) {
  RegionFinder finder(map);
  Regions regions;
  for (int level = 0; level < map.levels; ++level) {
    for (int y = 0; y < map.height; ++y) {
      for (int x = 0; x < map.width; ++x) {
        const size_t size = finder.Flood({x, y, level});
        regions.count += size > 0 ? 1 : 0;
        regions.largest = std::max(regions.largest, size);
      }
    }
  }
  return regions;
}

}  // namespace pathfinder::formats
