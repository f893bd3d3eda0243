// The costs of steps over open ground.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_VALUES_METRIC_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_VALUES_METRIC_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "server/engine/core/geometry.h"

namespace pathfinder {

// What a straight and a diagonal step cost on one terrain.
struct Metric {
  double straight = 0;
  double diagonal = 0;  // Twice `straight` where there are no diagonal steps.

  // The cost of going `dx` by `dy` cells, neither negative, over open ground.
  double Across(int32_t dx, int32_t dy) const {
    return std::abs(dx - dy) * straight + std::min(dx, dy) * diagonal;
  }
  double ToBox(Cell cell, const Box& box) const {
    return Across(std::max(std::max(box.left - cell.x, cell.x + 1 - box.right), 0),
                  std::max(std::max(box.top - cell.y, cell.y + 1 - box.bottom), 0));
  }
  double Between(Cell a, Cell b) const { return Across(std::abs(a.x - b.x), std::abs(a.y - b.y)); }
  Metric Times(double weight) const { return {straight * weight, diagonal * weight}; }

  friend bool operator==(Metric, Metric) = default;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_VALUES_METRIC_H_
