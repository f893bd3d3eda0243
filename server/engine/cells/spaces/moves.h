// Which directions a diagonal rule allows.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SPACES_MOVES_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SPACES_MOVES_H_

#include <array>
#include <cstdint>

#include "server/engine/cells/values/directions.h"
#include "server/engine/cells/values/rules.h"
#include "server/engine/core/geometry.h"

namespace pathfinder {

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

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SPACES_MOVES_H_
