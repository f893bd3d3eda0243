#include "tests/support/random_requests.h"

#include <algorithm>
#include <array>

namespace pathfinder::test {

Movement RandomMovement(std::mt19937& random) {
  Movement movement;
  if (OneIn(random, 2)) movement.diagonals = static_cast<Diagonals>(Between(random, 0, 3));
  if (OneIn(random, 4)) {
    movement.straight_cost = AnyOf(random, {1.0, 10.0, 0.3});
    if (!OneIn(random, 4)) {
      movement.diagonal_cost =
          *movement.straight_cost * AnyOf(random, {1.0, 1.4, 1.5, 1.2345678, 2.0});
    }
  }
  for (uint32_t terrain = 0; terrain <= 5; ++terrain) {
    if (!OneIn(random, terrain < 2 ? 16 : 6)) continue;
    movement.terrain.push_back({terrain, AnyOf(random, {0.1, 1.0, 1.0, 2.5, 3.14159265, 40.0})});
    if (terrain > 0 && OneIn(random, 3)) movement.terrain.back().cost.reset();
  }
  if (OneIn(random, 8)) movement.agent = AgentSize{static_cast<uint32_t>(Between(random, 1, 3))};
  if (OneIn(random, 8)) movement.agent = AgentRadius{AnyOf(random, {0.0, 0.5, 0.6, 1.5, 1.7, 2.6})};
  return movement;
}

Traveller RandomTraveller(std::mt19937& random, const PlainGrid& grid, Cell near) {
  Traveller traveller;
  if (OneIn(random, 2)) traveller.movement = RandomMovement(random);
  for (int count = OneIn(random, 2) ? Between(random, 1, 8) : 0; count > 0; --count) {
    const Cell corner =
        OneIn(random, 4) ? CellNear(random, grid, near, 3) : RandomCell(random, grid);
    const int side = OneIn(random, 3) ? 6 : 1;
    traveller.avoid.push_back({corner.x - 1, corner.y - 1,
                               static_cast<uint32_t>(Between(random, 1, side)),
                               static_cast<uint32_t>(Between(random, 1, side))});
  }
  return traveller;
}

std::vector<Location> RandomLocations(std::mt19937& random, const PlainGrid& grid, int count) {
  std::vector<Location> locations(count);
  for (Location& location : locations) location = RandomCell(random, grid);
  return locations;
}

PathRequest RandomPathRequest(std::mt19937& random, const PlainGrid& grid) {
  PathRequest request;
  Cell start = RandomCell(random, grid);
  if (grid.At(start) == 1) start = RandomCell(random, grid);
  request.start = start;
  request.traveller = RandomTraveller(random, grid, start);
  request.goals = RandomLocations(random, grid, AnyOf(random, {1, 1, 1, 1, 2, 3, 9, 20}));
  if (OneIn(random, 5)) request.goals.back() = CellNear(random, grid, start, 15);
  request.form = static_cast<PathForm>(Between(random, 0, 3));
  if (OneIn(random, 6)) request.algorithm = Algorithm::kAStar;
  if (OneIn(random, 4)) request.goal_radius = AnyOf(random, {0.5, 1.0, 1.5, 3.0, 5.0, 40.0});
  if (OneIn(random, 3)) request.snap_radius = AnyOf(random, {0.0, 1.0, 2.5, 30.0});
  if (OneIn(random, 4)) request.max_cost = Between(random, 0, grid.width() + grid.height());
  if (OneIn(random, 8)) request.max_expansions = Between(random, 1, 200);
  request.allow_partial = OneIn(random, 3);
  return request;
}

Edit RandomEdit(std::mt19937& random, const PlainGrid& grid, int max_terrain) {
  const Cell corner = RandomCell(random, grid);
  const uint32_t width = Between(random, 1, std::min(3, grid.width() - corner.x));
  const uint32_t height = Between(random, 1, std::min(3, grid.height() - corner.y));
  return {{corner.x, corner.y, width, height},
          static_cast<uint32_t>(Between(random, 0, max_terrain))};
}

}  // namespace pathfinder::test
