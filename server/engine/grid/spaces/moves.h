// The eight directions, and which of them a diagonal rule allows.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_SPACES_MOVES_H_
#define PATHFINDER_SERVER_ENGINE_GRID_SPACES_MOVES_H_

#include <array>
#include <cstdint>

#include "server/engine/core/geometry.h"
#include "server/engine/grid/values/rules.h"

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

constexpr bool AllowsDiagonal(Diagonals rule, bool one_side_open, bool other_side_open) {
  return rule == Diagonals::kAlways ||
         (rule == Diagonals::kOneSideOpen && (one_side_open || other_side_open)) ||
         (rule == Diagonals::kBothSidesOpen && one_side_open && other_side_open);
}

// For each value of OpenCells::Around, a bit for each direction.
using MoveTable = std::array<uint8_t, 512>;

const MoveTable& AllowedMoves(Diagonals rule);

// At either extreme of the diagonal's cost, paths tie in ways that canonical moves do not expect.
inline bool HasCanonicalMoves(const Rules& rules) {
  const auto [straight, diagonal] = rules.steps();
  return rules.diagonals() == Diagonals::kNever || (straight < diagonal && diagonal < 2 * straight);
}

// By the direction of arrival (kNoDirection at a seed): the moves that jump point search would try
// next. On uniform cost these alone reach every cell at its least cost.
const std::array<MoveTable, 9>& CanonicalMoves(Diagonals rule);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_SPACES_MOVES_H_
