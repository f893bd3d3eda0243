// Random grids with levels, links, barred steps and hexagons, and edits and requests for them.

#ifndef PATHFINDER_TESTS_SUPPORT_RANDOM_WORLDS_H_
#define PATHFINDER_TESTS_SUPPORT_RANDOM_WORLDS_H_

#include <random>
#include <vector>

#include "server/engine/core/questions/path.h"
#include "server/engine/core/questions/sight.h"
#include "tests/support/plain_grid.h"

namespace pathfinder::test {

// Each feature is there or not at random, and so is a movement of its own.
PlainGrid RandomWorld(std::mt19937& random, int max_side, uint32_t levels);

// Of terrain, barred steps or links.
Edit RandomWorldEdit(std::mt19937& random, const PlainGrid& grid);

// Mostly open cells, and often a link's end.
std::vector<Location> RandomWorldLocations(std::mt19937& random, const PlainGrid& grid, int count);

// It may open walls, lock or unlock links, and have rectangles and penalties around `near`.
Traveller RandomWorldTraveller(std::mt19937& random, const PlainGrid& grid, Site near);

// Every option that the grid allows is set or not at random.
PathRequest RandomWorldPathRequest(std::mt19937& random, const PlainGrid& grid);

// Waypoints that are often in line, or joined by a link.
SightRequest RandomWorldSightRequest(std::mt19937& random, const PlainGrid& grid);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_RANDOM_WORLDS_H_
