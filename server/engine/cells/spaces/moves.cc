#include "server/engine/cells/spaces/moves.h"

namespace pathfinder {
namespace {

constexpr uint32_t kAllOpen = 511;

constexpr bool IsOpenAt(uint32_t around, Cell offset) {
  return (around >> ((offset.y + 1) * 3 + offset.x + 1) & 1) != 0;
}

constexpr MoveTable TabulateAllowed(Diagonals rule) {
  MoveTable table{};
  for (uint32_t around = 0; around < table.size(); ++around) {
    for (int direction = 0; direction < 8; ++direction) {
      const Cell step = kDirections[direction];
      const bool passes = direction % 2 == 0 || AllowsDiagonal(rule, IsOpenAt(around, {step.x, 0}),
                                                               IsOpenAt(around, {0, step.y}));
      if (passes && IsOpenAt(around, step)) table[around] |= 1 << direction;
    }
  }
  return table;
}

// A canonical path makes its diagonal steps, or without those its vertical ones, as early as it
// can. After that it turns only round the corner of a wall.
constexpr uint32_t CanonicalAfter(int arrival, uint32_t around, Diagonals rule) {
  const auto turned = [&](int eighths) { return (arrival + eighths + 8) % 8; };
  uint32_t moves = 1 << arrival;
  for (const int side : {-1, 1}) {
    const bool rounds_corner = !IsOpenAt(around, kDirections[turned(3 * side)]);
    if (arrival % 2 == 1) {
      moves |= 1 << turned(side);
    } else if (rounds_corner || (rule == Diagonals::kNever && kDirections[arrival].x == 0)) {
      moves |= 1 << turned(side) | 1 << turned(2 * side);
    }
  }
  return moves;
}

std::array<MoveTable, 9> TabulateCanonical(Diagonals rule) {
  std::array<MoveTable, 9> tables{};
  tables.fill(TabulateAllowed(rule));
  for (int arrival = 0; arrival < 8; ++arrival) {
    for (uint32_t around = 0; around < tables[arrival].size(); ++around) {
      // Where corners may be cut, only open ground is pruned.
      if (rule > Diagonals::kBothSidesOpen && around != kAllOpen) continue;
      tables[arrival][around] &= CanonicalAfter(arrival, around, rule);
    }
  }
  return tables;
}

}  // namespace

const MoveTable& AllowedMoves(Diagonals rule) {
  static constexpr std::array<MoveTable, 4> kTables = {
      TabulateAllowed(Diagonals::kNever), TabulateAllowed(Diagonals::kBothSidesOpen),
      TabulateAllowed(Diagonals::kOneSideOpen), TabulateAllowed(Diagonals::kAlways)};
  return kTables[static_cast<size_t>(rule)];
}

const std::array<MoveTable, 9>& CanonicalMoves(Diagonals rule) {
  static const std::array kTables = {
      TabulateCanonical(Diagonals::kNever), TabulateCanonical(Diagonals::kBothSidesOpen),
      TabulateCanonical(Diagonals::kOneSideOpen), TabulateCanonical(Diagonals::kAlways)};
  return kTables[static_cast<size_t>(rule)];
}

}  // namespace pathfinder
