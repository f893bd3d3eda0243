// The eight directions.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_VALUES_DIRECTIONS_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_VALUES_DIRECTIONS_H_

#include <array>
#include <cstdint>

#include "server/engine/core/geometry.h"

namespace pathfinder {

// Numbered as in a flow field: even ones are straight.
inline constexpr std::array<Cell, 8> kDirections = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

inline constexpr uint8_t kNoDirection = 8;

// The number of a step to a neighbour.
constexpr uint8_t DirectionOf(Cell step) {
  constexpr std::array<uint8_t, 9> kByPosition = {5, 6, 7, 4, kNoDirection, 0, 3, 2, 1};
  return kByPosition[(step.y + 1) * 3 + step.x + 1];
}

// The first step from one cell toward another, diagonal if they differ in both x and y.
constexpr Cell StepToward(Cell from, Cell to) {
  return {(to.x > from.x) - (to.x < from.x), (to.y > from.y) - (to.y < from.y)};
}

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_VALUES_DIRECTIONS_H_
