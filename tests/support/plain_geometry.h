// Cells as shapes in the plane, from the API's description alone. Neighbours' centres are 1 apart.

#ifndef PATHFINDER_TESTS_SUPPORT_PLAIN_GEOMETRY_H_
#define PATHFINDER_TESTS_SUPPORT_PLAIN_GEOMETRY_H_

#include <array>
#include <optional>
#include <vector>

#include "tests/support/plain_grid.h"

namespace pathfinder::test {

// By the number of each direction.
inline constexpr std::array<Cell, 8> kCompass = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

Point CentreOf(const PlainGrid& grid, Cell cell);

// Infinity between levels. Equal distances are equal to the last bit.
double DistanceBetween(const PlainGrid& grid, Site a, Site b);

// Whether two cells share an edge or, among squares, a corner.
bool AreNeighbours(const PlainGrid& grid, Site a, Site b);

// The neighbour of `from` whose centre is on the segment to `to`.
std::optional<Site> NextInLine(const PlainGrid& grid, Site from, Site to);

// A cell that a segment is inside, from one time to another between 0 and 1.
struct Crossing {
  Cell cell;
  double enters;
  double leaves;
};

// The cells that a segment crosses, in order, on or off the map. Among hexagons there are two
// lists, for a hair to either side, which together hold every cell that it touches.
std::vector<std::vector<Crossing>> CrossingsOf(const PlainGrid& grid, Cell from, Cell to);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_PLAIN_GEOMETRY_H_
