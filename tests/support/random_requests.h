// Random movements, edits and requests for property tests.

#ifndef PATHFINDER_TESTS_SUPPORT_RANDOM_REQUESTS_H_
#define PATHFINDER_TESTS_SUPPORT_RANDOM_REQUESTS_H_

#include <random>

#include "server/engine/core/questions/path.h"
#include "tests/support/plain_grid.h"

namespace pathfinder::test {

// Each part is set or not at random. Rules name terrains 0 to 5.
Movement RandomMovement(std::mt19937& random);

// With a few rectangles to avoid, half of the time, some of them around `near`.
Traveller RandomTraveller(std::mt19937& random, const PlainGrid& grid, Cell near);

std::vector<Location> RandomLocations(std::mt19937& random, const PlainGrid& grid, int count);

// Every option is set or not at random.
PathRequest RandomPathRequest(std::mt19937& random, const PlainGrid& grid);

// Fills a small rectangle with a terrain from 0 to `max_terrain`.
Edit RandomEdit(std::mt19937& random, const PlainGrid& grid, int max_terrain);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_RANDOM_REQUESTS_H_
