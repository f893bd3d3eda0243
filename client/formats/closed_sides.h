// Sides of cells that cannot be crossed, and the steps that they bar.

#ifndef PATHFINDER_CLIENT_FORMATS_CLOSED_SIDES_H_
#define PATHFINDER_CLIENT_FORMATS_CLOSED_SIDES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "client/formats/grid_map.h"

namespace pathfinder::formats {

// Of one cell. Bit d is the side, or the corner, that faces direction d.
struct ClosedSides {
  bool any() const { return entry != 0 || exit != 0; }

  ClosedSides& operator|=(ClosedSides other) {
    entry |= other.entry;
    exit |= other.exit;
    return *this;
  }

  uint8_t entry = 0;
  uint8_t exit = 0;
};

constexpr uint8_t SideBit(int direction) { return static_cast<uint8_t>(1 << direction); }

bool MayCross(ClosedSides from, int direction, ClosedSides to);

// `GridMap::barred` for a map of one level, with `sides` for each cell or for none. A diagonal is
// barred when either way round its corner is, so it never reaches what straight steps cannot.
std::string BarredSteps(const GridMap& map, const std::vector<ClosedSides>& sides);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_CLOSED_SIDES_H_
