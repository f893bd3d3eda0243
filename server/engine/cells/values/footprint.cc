#include "server/engine/cells/values/footprint.h"

#include <algorithm>
#include <cmath>

namespace pathfinder {

Footprint Footprint::Square(int32_t side) {
  Footprint square;
  square.bounds_ = {0, 0, side, side};
  return square;
}

Footprint Footprint::Disc(double radius) {
  // 0.15 m on cells of 0.1 m touches a wall's edge, however the division rounds.
  radius *= 1 - 1e-9;
  const auto cells_closer_than = [](double distance) {
    return static_cast<int16_t>(std::ceil(distance - 0.5));
  };
  Footprint disc;
  const int32_t reach = cells_closer_than(radius);
  if (reach <= 0) return disc;
  disc.bounds_ = Box::Around({0, 0}, reach);
  for (int32_t dy = 0; dy <= reach; ++dy) {
    const double gap = std::max(dy - 0.5, 0.0);
    disc.half_widths_.push_back(cells_closer_than(std::sqrt(radius * radius - gap * gap)));
  }
  return disc;
}

bool Footprint::Covers(const Footprint& other) const {
  if (!bounds_.Contains(other.bounds_)) return false;
  for (int32_t dy = other.bounds_.top; dy < other.bounds_.bottom; ++dy) {
    if (!Row(dy).Contains(other.Row(dy))) return false;
  }
  return true;
}

}  // namespace pathfinder
